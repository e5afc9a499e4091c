import { matchesPattern } from "../../automata/index.js";
import type { Segment } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, NO_TYPE, type TypeSet } from "../../schema/types.js";
import type { Solution } from "../../solver/solver.js";
import { type Choice, choicesOf } from "./choices.js";
import type { Universe } from "./universe.js";

const LIMITS = {
  Length: ["minLength", "maxLength"],
  Items: ["minItems", "maxItems"],
  Properties: ["minProperties", "maxProperties"],
} as const;

export type Count = keyof typeof LIMITS;

const NO_NAMES: ReadonlySet<string> = new Set();

/** The values that several subschemas all accept: all that may stand in one place of an artifact. */
export class Space {
  /** The given nodes, and those that `$ref` and `allOf` add. */
  readonly nodes: readonly SchemaNode[];
  readonly types: TypeSet = ANY_TYPE;
  /** The choices of which no option is among the nodes yet. */
  readonly open: readonly Choice[];
  /** The property names that the nodes spell out, in the order written. */
  readonly names: ReadonlySet<string>;
  readonly hasPatterns: boolean = false;
  private readonly required: ReadonlySet<string>;
  /** What `perSpace` keeps. In weak maps, it would cost the collector more than drawing does. */
  readonly answers = new Map<unknown, unknown>();
  /** With no patterns, all other names have one space, under `undefined`. */
  private readonly members = new Map<string | undefined, Space>();
  private readonly items: Space[] = [];
  private readonly prefixLength: number = 0;
  private solution: Solution | undefined;

  constructor(
    readonly universe: Universe,
    readonly given: readonly SchemaNode[],
  ) {
    const nodes = new Set<SchemaNode>();
    for (const node of given) addWithParts(node, nodes);
    this.nodes = [...nodes];
    const open: Choice[] = [];
    const names: string[] = [];
    const required: string[] = [];
    for (const node of nodes) {
      this.types &= node.types;
      for (const choice of choicesOf(node)) if (!choice.options.some((option) => nodes.has(option))) open.push(choice);
      for (const name of node.properties?.keys() ?? []) names.push(name);
      for (const name of node.required ?? []) {
        names.push(name);
        required.push(name);
      }
      this.hasPatterns ||= node.patternProperties !== undefined;
      this.prefixLength = Math.max(this.prefixLength, node.prefixItems?.length ?? 0);
    }
    this.open = open;
    this.names = names.length > 0 ? new Set(names) : NO_NAMES;
    this.required = required.length > 0 ? new Set(required) : NO_NAMES;
  }

  accepts(value: JsonValue): boolean {
    return this.given.every((node) => this.universe.solver.accepts(node, value));
  }

  /** The solver's small value. It is shared: copy it before handing it out. */
  solve(): Solution {
    this.solution ??=
      this.types === NO_TYPE
        ? { status: "empty" }
        : this.universe.solver.solve([this.universe.anything, ...this.given]);
    return this.solution;
  }

  get smallest(): JsonValue | undefined {
    const solution = this.solve();
    return solution.status === "found" ? solution.value : undefined;
  }

  and(...nodes: SchemaNode[]): Space {
    return this.universe.space(...this.given, ...nodes);
  }

  ofType(types: TypeSet): Space {
    return (this.types & ~types) === NO_TYPE ? this : this.and(this.universe.demand({ types }));
  }

  /** This space with every branch that `value` takes. */
  around(value: JsonValue): Space {
    if (this.open.length === 0) return this;
    const { solver } = this.universe;
    const taken = this.open.flatMap(({ options }) => options.filter((option) => solver.accepts(option, value)));
    return taken.length === 0 ? this : this.and(...taken).around(value);
  }

  /** What the nodes ask of a member or an item. Open choices may ask more. */
  child(segment: Segment): Space {
    if (typeof segment === "number") {
      const index = Math.min(segment, this.prefixLength);
      this.items[index] ??= this.gather((node) => [node.prefixItems?.[index] ?? node.items]);
      return this.items[index];
    }
    const isSpelt = this.names.has(segment);
    const key = isSpelt ? segment : undefined;
    const member = this.members.get(key) ?? this.gather((node) => schemasOfMember(node, segment));
    if (isSpelt || !this.hasPatterns) this.members.set(key, member);
    return member;
  }

  /** The space of the subschemas that `pick` takes from each node. */
  gather(pick: (node: SchemaNode) => readonly (SchemaNode | undefined)[]): Space {
    const picked: SchemaNode[] = [];
    for (const node of this.nodes) for (const part of pick(node)) if (part && !picked.includes(part)) picked.push(part);
    return this.universe.space(...picked);
  }

  /** The least and the greatest length, or number of items or properties. */
  range(count: Count): [number, number] {
    const [min, max] = LIMITS[count];
    let [least, most] = [0, Infinity];
    for (const node of this.nodes) {
      least = Math.max(least, node[min] ?? 0);
      most = Math.min(most, node[max] ?? Infinity);
    }
    return [least, most];
  }

  requires(name: string): boolean {
    return this.required.has(name);
  }
}

/** Makes a function of a space work out its answer once. */
export function perSpace<T>(compute: (space: Space) => T): (space: Space) => T {
  return (space) => {
    if (!space.answers.has(compute)) space.answers.set(compute, compute(space));
    return space.answers.get(compute) as T;
  };
}

function addWithParts(node: SchemaNode, nodes: Set<SchemaNode>): void {
  if (nodes.has(node)) return;
  nodes.add(node);
  if (node.ref) addWithParts(node.ref, nodes);
  for (const part of node.allOf ?? []) addWithParts(part, nodes);
}

function schemasOfMember(node: SchemaNode, name: string): (SchemaNode | undefined)[] {
  const named = node.properties?.get(name);
  const schemas = named ? [named] : [];
  for (const [pattern, schema] of node.patternProperties ?? []) if (matchesPattern(pattern, name)) schemas.push(schema);
  return schemas.length > 0 ? schemas : [node.additionalProperties];
}
