import type { SchemaNode } from "../../schema/node.js";
import { describeSchema } from "../wording.js";
import { byDigest, type Naming } from "./obligation.js";
import { mirrored } from "./rule.js";

export const valueRules = mirrored(
  {
    id: "value-constrained",
    summary: "A value that could be anything is constrained or forbidden",
    explanation:
      "The old schema said nothing about these items, map values or this field, so old writers may have put anything there. A subschema that becomes `false` is of this kind too.",
  },
  {
    id: "value-unconstrained",
    summary: "A value that was constrained or forbidden may be anything",
    explanation: "New writers may put anything here, and old readers still hold it to the old subschema.",
  },
  { wide: { type: "array" }, narrow: { type: "array", items: { type: "string" } } },
);

export function constrainedValue(schema: SchemaNode): Naming {
  return {
    rules: valueRules,
    sends: "send anything here",
    expects: `needs ${describeSchema(schema)}`,
    undo: "Leave the value unconstrained",
    ...byDigest(schema),
  };
}

export function forbiddenValue(): Naming {
  return {
    rules: valueRules,
    detail: "false",
    sends: "send a value here",
    expects: "allows none",
    undo: "Keep allowing it",
  };
}
