import { derive, type SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { assertsItself, conjuncts, keyOf, linksOf, typesOf } from "../../view/parts.js";
import { unionsOf } from "../../view/unions.js";
import { byMove, type Edge } from "../structure/trails.js";
import type { SharedDefinitions } from "../subject.js";
import { annotationNotes, hasWatchedAnnotation, overrides } from "./annotations.js";
import { branchLinks, conditionLinks, SAMPLE_STEPS } from "./cases.js";
import { childLinks } from "./children.js";
import { fieldNotes } from "./fields.js";
import { ignoredNotes, PROSE } from "./ignored.js";
import { tagLinks } from "./tags.js";
import type { Edits } from "./untouched.js";
import { describing, type Link, type Note, saysAnything, type Versions } from "./versions.js";

/** The old and the new subschemas of one value. It is split when first visited. */
export interface Pair extends Omit<Versions, "elsewhere"> {
  split?: PairSplit;
}

interface PairSplit {
  readonly notes: Note[];
  readonly edges: Edge<Pair>[];
  /** The bundle's definitions that both versions use here. Each is compared by itself. */
  readonly uses: string[];
}

/** Counted over all pairs. Only schemas whose subschemas combine in very many ways come near it. */
const MOST_NODES = 250_000;
const NODES_PER_NOTE = 4;

/** The graph of pairs, which contract rules read. Unlike the solver, it sees annotations. */
export class Pairs {
  private readonly known = new Map<string, Pair>();
  private readonly unions = new Map<string, SchemaNode>();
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
    const { around, isPart, switched } = pair;
    const next = asWritten(conjuncts(pair.next), pair.next);
    const { parts, uses } = this.ownParts(pair.old, next);
    const old = asWritten(parts, pair.old);
    // Where a value has become one branch of a union, the others are new values and say nothing of it.
    const isApart = (branch: SchemaNode): boolean =>
      this.solver.solve([...pair.old, branch], [], SAMPLE_STEPS).status === "empty";
    const isPlain = !isPart && unionsOf(old).length === 0;
    const elsewhere = [...describing(next, pair.old, isPlain ? isApart : undefined).slice(next.length), ...around];
    const versions: Versions = { old, next, around, isPart, switched, elsewhere };
    const types = typesOf(...pair.old) & typesOf(...pair.next);
    const notes = [
      ...annotationNotes(versions),
      ...ignoredNotes(versions),
      ...(types & OBJECT ? fieldNotes(versions, this.solver) : []),
    ];
    this.nodes += old.length + next.length + around.length + NODES_PER_NOTE * notes.length;
    const isEdited = (from: readonly SchemaNode[], to: readonly SchemaNode[]): boolean =>
      from.some((node) => !to.some((other) => this.edits.isUntouched(node, other))) ||
      (to.length > from.length && to.some(hasWatchedAnnotation));
    const byTag = types & OBJECT ? tagLinks(versions, this.solver, isEdited) : undefined;
    const rest = { ...versions, switched: byTag?.switched ?? switched };
    const links = [
      ...(byTag?.links ?? []),
      ...conditionLinks(rest, this.solver, isEdited),
      ...branchLinks(rest, this.solver, isEdited),
      ...childLinks(versions, types, isEdited, byTag?.moved),
    ];
    return { notes, uses, edges: links.map((link) => this.edgeFor(link, next[0] as SchemaNode)).sort(byMove) };
  }

  /** The conjuncts of the old nodes, less the bundle's definitions that the new ones still use as they are. */
  private ownParts(nodes: readonly SchemaNode[], next: readonly SchemaNode[]): { parts: SchemaNode[]; uses: string[] } {
    const isUsedAsIs = (definition: SchemaNode): boolean => {
      if (!next.includes(definition)) return false;
      const inherited = conjuncts([definition]);
      return !next.some((part) => !inherited.includes(part) && overrides(part, definition));
    };
    const uses: string[] = [];
    const old = new Set(nodes);
    for (const part of old) {
      for (const link of linksOf(part)) {
        const shared = this.definitions.get(link);
        if (shared && isUsedAsIs(shared.other)) uses.push(shared.name);
        else old.add(link);
      }
    }
    return { parts: [...old], uses };
  }

  private edgeFor({ old, isPart, switched, segment, label, mark, ...link }: Link, holder: SchemaNode): Edge<Pair> {
    const next = link.isEither || link.next.length === 0 ? [this.unionOf(link.next, holder)] : link.next;
    const around = [...new Set(link.around)].filter(saysAnything);
    const key = `${old.map(identify)} ${next.map(identify)} ${keyOf(around)} ${isPart} ${JSON.stringify(switched)}`;
    const to = this.known.get(key) ?? { old, next, around, isPart, switched };
    this.known.set(key, to);
    return { to, segment, label, mark };
  }

  /** With no branches, a node that says nothing, placed at `holder`. Like results are one node, so that walks end. */
  private unionOf(branches: readonly SchemaNode[], holder: SchemaNode): SchemaNode {
    const [first] = branches;
    if (!first && !holder.source && !assertsItself(holder)) return holder;
    const key = first ? keyOf(branches) : `in ${holder.id}`;
    const union = this.unions.get(key) ?? (first ? derive(first, { anyOf: branches }) : derive(holder));
    this.unions.set(key, union);
    return union;
  }
}

/** The plain references to one schema are alike, so a union whose branches all refer back to it is split once. */
function identify({ id, ref, source = {} }: SchemaNode): string {
  return ref && Object.keys(source).every((keyword) => PROSE.has(keyword)) ? `>${ref.id}` : String(id);
}

/** Leaves out what `unevaluated*` was rewritten to, whose unions are no cases of the value. */
function asWritten(parts: readonly SchemaNode[], given: readonly SchemaNode[]): SchemaNode[] {
  return parts.filter((part) => part.source || given.includes(part));
}
