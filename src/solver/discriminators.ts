import { gather } from "../collections/groups.js";
import { remembered } from "../collections/once.js";
import { jsonKey } from "../json/equal.js";
import { type ExactValue, getOwn, isJsonObject } from "../json/value.js";
import { NO_TYPE } from "../schema/types.js";
import type { Claims } from "./claims.js";
import type { Meter } from "./meter.js";
import type { Connective, Formula, Term, Terms } from "./terms.js";
import { indexUnion, listedValues, type UnionIndex } from "./union-index.js";

/** Below this, trying each part costs less than an index. */
const WORTH_INDEXING = 6;

export interface OpenTag {
  readonly name: string;
  readonly values?: readonly ExactValue[];
}

/** Narrows a union of objects to the parts that can hold, given the value of its tag or the names that are present. */
export class Discriminators {
  readonly #indexes = new Map<Connective, UnionIndex | undefined>();

  constructor(
    private readonly terms: Terms,
    private readonly claims: Claims,
    private readonly meter: Meter,
  ) {}

  /** The parts that may hold for a value. */
  partsFor(union: Connective, value: ExactValue): readonly Term[] {
    if (!isJsonObject(value)) return union.parts;
    const index = this.#indexOf(union);
    if (index === undefined) return union.parts;
    if (index.tag === undefined) return this.#select(index, Object.keys(value));
    const tag = getOwn(value, index.tag);
    return tag === undefined ? union.parts : this.#select(index, [tag]);
  }

  /** The parts that may hold beside some atoms. */
  partsBeside(union: Connective, atoms: readonly Term[]): readonly Term[] {
    const index = this.#indexOf(union);
    if (index === undefined) return union.parts;
    const held = this.#held(atoms);
    const keys = index.tag === undefined ? allowedNames(held) : this.#allowedTags(held, index.tag);
    return keys === undefined ? union.parts : this.#select(index, keys);
  }

  /**
   * Where a tag tells a union's parts apart and the atoms leave it open: the tag, and its values if they list few others.
   * Until it is fixed, the negated union can only rule out one part after another.
   */
  openTag(union: Connective, atoms: readonly Term[]): OpenTag | undefined {
    const index = this.#indexOf(union);
    if (index?.tag === undefined || 2 * index.load > union.parts.length) return undefined;
    const values = this.#allowedTags(this.#held(atoms), index.tag);
    if (values === undefined || values.length > 2 * index.filed.size) return { name: index.tag };
    this.meter.spend(values.length);
    return values.length > 1 ? { name: index.tag, values } : undefined;
  }

  /** Whether the atoms list the names that an object can have. */
  isClosed(atoms: readonly Term[]): boolean {
    return allowedNames(this.#held(atoms)) !== undefined;
  }

  #held(atoms: readonly Term[]): Formula[] {
    return atoms.filter((term) => term > 0).map((term) => this.terms.formula(term));
  }

  /** A list of the values that a property can have, where the atoms also require it. */
  #allowedTags(atoms: readonly Formula[], name: string): readonly ExactValue[] | undefined {
    let isPresent = false;
    let tags: readonly ExactValue[] | undefined;
    for (const atom of atoms) {
      let schema = atom.kind === "members" ? atom.node.properties?.get(name) : undefined;
      if (atom.kind === "required" && atom.names.has(name)) isPresent = true;
      if (atom.kind === "member" && atom.name === name) {
        isPresent = true;
        if (atom.claim > 0) schema = this.claims.subject(atom.claim);
      }
      const listed = schema && listedValues(schema);
      if (listed !== undefined && listed.length < (tags?.length ?? Infinity)) tags = listed;
    }
    return isPresent ? tags : undefined;
  }

  #indexOf(union: Connective): UnionIndex | undefined {
    if (union.parts.length < WORTH_INDEXING) return undefined;
    return remembered(this.#indexes, union, () => indexUnion(union.parts, this.terms, this.meter));
  }

  #select({ filed, others }: UnionIndex, keys: readonly ExactValue[]): Term[] {
    const parts = [...new Set(gather(keys, (key) => filed.get(jsonKey(key)))), ...others];
    this.meter.spend(keys.length + (parts.length >> 3));
    return parts;
  }
}

/** The names that an object can have, where one of the atoms closes it. */
function allowedNames(atoms: readonly Formula[]): string[] | undefined {
  for (const atom of atoms) {
    if (atom.kind !== "members") continue;
    const { properties, patternProperties, additionalProperties } = atom.node;
    if (additionalProperties?.types === NO_TYPE && !patternProperties) return [...(properties?.keys() ?? [])];
  }
  return undefined;
}
