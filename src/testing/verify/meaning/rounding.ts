import { unitInName } from "../../../compat/upgrade/units.js";
import type { Leaf } from "../trace/leaves.js";
import { labelOf } from "./labels.js";

/** Whether `amount` is `exact`, rounded at its own last digit. A rough one may come from a factor that was cut short. */
export function isRoundingOf(amount: number, exact: number, isRough = false): boolean {
  const slack = isRough ? 0.003 * Math.abs(exact) + 0.5 : 1e-12 * Math.max(1, Math.abs(exact));
  return Math.abs(amount - exact) <= slack || Math.abs(excessOf(amount, exact)) < 1;
}

/** How far `amount` lies above `exact`, in steps of its own last digit. */
function excessOf(amount: number, exact: number): number {
  const scale = 10 ** Math.min(12, String(amount).split(".")[1]?.length ?? 0);
  return Math.round(amount * scale) - Number((exact * scale).toPrecision(14));
}

const DOWN = /\bround\w* down|\bdown to the nearest|truncat|floored|\bfloor(?:\W*$|[()]| of\b)/;
const UP = /\bround\w* up\b|\bup to the nearest|\bceil(?:ed)?\b|ceiling(?:\W*$|[()]| of\b)/;

/** The way to round that a place's description asks for, if `amount` is `exact` rounded in another. */
export function unmetRounding(leaf: Leaf, amount: number, exact: number): string | false {
  const text = labelOf(leaf).text.toLowerCase();
  const excess = excessOf(amount, exact);
  // A bound, in the schema or in words, may leave the function no choice.
  const isAtBound = Number.isInteger(leaf.value) && !leaf.space.accepts(amount - Math.sign(excess));
  if (isAtBound || /\b(?:but|unless|except|at least|at most|minimum|maximum|capped)\b/.test(text)) return false;
  // Below zero, people mean either direction by up and down.
  if (DOWN.test(text)) return exact > 0 && excess > 0 && "down";
  if (UP.test(text)) return exact > 0 && excess < 0 && "up";
  // The nearest station is no way to round, and the nearest 5 minutes may lie further off.
  const [, step] = /nearest(?: whole| full)? ?(\w*)/.exec(text) ?? [];
  const isUnit =
    step !== undefined && (/^(?:integer|number|)$/.test(step) || unitInName(step) || unitInName(`${step}s`));
  return (isUnit || /half[- ](?:up|even|away)/.test(text)) && Math.abs(excess) > 0.5 && "to the nearest";
}
