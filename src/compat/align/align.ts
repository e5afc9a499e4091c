import { remembered } from "../../collections/once.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import { Solver } from "../../solver/solver.js";
import { assertsItself, conjuncts, keyOf, linksOf, typesOf } from "../../view/parts.js";
import { unionsOf } from "../../view/unions.js";
import { unlessOpaque } from "../prover.js";
import { overrides } from "./annotations.js";
import { branchSteps, conditionSteps, SAMPLE_STEPS } from "./cases.js";
import { childSteps } from "./children.js";
import { type UnmatchedFields, unmatchedFields } from "./fields.js";
import { describing, type FlatPair, type Pair, type PairStep, saysAnything } from "./pair.js";
import { byStep, type Edge, type Path, pathsFrom } from "./paths.js";
import { tagSteps } from "./tags.js";
import { Edits } from "./untouched.js";

/** What two versions say of one value, and the steps to its edited members, items and cases. */
export interface Aligned extends FlatPair, UnmatchedFields {
  readonly edges: Edge<Pair>[];
  /** The bundle's definitions that both versions use here. Each is aligned by itself. */
  readonly uses: string[];
  /** `next` without those definitions, which `old` leaves out too. */
  readonly ownNext: readonly SchemaNode[];
}

/** A definition of a bundle that both versions have: its name, and its other version. */
type SharedDefinition = { readonly name: string; readonly other: SchemaNode };
/** Empty for a root schema. */
export type SharedDefinitions = ReadonlyMap<SchemaNode, SharedDefinition>;

export interface AlignedPlace {
  readonly path: Path<Pair>;
  readonly pair: Aligned;
}

export interface Alignment {
  /** The root and every edited place below it, shallowest first, once for each path that leads there. */
  readonly places: AlignedPlace[];
  /** False where the subschemas combine in too many ways to visit them all, or a pattern cannot be matched. */
  readonly isComplete: boolean;
}

/** Counted over all pairs. Only schemas whose subschemas combine in very many ways come near it. */
const MOST_NODES = 250_000;
const NODES_PER_FIELD = 4;

const NO_FIELDS: UnmatchedFields = { removed: [], added: [], renames: new Map() };

export const PROSE = new Set(["$ref", "$comment", "title", "description"]);

/**
 * Walks two versions of a schema side by side, through references, unions and conditions, and pairs what they say of
 * each value. Unlike the solver it sees annotations, and it proves nothing. Comparisons may share an `aligner`.
 */
export function align(old: SchemaNode, next: SchemaNode, aligner = new Aligner(new Solver([old, next]))): Alignment {
  const places: AlignedPlace[] = [];
  const root: Pair = { old: [old], next: [next], around: [] };
  for (const path of pathsFrom(root, (place) => aligner.aligned(place)?.edges ?? [])) {
    const pair = aligner.aligned(path.place);
    if (!pair) return { places, isComplete: false };
    places.push({ path, pair });
  }
  return { places, isComplete: true };
}

/** The graph of pairs, built on demand. */
export class Aligner {
  readonly edits: Edits;
  private readonly known = new Map<string, Pair>();
  private readonly done = new Map<Pair, Aligned | undefined>();
  private readonly unions = new Map<string, SchemaNode>();
  private nodes = 0;

  constructor(
    private readonly solver: Solver,
    /** By the old version of each. */
    private readonly definitions: SharedDefinitions = new Map(),
  ) {
    this.edits = new Edits(solver);
  }

  /** `undefined` once there are too many pairs to go on, or where a pattern cannot be matched. */
  aligned(pair: Pair): Aligned | undefined {
    if (this.nodes < MOST_NODES && !this.done.has(pair))
      this.done.set(
        pair,
        unlessOpaque(() => this.split(pair)),
      );
    return this.done.get(pair);
  }

