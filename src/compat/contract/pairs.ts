import type { Segment } from "../../json/pointer.js";
import type { SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import type { SharedDefinitions } from "../structure/definitions.js";
import { applicable, conjuncts, keyOf, linksOf, typesOf } from "../structure/parts.js";
import type { Edge } from "../structure/trails.js";
import { annotationNotes } from "./annotations.js";
import { fieldNotes } from "./fields.js";
import { ignoredNotes } from "./ignored.js";
import { caseLinks, childLinks } from "./links.js";
import type { Note, Versions } from "./note.js";
import type { Edits } from "./untouched.js";

/** The old and the new subschemas of one value. */
export interface Pair {
  readonly old: readonly SchemaNode[];
  readonly next: readonly SchemaNode[];
  /** Within a branch or a condition: what the new schema says of the same value outside it. */
  readonly around: readonly SchemaNode[];
  split?: PairSplit;
}

export interface Link extends Pair {
  readonly segment?: Segment;
  readonly label?: string | undefined;
}

interface PairSplit {
  readonly notes: Note[];
  readonly edges: Edge<Pair>[];
  /** The bundle's definitions that both versions use here. Each is compared by itself. */
  readonly uses: string[];
}

/** Counted over all pairs. Only schemas whose subschemas combine in exponentially many ways come near it. */
const MOST_NODES = 250_000;

/** The graph of pairs, which contract rules read. Unlike the solver, it sees annotations. */
export class Pairs {
  private readonly known = new Map<string, Pair>();
  private nodes = 0;

  constructor(
    private readonly solver: Solver,
    private readonly edits: Edits,
    /** By the old version of each. */
    private readonly definitions: SharedDefinitions,
  ) {}

  /** `undefined` once there are too many pairs to go on. */
  splitOf(pair: Pair): PairSplit | undefined {
    if (this.nodes < MOST_NODES) pair.split ??= this.split(pair);
    return pair.split;
  }

  private split(pair: Pair): PairSplit {
    const uses: string[] = [];
    const next = conjuncts(pair.next);
    const old = new Set(pair.old);
    for (const part of old) {
      for (const link of linksOf(part)) {
        const shared = this.definitions.get(link);
        if (shared && next.includes(shared.other)) uses.push(shared.name);
        else old.add(link);
      }
    }
    this.nodes += old.size + next.length + pair.around.length;
    const types = typesOf(...pair.old) & typesOf(...pair.next);
    const versions: Versions = { old: [...old], next, anywhere: applicable(next), around: conjuncts(pair.around) };
    const notes = [
      ...annotationNotes(versions),
      ...ignoredNotes(versions),
      ...(types & OBJECT ? fieldNotes(versions, this.solver) : []),
    ];
    const isEdited = (from: readonly SchemaNode[], to: readonly SchemaNode[]): boolean =>
      from.some((node) => !to.some((other) => this.edits.isUntouched(node, other)));
    const links = [...caseLinks(versions, pair.next, this.solver), ...childLinks(versions, types, isEdited)];
    const edges = links.filter((link) => isEdited(link.old, link.next)).map((link) => this.edgeFor(link));
    return { notes, edges, uses };
  }

  private edgeFor({ old, next, around, segment, label }: Link): Edge<Pair> {
    const key = `${keyOf(old)} ${keyOf(next)} ${keyOf(around)}`;
    const to = this.known.get(key) ?? { old, next, around };
    this.known.set(key, to);
    return { to, segment, label };
  }
}
