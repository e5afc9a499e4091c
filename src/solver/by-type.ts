import type { ExactValue } from "../json/value.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT, STRING, type TypeSet } from "../schema/types.js";
import type { Goal } from "./claims.js";
import type { Context, Theory } from "./context.js";
import { EMPTY, type Outcome, type Unknown } from "./outcome.js";
import { Search } from "./search.js";
import { FALSE, type Term } from "./terms.js";
import { solveArray } from "./theories/array.js";
import { firstOf } from "./theories/listed.js";
import { solveNumber } from "./theories/number.js";
import { solveObject } from "./theories/object.js";
import { solveString } from "./theories/string.js";

/** Each type's theory, or all its values, in the order that gives the plainest witnesses. */
const TYPES: readonly { type: TypeSet; theory: Theory | readonly ExactValue[] }[] = [
  { type: STRING, theory: solveString },
  { type: NUMBER, theory: solveNumber },
  { type: BOOLEAN, theory: [true, false] },
  { type: NULL, theory: [null] },
  { type: OBJECT, theory: solveObject },
  { type: ARRAY, theory: solveArray },
];

/** Looks for a value that meets a goal, one JSON type at a time. */
export function solveByType(goal: Goal, context: Context): Outcome {
  let doubt: Unknown | undefined;
  for (const { type, theory } of TYPES) {
    const roots = rootsFor(goal, type, context);
    if (roots === undefined) continue;
    const outcome =
      typeof theory === "function" ? new Search(roots, type, theory, context).run() : firstOf(theory, roots, context);
    if (outcome.status === "found") return outcome;
    if (outcome.status === "unknown") doubt ??= outcome;
  }
  return doubt ?? EMPTY;
}

/** What each claim means for one type, unless one rules that type out. */
function rootsFor(goal: Goal, type: TypeSet, { evaluator }: Context): Term[] | undefined {
  const roots: Term[] = [];
  for (const claim of goal) {
    const root = evaluator.lowering.termFor(claim, type);
    if (root === FALSE) return undefined;
    roots.push(root);
  }
  return roots;
}
