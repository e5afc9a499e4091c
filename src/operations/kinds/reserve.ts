import type { Kind } from "../kind.js";
import type { Reserve } from "../operation.js";
import { refuse } from "./refuse.js";

/** Runs as `refuse` does. The difference is in the proof, which holds it to keys that the old version never declared. */
export const reserve: Kind<Reserve> = {
  compile: (operation, context) =>
    refuse.compile({ reason: "The later version gives this key a meaning.", ...operation, op: "refuse" }, context),
  invert: () => [],
};
