import type { Numeric } from "../json/decimal.js";
import { jsonKey } from "../json/equal.js";
import type { ExactValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import { sortNumbers } from "../schema/outline.js";
import type { Claim, Goal } from "./claims.js";
import type { Meter } from "./meter.js";
import type { Origin } from "./outcome.js";

/** A statement about a value whose JSON type is already chosen. Its negation is the same number with a minus sign. */
export type Term = number;

export const TRUE: Term = 1;
export const FALSE: Term = -1;

/** Unions up to this wide are worth work that is quadratic in their parts. Wider ones rely on their index. */
export const NARROW = 200;

/** A union wider than this is not opened into a clause for each part, where the search can do without. */
export const WIDE = 12;

export type Connective = { readonly kind: "all" | "any" | "one"; readonly parts: readonly Term[] };

/** What the theories reason about. Claims within an atom are about smaller values, which is what ends recursion. */
export type Atom =
  /** One of these, each under its `valueKey`. */
  | { readonly kind: "values"; readonly values: ReadonlyMap<string, ExactValue> }
  /** At least this many characters, items or properties. */
  | { readonly kind: "size"; readonly min: number }
  | { readonly kind: "above"; readonly limit: Numeric; readonly strict: boolean }
  | { readonly kind: "multiple"; readonly step: Numeric }
  | { readonly kind: "pattern" | "format"; readonly source: string }
  /** The item at `index`, if there is one, meets the claim. */
  | { readonly kind: "item"; readonly index: number; readonly claim: Claim }
  /** At least `min` of the items from index `from` on meet the claim. */
  | { readonly kind: "count"; readonly from: number; readonly claim: Claim; readonly min: number }
  | { readonly kind: "unique" }
  /** Every member obeys the node's `properties`, `patternProperties` and `additionalProperties`. */
  | { readonly kind: "members"; readonly node: SchemaNode }
  | { readonly kind: "required"; readonly names: ReadonlySet<string> }
  /** Every name meets the claim. */
  | { readonly kind: "names"; readonly claim: Claim }
  /** The last two are the ways to break `members`, and are never negated. This member is there and meets the claim. */
  | { readonly kind: "member"; readonly name: string; readonly claim: Claim }
  /** Some member has such a name and such a value. */
  | { readonly kind: "some"; readonly name: Goal; readonly claim: Claim };

export type Formula = Connective | Atom;

export function negated(parts: readonly Term[]): Term[] {
  return parts.map((part) => -part);
}

/** Tells apart the values of one type. */
export function valueKey(value: ExactValue): string {
  return typeof value === "string" ? value : jsonKey(value);
}

/** The store of terms. Equal connectives and atoms share a number, so a term meets its negation without being opened. */
export class Terms {
  readonly #formulas: Formula[] = [
    { kind: "any", parts: [] },
    { kind: "all", parts: [] },
  ];
  readonly #origins: (Origin | undefined)[] = [undefined, undefined];
  readonly #byKey = new Map<string, Term>();
  readonly #exclusive = new Map<string, readonly Term[]>();
  readonly #partSets = new Map<Connective, ReadonlySet<Term>>();

  constructor(private readonly meter: Meter) {}

  formula(term: Term): Formula {
    return this.#formulas[term < 0 ? -term : term] as Formula;
  }

  origin(term: Term): Origin | undefined {
    return this.#origins[Math.abs(term)];
  }

  /** Atoms with one key are one term. An atom too large for a key is shared through the shape that it came from. */
  add(formula: Formula, origin: Origin | undefined, key?: string): Term {
    let term = key === undefined ? undefined : this.#byKey.get(key);
    if (term === undefined) {
      term = this.#formulas.push(formula) - 1;
      this.#origins.push(origin);
      if (key !== undefined) this.#byKey.set(key, term);
    }
    return term;
  }

  all(parts: readonly Term[], origin: Origin | undefined): Term {
    return this.#join("all", TRUE, parts, origin);
  }

  any(parts: readonly Term[], origin: Origin | undefined): Term {
    const lists = parts.filter((part) => this.valuesOf(part) !== undefined);
    if (lists.length < 2) return this.#join("any", FALSE, parts, origin);
    const merged = this.among(this.#entriesOf(lists), origin);
    return this.#join("any", FALSE, [merged, ...parts.filter((part) => this.valuesOf(part) === undefined)], origin);
  }

  /** Exactly one part holds. */
  one(parts: readonly Term[], origin: Origin | undefined): Term {
    const possible = parts.filter((part) => part !== FALSE);
    if (possible.length <= 1) return possible[0] ?? FALSE;
    const certain = possible.indexOf(TRUE);
    if (certain >= 0) return -this.any(possible.toSpliced(certain, 1), origin);
    const [once, repeated] = splitRepeats(possible, (part) => part);
    if (repeated.length > 0) return this.all([this.one(once, origin), -this.any(repeated, origin)], origin);
    if (possible.every((part) => this.valuesOf(part) !== undefined)) {
      return this.among(splitRepeats(this.#entriesOf(possible), ([key]) => key)[0], origin);
    }
    return this.add({ kind: "one", parts: possible }, origin, keyOf("one", possible));
  }

  /** For each part, the term that it holds and the others do not. */
  exclusive(parts: readonly Term[], origin: Origin | undefined): readonly Term[] {
    const key = parts.join();
    let cases = this.#exclusive.get(key);
    if (cases === undefined) {
      this.meter.spend(2 * parts.length * parts.length);
      cases = parts.map((part) =>
        this.all([part, ...parts.flatMap((other) => (other === part ? [] : -other))], origin),
      );
      this.#exclusive.set(key, cases);
    }
    return cases;
  }

  among(entries: readonly (readonly [string, ExactValue])[], origin: Origin | undefined): Term {
    return entries.length === 0 ? FALSE : this.add({ kind: "values", values: new Map(entries) }, origin);
  }

  size(min: number, origin: Origin): Term {
    return min <= 0 ? TRUE : this.add({ kind: "size", min }, origin, `size ${min}`);
  }

  has(name: string, origin: Origin | undefined): Term {
    return this.add({ kind: "required", names: new Set([name]) }, origin, `has ${name}`);
  }

  /** The values that a term lists, if that is all it does. */
  valuesOf(term: Term): ReadonlyMap<string, ExactValue> | undefined {
    const formula = this.formula(term);
    return term > 0 && formula.kind === "values" ? formula.values : undefined;
  }

  partSet(union: Connective): ReadonlySet<Term> {
    const parts = this.#partSets.get(union) ?? new Set(union.parts);
    this.#partSets.set(union, parts);
    return parts;
  }

  #entriesOf(lists: readonly Term[]): [string, ExactValue][] {
    return lists.flatMap((list) => {
      const values = this.valuesOf(list) as ReadonlyMap<string, ExactValue>;
      this.meter.spend(3 * values.size);
      return [...values];
    });
  }

  #join(kind: "all" | "any", neutral: Term, parts: readonly Term[], origin: Origin | undefined): Term {
    const telling = parts.filter((part) => part !== neutral);
    if (telling.length <= 1) return telling[0] ?? neutral;
    const distinct = new Set(telling);
    if (telling.some((part) => part === -neutral || distinct.has(-part))) return -neutral;
    if (distinct.size === 1) return telling[0] as Term;
    const kept = distinct.size === telling.length ? telling : [...distinct];
    return this.add({ kind, parts: kept }, origin, keyOf(kind, kept));
  }
}

function keyOf(kind: string, parts: readonly Term[]): string {
  return `${kind} ${sortNumbers([...parts]).join()}`;
}

/** The items that occur once, and the others. */
function splitRepeats<T>(items: readonly T[], identify: (item: T) => unknown): [once: T[], repeated: T[]] {
  const isRepeated = new Map<unknown, boolean>();
  for (const item of items) isRepeated.set(identify(item), isRepeated.has(identify(item)));
  return [
    items.filter((item) => !isRepeated.get(identify(item))),
    items.filter((item) => isRepeated.get(identify(item))),
  ];
}
