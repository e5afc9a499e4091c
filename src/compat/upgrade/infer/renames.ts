import { type Path, sharedLength } from "../../../operations/path.js";
import { ANY_TYPE, ARRAY, NULL, NUMBER, STRING, type TypeSet } from "../../../schema/types.js";
import type { Solver } from "../../../solver/solver.js";
import { conjuncts } from "../../../view/parts.js";
import { areOpposites, kinshipOf, spellingOf } from "../names.js";
import { matchBy, type Sign } from "./match.js";
import { branchesOf, itemsOf, kindsOf, type Member, type Nodes } from "./reading.js";

/** A field that only one version has, at a path from the object whose fields are being matched. */
export interface Field extends Member {
  readonly path: Path;
  readonly spelling: string;
  /** The same for fields that accept the same values, as far as their shapes tell. */
  readonly shape: string;
  readonly description: unknown;
  /** The types that some operation can turn its values into. */
  readonly reach: TypeSet;
}

export function fieldAt(owner: Path, member: Member, solver: Solver): Field {
  const { name, nodes } = member;
  const own = kindsOf(nodes) & ~NULL;
  const kinds = own === ARRAY ? own | kindsOf(itemsOf(nodes)) : own;
  return {
    ...member,
    path: [...owner, name],
    spelling: spellingOf(name),
    shape: shapeOf(nodes, solver),
    description: nodes.map(({ source }) => source?.description).find((text) => typeof text === "string" && text.trim()),
    reach: kinds & NUMBER ? kinds | STRING : kinds,
  };
}

export const shapeOf = (nodes: Nodes, solver: Solver): string =>
  [...new Set(nodes.map((node) => solver.shapeOf(node)))].sort().join();

/** Whether two fields are one, or one holds the other. */
export const isRelated: Sign<Field> = (a, b) => sharedLength(a.path, b.path) === Math.min(a.path.length, b.path.length);

const beside: Sign<Field> = (a, b) => a.path.length + b.path.length === 2;
const respelt: Sign<Field> = (a, b) => a.spelling === b.spelling;
const alike: Sign<Field> = (a, b) => a.shape === b.shape;
const convertible: Sign<Field> = (a, b) => (a.reach & b.reach) !== 0;
const sameText: Sign<Field> = (a, b) => a.description !== undefined && a.description === b.description;
const described: Sign<Field> = (a, b) => sameText(a, b) && convertible(a, b) && !areOpposites(a.name, b.name);
const undisputed: Sign<Field> = (a, b) => sameText(a, b) || !a.description || !b.description;
/** `addressCity` and `address/city`. */
const flattened: Sign<Field> = (a, b) =>
  a.path.length !== b.path.length && spellingOf(a.path.join(" ")) === spellingOf(b.path.join(" "));

/** From the surest down. */
const SIGNS: readonly Sign<Field>[] = [
  (a, b) => beside(a, b) && respelt(a, b),
  (a, b) => beside(a, b) && convertible(a, b) && kinshipOf(a.name, b.name) === "inflected",
  (a, b) => convertible(a, b) && flattened(a, b),
  (a, b) => beside(a, b) && alike(a, b) && kinshipOf(a.name, b.name) === "abbreviated",
  (a, b) => beside(a, b) && alike(a, b) && described(a, b),
  (a, b) => beside(a, b) && alike(a, b) && undisputed(a, b) && isDistinctive(a.nodes) && !areOpposites(a.name, b.name),
  (a, b) => respelt(a, b) && alike(a, b) && undisputed(a, b),
  (a, b) => respelt(a, b) && alike(a, b) && sameText(a, b),
  (a, b) => alike(a, b) && described(a, b),
  (a, b) => beside(a, b) && described(a, b),
  (a, b) => beside(a, b) && alike(a, b) && undisputed(a, b) && isMisspelling(a.name, b.name),
];

/** Which new field each old one has become, where that is certain. The fields come outermost first. */
export function certainRenames<F extends Field>(removed: readonly F[], added: readonly F[]): Map<F, F> {
  return matchBy<F>(removed, added, SIGNS, 1, isRelated);
}

/** The fields that a removed one may have become, the likeliest first. */
export function candidatesFor<F extends Field>(from: F, added: readonly F[]): F[] {
  const score = (to: F): number => {
    const isKin = kinshipOf(from.name, to.name) !== undefined || areOpposites(from.name, to.name);
    const isLevel = from.path.length === to.path.length;
    return 2 * Number(isKin) + 2 * Number(sameText(from, to)) + Number(isLevel && alike(from, to));
  };
  const scored = added.filter((to) => convertible(from, to)).map((to) => ({ to, score: score(to) }));
  return scored.sort((a, b) => b.score - a.score).flatMap(({ to, score }) => (score > 0 ? to : []));
}

/** One letter more or less in a long name. In a short one, as in `patch` and `path`, that makes another word. */
function isMisspelling(a: string, b: string): boolean {
  const isNear = Math.min(a.length, b.length) >= 10 && Math.abs(a.length - b.length) === 1 && !/\d/.test(a + b);
  return isNear && kinshipOf(a, b) === "similar";
}

/** Whether two fields would hardly have this schema by chance, as they may be two strings or two dates. */
function isDistinctive(nodes: Nodes, depth = 2): boolean {
  const parts = conjuncts([...nodes, ...branchesOf(nodes)]);
  if (parts.some(({ values, properties, pattern }) => (values?.length ?? 0) > 1 || properties?.size || pattern))
    return true;
  const kinds = kindsOf(nodes);
  return depth > 0 && kinds !== ANY_TYPE && (kinds & ARRAY) !== 0 && isDistinctive(itemsOf(nodes), depth - 1);
}
