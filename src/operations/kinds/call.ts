import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Call } from "../operation.js";
import { pathOf } from "../path.js";
import { synchronous } from "../synchronous.js";

export const call: Kind<Call> = {
  compile: ({ path, upgrade }, context) => at(pathOf(path), (value) => synchronous(upgrade(value)), context),
  invert: ({ path, upgrade, downgrade }) =>
    downgrade === undefined ? [] : [{ op: "call", path, upgrade: downgrade, downgrade: upgrade }],
};
