import type { ExactValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import { ARRAY, NUMBER, OBJECT, type TypeSet, typeOf } from "../schema/types.js";
import { atomsOf } from "./atoms.js";
import type { Claim, Claims } from "./claims.js";
import type { Meter } from "./meter.js";
import { FALSE, negated, type Term, type Terms, TRUE, valueKey } from "./terms.js";

/** From this many conditionals on, an index of their conditions pays. */
const MANY = 50;

/** The JSON type of a value, with integers among the numbers. */
export function jsonTypeOf(value: ExactValue): TypeSet {
  const type = typeOf(value);
  return type & NUMBER ? NUMBER : type;
}

/** Says what a claim means for the values of one type. Subschemas of items and members stay unopened claims. */
export class Lowering {
  readonly #lowered = new Map<number, Term>();

  constructor(
    private readonly terms: Terms,
    private readonly claims: Claims,
    private readonly meter: Meter,
    private readonly holds: (term: Term, value: ExactValue) => boolean,
  ) {}

  termFor(claim: Claim, type: TypeSet): Term {
    if (claim < 0) return -this.termFor(-claim, type);
    const node = this.claims.subject(claim);
    if (!(node.types & type)) return FALSE;
    const key = claim * 128 + type;
    let term = this.#lowered.get(key);
    if (term === undefined) {
      this.meter.descend(2);
      term = this.#lower(node, type);
      this.meter.ascend(2);
      this.#lowered.set(key, term);
    }
    return term;
  }

  #lower(node: SchemaNode, type: TypeSet): Term {
    const { terms } = this;
    this.meter.spend(8 + (node.values?.length ?? 0));
    const listed = node.values?.filter((value) => jsonTypeOf(value) === type);
    if (listed?.length === 0) return FALSE;
    const parts = [...atomsOf(node, type, terms, this.claims), ...this.#applied(node, type)];
    const rest = terms.all(parts, { node, keyword: node.allOf && "allOf" });
    if (listed === undefined) return rest;

    // Plain values are sifted here, so that a documented enum (a union of constants) becomes one list.
    const origin = { node, keyword: node.source?.const === undefined ? "enum" : "const" };
    const isPlain = type !== ARRAY && type !== OBJECT;
    const kept = isPlain && rest !== TRUE ? listed.filter((value) => this.holds(rest, value)) : listed;
    const list = terms.among(
      kept.map((value) => [valueKey(value), value]),
      origin,
    );
    return isPlain ? list : terms.all([list, rest], origin);
  }

  /** The terms of the subschemas that apply to the same value. */
  #applied(node: SchemaNode, type: TypeSet): Term[] {
    const { terms } = this;
    const lower = (child: SchemaNode | undefined): Term => (child ? this.termFor(this.claims.of(child), type) : TRUE);
    const parts = this.#gather(node.allOf?.map(lower) ?? [], node, type);
    if (node.ref) parts.push(lower(node.ref));
    if (node.anyOf) parts.push(terms.any(node.anyOf.map(lower), { node, keyword: "anyOf" }));
    if (node.oneOf) parts.push(terms.one(node.oneOf.map(lower), { node, keyword: "oneOf" }));
    if (node.not) parts.push(-lower(node.not));
    if (node.if) {
      const origin = { node, keyword: "if" };
      const condition = lower(node.if);
      parts.push(
        terms.any([lower(node.ifTrue), -condition], origin),
        terms.any([lower(node.ifFalse), condition], origin),
      );
    }
    if (type === OBJECT && node.dependentSchemas) {
      const origin = { node, keyword: "dependentSchemas" };
      for (const [name, schema] of node.dependentSchemas) {
        parts.push(terms.any([-terms.has(name, origin), lower(schema)], origin));
      }
    }
    return parts;
  }

  /** Says a long `allOf` of `if` and `then` as "none is broken": a negated union, which a discriminator can index. */
  #gather(parts: Term[], node: SchemaNode, type: TypeSet): Term[] {
    if (type !== OBJECT || parts.length < MANY) return parts;
    const { terms } = this;
    const [others, breaches]: [Term[], Term[]] = [[], []];
    for (const part of parts) {
      const [formula, origin] = [terms.formula(part), terms.origin(part)];
      if (part > 0 && formula.kind === "any" && origin?.keyword === "if") {
        breaches.push(terms.all(negated(formula.parts), origin));
      } else others.push(part);
    }
    return breaches.length < MANY ? parts : [...others, -terms.any(breaches, { node, keyword: "allOf" })];
  }
}
