import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Reserve } from "../operation.js";
import { pathOf } from "../path.js";
import { refuse } from "../refusal.js";

export const reserve: Kind<Reserve> = {
  compile: ({ path }, context) =>
    at(pathOf(path), () => refuse("Only the later version gives this key a meaning."), context),
  invert: () => [],
};
