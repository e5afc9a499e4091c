import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Refuse } from "../operation.js";
import { pathOf } from "../path.js";
import { refuse as refuseWith } from "../refusal.js";

export const refuse: Kind<Refuse> = {
  compile({ path, reason, unless }, context) {
    const passes = unless === undefined ? undefined : context.test(unless);
    return at(pathOf(path), (value) => (passes?.(value) ? value : refuseWith(reason)), context);
  },
  invert: () => [],
};
