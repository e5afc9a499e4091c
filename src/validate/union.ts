import { append } from "../collections/groups.js";
import { type ExactValue, getOwn } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import { NO_TYPE, OBJECT, type TypeSet } from "../schema/types.js";
import { listedValues, requires, typesOf } from "../view/parts.js";
import { discriminatorName, tagsOf } from "../view/tags.js";

/** Branches by the scalar that they allow at some place. */
class ScalarIndex<Branch> {
  readonly byScalar = new Map<unknown, Branch[]>();
  /** The branches that allow other values there. */
  readonly #free: Branch[] = [];

  constructor(branches: readonly Branch[], valuesOf: (branch: Branch) => readonly ExactValue[] | undefined) {
    for (const branch of branches) {
      const values = valuesOf(branch);
      if (!values?.every((value) => typeof value !== "object" || value === null)) this.#free.push(branch);
      else for (const scalar of new Set(values)) append(this.byScalar, scalar, branch);
    }
  }

  find(value: unknown): readonly Branch[] {
    const named = this.byScalar.size === 0 ? undefined : this.byScalar.get(value);
    return named === undefined ? this.#free : this.#free.length === 0 ? named : named.concat(this.#free);
  }
}

/** Rules out the branches of an `anyOf` or a `oneOf` that a value cannot fit by its type, its constant or its tag. */
export class Union<Branch extends { readonly node: SchemaNode }> {
  /** The property whose constants tell the most object branches apart. */
  readonly tag: string | undefined;
  readonly #byType: (ScalarIndex<Branch> | undefined)[] = [];
  readonly #untagged: readonly Branch[];

  constructor(
    readonly branches: readonly Branch[],
    /** Whether it is a `oneOf`. */
    readonly isExclusive: boolean,
  ) {
    const objects = this.ofType(OBJECT);
    const tag = objects.length > 1 ? discriminatorName(objects.map(({ node }) => node)) : undefined;
    this.tag = tag;
    this.#untagged = objects.filter(({ node }) => tag === undefined || !requires(node, tag));
  }

  /** The types that some branch allows. */
  get types(): TypeSet {
    return this.branches.reduce((types, { node }) => types | typesOf(node), NO_TYPE);
  }

  /** The branches that are left for a JSON value of this type. */
  candidates(value: unknown, type: TypeSet): readonly Branch[] {
    if (type !== OBJECT) return this.#index(type).find(value);
    const label = this.tag === undefined ? undefined : getOwn(value as Record<string, unknown>, this.tag);
    return label === undefined ? this.#untagged : this.tagged(label);
  }

  /** The branches that are left for an object with this tag. */
  tagged(label: unknown): readonly Branch[] {
    return this.#index(OBJECT).find(label);
  }

  /** The constants that the branches of a type allow: for objects, as their tag. */
  constants(type: TypeSet): ExactValue[] {
    return [...this.#index(type).byScalar.keys()] as ExactValue[];
  }

  ofType(type: TypeSet): readonly Branch[] {
    return this.branches.filter(({ node }) => typesOf(node) & type);
  }

  #index(type: TypeSet): ScalarIndex<Branch> {
    const slot = 31 - Math.clz32(type);
    this.#byType[slot] ??= new ScalarIndex(this.ofType(type), ({ node }) =>
      type !== OBJECT ? listedValues([node]) : this.tag === undefined ? undefined : tagsOf(node).get(this.tag),
    );
    return this.#byType[slot];
  }
}
