import type { Kind } from "../kind.js";
import type { Call } from "../operation.js";
import { synchronous } from "../synchronous.js";

export const call: Kind<Call> = {
  compile({ upgrade }) {
    return (value) => synchronous(upgrade(value));
  },
  invert: ({ path, upgrade, downgrade }) =>
    downgrade === undefined ? [] : [{ op: "call", path, upgrade: downgrade, downgrade: upgrade }],
};
