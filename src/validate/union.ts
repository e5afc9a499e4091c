import { type ExactValue, getOwn, type JsonValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import { ANY_TYPE, NO_TYPE, OBJECT, type TypeSet, typeOf } from "../schema/types.js";
import { oncePer } from "./once.js";

type Branches = readonly SchemaNode[];

/** Branches by the scalar that they allow at some place. */
class ScalarIndex {
  readonly byScalar = new Map<unknown, SchemaNode[]>();
  /** The branches that allow other values there. */
  readonly free: SchemaNode[] = [];

  constructor(branches: Branches, scalarsOf: (branch: SchemaNode) => readonly ExactValue[] | undefined) {
    for (const branch of branches) {
      const scalars = scalarsOf(branch);
      if (scalars === undefined) this.free.push(branch);
      for (const scalar of new Set(scalars)) {
        if (!this.byScalar.get(scalar)?.push(branch)) this.byScalar.set(scalar, [branch]);
      }
    }
  }

  find(value: unknown): Branches {
    const named = this.byScalar.size === 0 ? undefined : this.byScalar.get(value);
    return named === undefined ? this.free : this.free.length === 0 ? named : [...named, ...this.free];
  }
}

/** Rules out the branches of a union that a value cannot fit by its type, its constant or its tag. */
export class Union {
  /** The types that some branch allows. */
  readonly types: TypeSet;
  /** The property whose constants tell the most object branches apart. */
  readonly tag: string | undefined;
  readonly #byType: (ScalarIndex | undefined)[] = [];
  readonly #untagged: Branches;

  constructor(readonly branches: Branches) {
    this.types = branches.reduce((types, branch) => types | typesOf(branch), NO_TYPE);
    const objects = this.ofType(OBJECT);
    const tag = objects.length > 1 ? bestTag(objects) : undefined;
    this.tag = tag;
    this.#untagged = objects.filter((branch) => tag === undefined || !isRequired(branch, tag));
    this.#byType[OBJECT] = new ScalarIndex(objects, (branch) => (tag === undefined ? undefined : tagsOf(branch, tag)));
  }

  /** The branches that are left. The value must be JSON. */
  candidates(value: unknown): Branches {
    const type = typeOf(value as JsonValue);
    if (type !== OBJECT) return this.#index(type).find(value);
    const label = this.tag === undefined ? undefined : getOwn(value as Record<string, unknown>, this.tag);
    return label === undefined ? this.#untagged : this.tagged(label);
  }

  /** The branches that are left for an object with this tag. */
  tagged(label: unknown): Branches {
    return this.#index(OBJECT).find(label);
  }

  /** The constants that the branches of a type allow: for objects, as their tag. */
  constants(type: TypeSet): ExactValue[] {
    return [...this.#index(type).byScalar.keys()] as ExactValue[];
  }

  #index(type: TypeSet): ScalarIndex {
    this.#byType[type] ??= new ScalarIndex(this.ofType(type), scalarsOf);
    return this.#byType[type];
  }

  ofType(type: TypeSet): Branches {
    return this.branches.filter((branch) => typesOf(branch) & type);
  }
}

export const unionOf = oncePer((branches: Branches): Union => new Union(branches));

/** A node, and those that apply to the same value whatever it is. */
export function conjunctsOf(node: SchemaNode): SchemaNode[] {
  const nodes = new Set([node]);
  for (const { ref, allOf = [] } of nodes) for (const part of ref ? [ref, ...allOf] : allOf) nodes.add(part);
  return [...nodes];
}

/** The types that a node may accept, as far as it says so outright. */
export function typesOf(node: SchemaNode): TypeSet {
  return conjunctsOf(node).reduce(
    (types, each) =>
      types & each.types & (each.values?.reduce((set: TypeSet, value) => set | typeOf(value), NO_TYPE) ?? ANY_TYPE),
    ANY_TYPE,
  );
}

function scalarsOf(node: SchemaNode): readonly ExactValue[] | undefined {
  return conjunctsOf(node).find(({ values }) => values?.every((value) => typeof value !== "object" || value === null))
    ?.values;
}

function tagsOf(branch: SchemaNode, name: string): readonly ExactValue[] | undefined {
  const schemas = conjunctsOf(branch).flatMap(({ properties }) => properties?.get(name) ?? []);
  return schemas.map(scalarsOf).find((scalars) => scalars !== undefined);
}

function isRequired(branch: SchemaNode, name: string): boolean {
  return conjunctsOf(branch).some(({ required }) => required?.includes(name));
}

/** A name scores one for each different set of constants that branches give it. */
function bestTag(branches: Branches): string | undefined {
  const spellings = new Map<string, Set<string>>();
  for (const { properties = [] } of branches.flatMap(conjunctsOf)) {
    for (const [name, schema] of properties) {
      const scalars = scalarsOf(schema);
      if (scalars !== undefined) spellings.set(name, (spellings.get(name) ?? new Set<string>()).add(scalars.join()));
    }
  }
  const [best] = [...spellings].sort(([, a], [, b]) => b.size - a.size);
  return best !== undefined && best[1].size > 1 ? best[0] : undefined;
}
