import { ancestry, type Spot } from "../../space/spots.js";
import type { Flow, Sample } from "./trace.js";

/** The list or text in which the ends of two flows lie apart, and whether the first lies before the second. */
export interface Fork {
  readonly whole: Spot;
  readonly isRising: boolean;
}

export function forkOf(a: Flow, b: Flow, end: "from" | "to"): Fork | undefined {
  const [first, second] = [a[end].segments, b[end].segments];
  const depth = first.findIndex((segment, index) => segment !== second[index]);
  const whole = depth < 0 ? a[end] : (ancestry(a[end]).at(-1 - depth) as Spot);
  const isText = a[end] === b[end] && typeof whole.value === "string";
  if (!isText && !Array.isArray(whole.value)) return undefined;
  const gap = isText ? offsetOf(b, end) - offsetOf(a, end) : Number(second[depth]) - Number(first[depth]);
  // Parts that start at one place are readings of the whole, or are mixed beyond telling.
  return gap !== 0 && Number.isFinite(gap) ? { whole, isRising: gap > 0 } : undefined;
}

/** The first character of the text at one end of a flow that goes with that flow alone. */
function offsetOf({ samples: [base, ...others] }: Flow, end: "from" | "to"): number {
  const textOf = (sample: Sample | undefined) => String(end === "to" ? sample?.output : sample?.input);
  const offsets = others.map((sample) => {
    const [a, b] = [textOf(base), textOf(sample)];
    let at = 0;
    while (at < a.length && a[at] === b[at]) at++;
    // A text that was drawn afresh may agree with the first in all parts but one, and still differ at its start.
    return end === "to" || (sample.changes.length === 1 && a.slice(at + 1) === b.slice(at + 1)) ? at : Infinity;
  });
  return Math.min(...offsets);
}
