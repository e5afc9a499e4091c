// What every compiled module is bundled with. The other files here are added only where a contract needs them.
export { Decimal } from "../../json/decimal.js";
export { hasPlainPrototype } from "../../json/value.js";
export { refuse } from "../../operations/refusal.js";
export { buildContract } from "../../runtime/build.js";
export { createRegistry } from "../../runtime/registry.js";
export { formatTest } from "../../schema/formats/format-test.js";
export {
  counts,
  holds,
  memberHolds,
  membersHold,
  presenceHolds,
  unionHolds,
} from "../../validate/evaluate.js";
export { compiledEngine } from "../engine.js";
export { tableMatcher } from "../table-matcher.js";
