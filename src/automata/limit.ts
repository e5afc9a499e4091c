// What a pattern with a back-reference may spend on one text.

const FREE_STEPS = 100_000;
const STEPS_PER_CHAR = 30;
const MAX_STEPS = 20_000_000;
/** Each round of a repeated group keeps some memory, in case it has to be undone. */
export const MAX_ROUNDS = 100_000;

export function backtrackingSteps(text: string): number {
  return Math.min(FREE_STEPS + STEPS_PER_CHAR * text.length, MAX_STEPS);
}
