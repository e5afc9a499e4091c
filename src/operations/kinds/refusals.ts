import type { Kind } from "../kind.js";
import type { Refuse, Reserve } from "../operation.js";
import { refuse } from "../refusal.js";

/** The two run alike. The proof holds a `reserve`, which needs no reason, to keys that the old version never declared. */
export const refusal: Kind<Refuse | Reserve> = {
  compile({ reason = "The later version gives this key a meaning.", unless }, context) {
    const passes = unless === undefined ? undefined : context.test(unless);
    return (value) => (passes?.(value) ? value : refuse(reason));
  },
  invert: () => [],
};
