import { derive, type SchemaNode } from "../../schema/node.js";
import { tagsOf } from "../../view/tags.js";
import { beyondDigest, digestOf } from "../fingerprint.js";
import { describeSchema, describeTags } from "../wording.js";
import type { Obligation } from "./obligation.js";
import { mirrored } from "./rule.js";

const task = { type: "object", properties: { status: { enum: ["open", "done"] }, doneAt: { type: "string" } } };

export const conditionRules = mirrored(
  {
    id: "condition-added",
    summary: "An `if` is new, or covers other values",
    explanation:
      "Old writers may send a value that falls under the new `then` or `else` and does not meet it. Where the `if` is unchanged, a change within `then` or `else` is reported under its own rule.",
  },
  {
    id: "condition-removed",
    summary: "An `if` is gone, or covers other values",
    explanation: "Old readers still apply the old `then` or `else`.",
  },
  {
    wide: task,
    narrow: { ...task, if: { properties: { status: { const: "done" } } }, then: { required: ["doneAt"] } },
  },
);

export function newCondition(reader: SchemaNode, test: SchemaNode, field: "ifTrue" | "ifFalse"): Obligation {
  const consequence = reader[field] as SchemaNode;
  const [keyword, where] = field === "ifTrue" ? ["then", "where"] : ["else", "unless"];
  return {
    rules: conditionRules,
    schema: derive(reader, { if: test, [field]: consequence }),
    field,
    detail: `${keyword} ${digestOf(test)} ${digestOf(consequence)}`,
    extent: () => beyondDigest(test, consequence),
    sends: `send a value that fails the "${keyword}"`,
    expects: `needs ${describeSchema(consequence)} ${where} ${describeTags(tagsOf(test)) ?? `it meets the "if"`}`,
    undo: "Keep the condition as it was",
  };
}
