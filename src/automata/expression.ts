import { ANY_CHAR, type CharSet } from "./char-set.js";

/** A regular expression, less all that cannot change whether it matches: captures, laziness, the order of options. */
export type Expression = { readonly id: number; readonly shortest: number; readonly longest: number } & Form;

type Form =
  | { readonly kind: "chars"; readonly set: CharSet }
  /** `rests` holds the length of the shortest match from each item on. */
  | { readonly kind: "sequence"; readonly items: readonly Expression[]; readonly rests: readonly number[] }
  | { readonly kind: "choice"; readonly items: readonly Expression[] }
  | { readonly kind: "repeat"; readonly body: Expression; readonly min: number; readonly max: number }
  | { readonly kind: "ahead" | "behind"; readonly body: Expression; readonly negated: boolean }
  | { readonly kind: "start" | "end" };

let made = 0;

function make(form: Form, shortest: number, longest: number): Expression {
  return { id: made++, shortest, longest, ...form };
}

export function chars(set: CharSet): Expression {
  return make({ kind: "chars", set }, 1, 1);
}

export function sequence(parts: readonly Expression[]): Expression {
  const items = parts.flatMap((part) => (part.kind === "sequence" ? part.items : part));
  if (items.length === 1) return items[0] as Expression;
  let shortest = 0;
  const rests = new Array<number>(items.length);
  for (let index = items.length - 1; index >= 0; index--) {
    shortest += (items[index] as Expression).shortest;
    rests[index] = shortest;
  }
  const longest = items.reduce((sum, item) => sum + item.longest, 0);
  return make({ kind: "sequence", items, rests }, shortest, longest);
}

export function choice(items: readonly Expression[]): Expression {
  if (items.length === 1) return items[0] as Expression;
  const shortest = items.reduce((least, item) => Math.min(least, item.shortest), Infinity);
  const longest = items.reduce((most, item) => Math.max(most, item.longest), 0);
  return make({ kind: "choice", items }, shortest, longest);
}

export function repeat(body: Expression, min: number, max: number): Expression {
  if (max === 0) return EMPTY;
  // `0 * Infinity` stands for 0 here.
  return make({ kind: "repeat", body, min, max }, body.shortest * min || 0, body.longest * max || 0);
}

export function look(kind: "ahead" | "behind", body: Expression, negated: boolean): Expression {
  return make({ kind, body, negated }, 0, 0);
}

export const START = make({ kind: "start" }, 0, 0);
export const END = make({ kind: "end" }, 0, 0);
export const EMPTY = sequence([]);
export const NOTHING = chars([]);
export const ANYTHING = repeat(chars(ANY_CHAR), 0, Infinity);

/** Every expression within `root`, each once. */
export function partsOf(root: Expression): Expression[] {
  const parts = new Set([root]);
  for (const part of parts) {
    if ("body" in part) parts.add(part.body);
    else if ("items" in part) for (const item of part.items) parts.add(item);
  }
  return [...parts];
}

/** Whether a match can begin only at the start of the text. */
export function isAnchored(expression: Expression): boolean {
  switch (expression.kind) {
    case "sequence":
      return expression.items.some(isAnchored);
    case "choice":
      return expression.items.every(isAnchored);
    case "repeat":
      return expression.min > 0 && isAnchored(expression.body);
    case "ahead":
      return !expression.negated && isAnchored(expression.body);
    default:
      return expression.kind === "start";
  }
}
