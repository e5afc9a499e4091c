import type { Path } from "../../../operations/path.js";
import { ANY_TYPE, ARRAY, NULL, NUMBER, STRING } from "../../../schema/types.js";
import type { Solver } from "../../../solver/solver.js";
import { append } from "../../../view/groups.js";
import { conjuncts } from "../../../view/parts.js";
import { areOpposites, type Kinship, kinshipOf, spellingOf } from "../names.js";
import { branchesOf, descriptionOf, itemsOf, kindsOf, type Nodes } from "./reading.js";

/** A field that only one version has, at a path from the object whose fields are being matched. */
export interface Field {
  readonly path: Path;
  readonly nodes: Nodes;
}

type Sign<F> = (from: F, to: F) => boolean;

/** A sign that has to read both names is not tried on more pairs than this. */
const MOST_PAIRS = 40_000;

/** The sign that two things have one key. Each key is worked out once. */
export function sameKey<F>(keyOf: (thing: F) => unknown): Sign<F> {
  const keys = new Map<F, unknown>();
  const known = (thing: F): unknown => keys.get(thing) ?? keys.set(thing, keyOf(thing)).get(thing);
  return (a, b) => known(a) === known(b);
}

const nameOf = ({ path }: Field): string => path.at(-1) as string;
const isWithin = (inner: Field, outer: Field): boolean => outer.path.every((key, index) => inner.path[index] === key);

/** Whether two fields are one, or one holds the other. */
export const isRelated = (a: Field, b: Field): boolean => isWithin(a, b) || isWithin(b, a);

/**
 * Pairs each thing with the one other that a sign picks out, where that picks out none but it. What a sign leaves
 * tied is settled by no weaker sign but one that picks from among the tied.
 */
export function matchBy<F>(
  left: readonly F[],
  right: readonly F[],
  signs: readonly Sign<F>[],
  /** How many of the first signs are quick, as those of `sameKey` are. */
  keyed: number,
  excludes: (a: F, b: F) => boolean = (a, b) => a === b,
): Map<F, F> {
  const matches = new Map<F, F>();
  const [rivalsOf, claimantsOf] = [new Map<F, F[]>(), new Map<F, F[]>()];
  let [sources, targets] = [left, right];
  for (const [rank, sign] of signs.entries()) {
    if (rank >= keyed && sources.length * targets.length > MOST_PAIRS) break;
    const [forth, back] = [new Map<F, F[]>(), new Map<F, F[]>()];
    for (const from of sources) {
      for (const to of targets) {
        const isOpen = (rivalsOf.get(from)?.includes(to) ?? true) && (claimantsOf.get(to)?.includes(from) ?? true);
        if (!isOpen || !sign(from, to)) continue;
        append(forth, from, to);
        append(back, to, from);
      }
    }
    for (const [from, [to, rival]] of forth) {
      if (rival !== undefined || back.get(to as F)?.length !== 1) continue;
      if (!sources.includes(from) || !targets.includes(to as F)) continue;
      matches.set(from, to as F);
      sources = sources.filter((each) => !excludes(each, from));
      targets = targets.filter((each) => !excludes(each, to as F));
    }
    for (const [from, all] of forth) rivalsOf.set(from, all);
    for (const [to, all] of back) claimantsOf.set(to, all);
  }
  return matches;
}

/** Tells which field of the new version an old one has become. */
export class FieldMatcher {
  readonly #kinships = new Map<string, Kinship | undefined>();

  constructor(private readonly solver: Solver) {}