  private split(pair: Pair): Aligned {
    const { around, isPart, switched } = pair;
    const next = asWritten(conjuncts(pair.next), pair.next);
    const { parts, used } = this.ownParts(pair.old, next);
    const inherited = conjuncts(used.map(({ other }) => other));
    const ownNext = used.length === 0 ? next : next.filter((node) => !inherited.includes(node));
    const old = asWritten(parts, pair.old);
    // Where a value has become one branch of a union, the others are new values and say nothing of it.
    const isApart = (branch: SchemaNode): boolean =>
      this.solver.solve([...pair.old, branch], [], SAMPLE_STEPS).status === "empty";
    const isPlain = !isPart && unionsOf(old).length === 0;
    const elsewhere = [...describing(next, pair.old, isPlain ? isApart : undefined).slice(next.length), ...around];
    const flat: FlatPair = { old, next, around, isPart, switched, elsewhere };
    const types = typesOf(...pair.old) & typesOf(...pair.next);
    const { removed, added, renames } = types & OBJECT ? unmatchedFields(flat, this.solver) : NO_FIELDS;
    this.nodes += old.length + next.length + around.length + NODES_PER_FIELD * removed.length;
    const isEdited = (from: readonly SchemaNode[], to: readonly SchemaNode[]): boolean =>
      from.some((node) => !to.some((other) => this.edits.isUntouched(node, other))) ||
      (to.length > from.length && to.some((node) => !from.some((other) => this.edits.isUntouched(other, node))));
    const byTag = types & OBJECT ? tagSteps(flat, this.solver, isEdited) : undefined;
    const rest = { old, next, around, elsewhere, switched: byTag?.switched ?? switched };
    const steps = [
      ...(byTag?.steps ?? []),
      ...conditionSteps(rest, this.solver, isEdited),
      ...branchSteps(rest, this.solver, isEdited),
      ...childSteps(flat, types, isEdited, byTag?.moved),
    ];
    const edges = steps.map((step) => this.edgeFor(step, next[0] as SchemaNode)).sort(byStep);
    const uses = used.map(({ name }) => name);
    return { old, next, around, isPart, switched, elsewhere, removed, added, renames, uses, ownNext, edges };
  }

  /** The conjuncts of the old nodes, less the bundle's definitions that the new ones still use as they are. */
  private ownParts(
    nodes: readonly SchemaNode[],
    next: readonly SchemaNode[],
  ): { parts: SchemaNode[]; used: SharedDefinition[] } {
    const isUsedAsIs = (definition: SchemaNode): boolean => {
      if (!next.includes(definition)) return false;
      const inherited = conjuncts([definition]);
      return !next.some((part) => !inherited.includes(part) && overrides(part, definition));
    };
    const used: SharedDefinition[] = [];
    const old = new Set(nodes);
    for (const part of old) {
      for (const link of linksOf(part)) {
        const shared = this.definitions.get(link);
        if (shared && isUsedAsIs(shared.other)) used.push(shared);
        else old.add(link);
      }
    }
    return { parts: [...old], used };
  }

  private edgeFor(step: PairStep, holder: SchemaNode): Edge<Pair> {
    const { old, isPart, switched, segment, tags, label, mark } = step;
    const next = step.isEither || step.next.length === 0 ? [this.unionOf(step.next, holder)] : step.next;
    const around = [...new Set(step.around)].filter(saysAnything);
    const key = `${old.map(identify)} ${next.map(identify)} ${keyOf(around)} ${isPart} ${switched && JSON.stringify(switched)}`;
    const to = remembered(this.known, key, () => ({ old, next, around, isPart, switched }));
    return { to, segment, tags, label, mark };
  }

  /** With no branches, a node that says nothing, placed at `holder`. Like results are one node, so that walks end. */
  private unionOf(branches: readonly SchemaNode[], holder: SchemaNode): SchemaNode {
    const [first] = branches;
    if (!first && !holder.source && !assertsItself(holder)) return holder;
    const key = first ? keyOf(branches) : `in ${holder.id}`;
    return remembered(this.unions, key, () => (first ? derive(first, { anyOf: branches }) : derive(holder)));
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
