import { type ExactObject, type ExactValue, isJsonObject } from "../json/value.js";
import { derive, type SchemaNode } from "../schema/node.js";
import type { Claim } from "./claims.js";
import type { Context } from "./context.js";
import type { OpenTag } from "./discriminators.js";
import { jsonTypeOf } from "./lower.js";
import type { Origin } from "./outcome.js";
import { type Connective, NARROW, negated, type Term, type Terms, WIDE } from "./terms.js";

/**
 * A lemma for a pending term: alternatives, one of which holds for every value that meets the term and the atoms,
 * and none of which holds for the candidate. Branching on them loses no value, and always makes progress.
 * The one exception is a negated union whose tag has several listed values: it is split by those, once.
 * Without a candidate, only the terms that are plain disjunctions or conjunctions have one.
 */
export function lemmaFor(
  term: Term,
  candidate: ExactValue | undefined,
  atoms: readonly Term[],
  context: Context,
): readonly Term[] | undefined {
  const { terms, claims } = context;
  const formula = terms.formula(term);
  const tag = candidate === undefined ? undefined : openTagOf(term, atoms, context);
  if (tag?.values)
    return tag.values.map((value) => memberTerm(tag.name, claims.among([value]), terms.origin(term), terms));
  switch (formula.kind) {
    case "all":
      return negated(formula.parts);
    case "any": {
      if (term > 0) return context.discriminators.partsBeside(formula, atoms);
      const parts = candidate === undefined ? formula.parts : context.evaluator.holding(formula, candidate, Infinity);
      return [terms.all(negated(parts), terms.origin(term))];
    }
    case "one":
      return exactlyOneLemma(term, formula, candidate, atoms, context);
    case "required":
      return [...formula.names].map((name) => -terms.has(name, terms.origin(term)));
    case "members":
      return violations(formula.node, atoms, context);
    default:
      // What is left is a negated list of arrays or objects, and the candidate is on it.
      return candidate === undefined ? undefined : [-spelledOut(candidate, terms.origin(term) as Origin, context)];
  }
}

/** For a negated union, its tag where the atoms have not fixed it. */
export function openTagOf(term: Term, atoms: readonly Term[], { terms, discriminators }: Context): OpenTag | undefined {
  const formula = terms.formula(term);
  const isUnion = formula.kind === "any" || formula.kind === "one";
  return term < 0 && isUnion ? discriminators.openTag(formula, atoms) : undefined;
}

function memberTerm(name: string, claim: Claim, origin: Origin | undefined, terms: Terms): Term {
  return terms.add({ kind: "member", name, claim }, origin, `member ${claim} ${name}`);
}

function exactlyOneLemma(
  term: Term,
  union: Connective,
  candidate: ExactValue | undefined,
  atoms: readonly Term[],
  { evaluator, discriminators, terms }: Context,
): readonly Term[] | undefined {
  const holding = candidate === undefined ? [] : evaluator.holding(union, candidate, 2);
  if (term > 0) {
    // An object with few possible names soon runs out of ways to part two branches that overlap.
    const isWide = union.parts.length > (discriminators.isClosed(atoms) ? WIDE : NARROW);
    if (holding.length > 0 && isWide) return negated(holding);
    const parts = discriminators.partsBeside(union, atoms);
    // Where the parts overlap, choosing one must also exclude the others.
    return holding.length === 0 ? parts : terms.exclusive(parts, terms.origin(term));
  }
  const [only] = holding;
  if (only === undefined) return undefined;
  return [-only, ...discriminators.partsBeside(union, atoms).filter((part) => part !== only)];
}

/** The ways to break a node's rules for members, less those that an asserted atom rules out word for word. */
function violations(node: SchemaNode, atoms: readonly Term[], { terms, claims, meter }: Context): Term[] {
  const asserted = atoms.map((atom) => terms.formula(atom)).filter((atom) => atom.kind === "members");
  const ways: Term[] = [];
  const isNew = (claim: Claim, keyword: "properties" | "patternProperties", key: string): boolean => {
    meter.spend(1 + asserted.length);
    if (claim === claims.anything) return false;
    return !asserted.some((atom) => {
      const twin = atom.node[keyword]?.get(key);
      return twin !== undefined && claims.of(twin) === claim;
    });
  };
  const some = (keyword: string, name: Claim[], claim: Claim): Term =>
    terms.add({ kind: "some", name, claim }, { node, keyword }, `some ${name} ${claim}`);

  node.properties?.forEach((schema, name) => {
    const claim = claims.of(schema);
    if (isNew(claim, "properties", name)) ways.push(memberTerm(name, -claim, { node, keyword: "properties" }, terms));
  });
  const undeclared: Claim[] = [];
  for (const [pattern, schema] of node.patternProperties ?? []) {
    const matching = claims.matching(pattern, schema);
    undeclared.push(-matching);
    if (isNew(claims.of(schema), "patternProperties", pattern)) {
      ways.push(some("patternProperties", [matching], -claims.of(schema)));
    }
  }
  if (node.additionalProperties && claims.of(node.additionalProperties) !== claims.anything) {
    if (node.properties) undeclared.push(-claims.declaredBy(node));
    ways.push(some("additionalProperties", undeclared, -claims.of(node.additionalProperties)));
  }
  return ways;
}

/** "Equals this array or object", said with the atoms of its theory. */
function spelledOut(value: ExactValue, { node }: Origin, { claims, evaluator, meter }: Context): Term {
  const members = Object.entries(value as ExactObject).map(
    ([key, item]) => [key, derive(node, { values: [item] })] as const,
  );
  const size = members.length;
  meter.spend(20 * size);
  const exactly = isJsonObject(value)
    ? derive(node, { properties: new Map(members), required: members.map(([name]) => name), maxProperties: size })
    : derive(node, { prefixItems: members.map(([, item]) => item), minItems: size, maxItems: size });
  return evaluator.lowering.termFor(claims.of(exactly), jsonTypeOf(value));
}
