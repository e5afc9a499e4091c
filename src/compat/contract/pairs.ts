import type { Segment } from "../../json/pointer.js";
import type { SchemaNode } from "../../schema/node.js";
import { ARRAY, OBJECT } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { itemSchemas, longestPrefix, propertyNamesOf } from "../structure/children.js";
import { pairBranches } from "../structure/pairing.js";
import { applicable, conjuncts, keyOf, linksOf, typesOf } from "../structure/parts.js";
import type { Edge } from "../structure/trails.js";
import { leavesOf, unionsOf } from "../structure/unions.js";
import { describeCase } from "../wording.js";
import { annotationNotes } from "./annotations.js";
import { fieldNotes } from "./fields.js";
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

interface PairSplit {
  readonly notes: Note[];
  readonly edges: Edge<Pair>[];
  /** The bundle's definitions that both versions use here. Each is compared by itself. */
  readonly uses: string[];
}

/** The graph of pairs, which contract rules read. Unlike the solver, it sees annotations. */
export class Pairs {
  private readonly known = new Map<string, Pair>();

  constructor(
    private readonly solver: Solver,
    private readonly edits: Edits,
    /** In a bundle: for each old definition, its name and the new one. */
    private readonly definitions: ReadonlyMap<SchemaNode, { name: string; writer: SchemaNode }>,
  ) {}

  splitOf(pair: Pair): PairSplit {
    pair.split ??= this.split(pair);
    return pair.split;
  }

  private split(pair: Pair): PairSplit {
    const split: PairSplit = { notes: [], edges: [], uses: [] };
    const next = conjuncts(pair.next);
    const old = new Set(pair.old);
    for (const part of old) {
      for (const link of linksOf(part)) {
        const shared = this.definitions.get(link);
        if (shared && next.includes(shared.writer)) split.uses.push(shared.name);
        else old.add(link);
      }
    }
    const link = (
      from: readonly SchemaNode[],
      to: readonly SchemaNode[],
      around: readonly SchemaNode[],
      segment?: Segment,
      label?: string,
    ): void => {
      const [first, second] = from;
      if (!first || (!second && to.some((node) => this.edits.isUntouched(first, node)))) return;
      const key = `${keyOf(from)} ${keyOf(to)} ${keyOf(around)}`;
      if (!this.known.has(key)) this.known.set(key, { old: from, next: to, around });
      split.edges.push({ to: this.known.get(key) as Pair, segment, label });
    };

    const outside = [...next, ...conjuncts(pair.around)];
    const shared = outside.filter((part) => part.properties ?? part.patternProperties ?? part.items);
    for (const part of old) {
      const test = part.if;
      const alike = test && next.find((other) => other.if && this.solver.same(other.if, test));
      for (const field of ["ifTrue", "ifFalse"] as const) {
        const [from, to] = [part[field], alike?.[field]];
        if (from && to)
          link(
            [from],
            [to],
            shared.filter((node) => node !== to),
            undefined,
            field === "ifTrue" && test ? describeCase(test) : undefined,
          );
      }
      for (const [name, from] of part.dependentSchemas ?? []) {
        const to = next.flatMap((other) => other.dependentSchemas?.get(name) ?? []);
        if (to.length > 0) link([from], to, shared);
      }
    }

    const oldLeaves = unionsOf([...old]).flatMap(({ branches }) => leavesOf(branches));
    if (oldLeaves.length > 0) {
      const newLeaves = unionsOf(next).flatMap(({ branches }) => leavesOf(branches));
      const { partners, discriminator } = pairBranches(
        oldLeaves,
        newLeaves.length > 0 ? newLeaves : pair.next,
        this.solver,
      );
      for (const [from, to] of partners) {
        link(
          [from],
          [to],
          shared,
          undefined,
          discriminator === undefined ? undefined : describeCase(from, discriminator),
        );
      }
    }

    const versions: Versions = { old: [...old], next, anywhere: applicable(next), around: conjuncts(pair.around) };
    split.notes.push(...annotationNotes(versions));
    const types = typesOf(...pair.old) & typesOf(...pair.next);
    const child = (segment: Segment, select: (node: SchemaNode) => SchemaNode | SchemaNode[] | undefined): void => {
      const of = (nodes: readonly SchemaNode[]): SchemaNode[] => nodes.flatMap((node) => select(node) ?? []);
      const direct = of(next);
      const to = direct.length > 0 ? direct : of([...versions.anywhere, ...versions.around]);
      if (to.length > 0)
        link(
          of(versions.old),
          to,
          direct.length > 0 ? of([...versions.anywhere.slice(next.length), ...versions.around]) : [],
          segment,
        );
    };
    if (types & OBJECT) {
      for (const note of fieldNotes(versions, this.solver)) split.notes.push(note);
      for (const name of propertyNamesOf(versions.old)) child(name, (node) => node.properties?.get(name));
      for (const pattern of new Set(versions.old.flatMap((node) => [...(node.patternProperties?.keys() ?? [])]))) {
        child("*", (node) => node.patternProperties?.get(pattern));
      }
      child("*", (node) => (node.additionalProperties?.source ? node.additionalProperties : undefined));
    }
    if (types & ARRAY) {
      const length = longestPrefix(versions.old);
      for (let index = 0; index < length; index++) child(index, (node) => itemSchemas(node, index));
      child("*", (node) => (node.items?.source ? node.items : undefined));
    }
    return split;
  }
}