  /** Only what is certain. The fields come outermost first. */
  match<F extends Field>(removed: readonly F[], added: readonly F[]): Map<F, F> {
    const beside =
      (sign: Sign<Field>): Sign<Field> =>
      (a, b) =>
        a.path.length + b.path.length === 2 && sign(a, b);
    const named =
      (kinship: Kinship): Sign<Field> =>
      (a, b) =>
        this.#kinship(nameOf(a), nameOf(b)) === kinship;
    const respelt = sameKey<Field>((field) => spellingOf(nameOf(field)));
    const alike: Sign<Field> = (a, b) => this.isAlike(a, b);
    const both =
      (...signs: Sign<Field>[]): Sign<Field> =>
      (a, b) =>
        signs.every((sign) => sign(a, b));
    const agreeing: Sign<Field> = (a, b) => !areOpposites(nameOf(a), nameOf(b));
    const described = both(hasSameDescription, isConvertible, agreeing);
    const undisputed: Sign<Field> = (a, b) =>
      hasSameDescription(a, b) || !descriptionOf(a.nodes) || !descriptionOf(b.nodes);
    const shaped = both(alike, (a) => isDistinctive(a.nodes), undisputed, agreeing);
    // `addressCity` and `address/city`.
    const flattened: Sign<Field> = (a, b) =>
      a.path.length !== b.path.length && this.#kinship(a.path.join(" "), b.path.join(" ")) === "respelt";
    const signs = [
      beside(respelt),
      beside(both(named("inflected"), isConvertible)),
      both(flattened, isConvertible),
      beside(both(named("abbreviated"), alike)),
      beside(both(alike, described)),
      beside(shaped),
      both(respelt, alike, undisputed),
      both(respelt, alike, hasSameDescription),
      both(alike, described),
      beside(described),
      beside(both(named("similar"), alike, undisputed, (a, b) => isMisspelling(nameOf(a), nameOf(b)))),
    ];
    return matchBy<F>(removed, added, signs, 1, isRelated);
  }

  /** The fields that a removed one may have become, the likeliest first. */
  candidates<F extends Field>(from: F, added: readonly F[]): F[] {
    const score = (to: F): number => {
      const isKin = this.#kinship(nameOf(from), nameOf(to)) !== undefined || areOpposites(nameOf(from), nameOf(to));
      const isBeside = from.path.length === to.path.length;
      if (!isConvertible(from, to)) return 0;
      return 2 * Number(isKin) + 2 * Number(hasSameDescription(from, to)) + Number(isBeside && this.isAlike(from, to));
    };
    const scored = added.map((to) => ({ to, score: score(to) })).filter((each) => each.score > 0);
    return scored.sort((a, b) => b.score - a.score).map(({ to }) => to);
  }

  /** Whether the two accept the same values, as far as their shapes tell. */
  readonly isAlike = sameKey<Field>(({ nodes }) =>
    [...new Set(nodes.map((node) => this.solver.shapeOf(node)))].sort().join(),
  );

  #kinship(a: string, b: string): Kinship | undefined {
    const key = `${a.length} ${a}${b}`;
    if (!this.#kinships.has(key)) this.#kinships.set(key, kinshipOf(a, b));
    return this.#kinships.get(key);
  }
}

function hasSameDescription(a: Field, b: Field): boolean {
  const description = descriptionOf(a.nodes);
  return description !== undefined && description === descriptionOf(b.nodes);
}

/** One letter more or less in a long name. In a short one, as in `patch` and `path`, that makes another word. */
function isMisspelling(a: string, b: string): boolean {
  return Math.min(a.length, b.length) >= 10 && Math.abs(a.length - b.length) === 1 && !/\d/.test(a + b);
}

/** Whether some operation can turn the one's values into the other's. */
function isConvertible(from: Field, to: Field): boolean {
  const reach = (nodes: Nodes): number => {
    const own = kindsOf(nodes) & ~NULL;
    const kinds = own === ARRAY ? own | kindsOf(itemsOf(nodes)) : own;
    return kinds & NUMBER ? kinds | STRING : kinds;
  };
  return (reach(from.nodes) & reach(to.nodes)) !== 0;
}

/** Whether two fields would hardly have this schema by chance, as they may be two strings or two dates. */
function isDistinctive(nodes: Nodes, depth = 2): boolean {
  const parts = conjuncts([...nodes, ...branchesOf(nodes)]);
  if (parts.some(({ values, properties, pattern }) => (values?.length ?? 0) > 1 || properties?.size || pattern))
    return true;
  const kinds = kindsOf(nodes);
  return depth > 0 && kinds !== ANY_TYPE && (kinds & ARRAY) !== 0 && isDistinctive(itemsOf(nodes), depth - 1);
}
