import { gather } from "../../collections/groups.js";
import type { SchemaNode } from "../../schema/node.js";
import { quoteAll } from "../wording.js";
import { namesRules } from "./names.js";
import type { Naming } from "./obligation.js";
import { mirrored } from "./rule.js";

const open = { type: "object", properties: { title: { type: "string" } } };

export const closedRules = mirrored(
  {
    id: "object-closed",
    summary: "An object no longer allows undeclared properties",
    explanation:
      "Old writers were free to send properties of their own, and the new reader rejects any document that has one. This is never `conditional`: the old schema gives no list of names to assume absent.",
  },
  {
    id: "object-opened",
    summary: "An object now allows undeclared properties",
    explanation: "Old readers reject any property that the old schema did not declare.",
  },
  { wide: open, narrow: { ...open, additionalProperties: false } },
);

/** The finding is about the object, so its path has no segment for the members. */
export function closedObject(reader: SchemaNode, writer: readonly SchemaNode[]): Naming {
  const lost = gather(writer, (part) => [...(part.patternProperties?.keys() ?? [])]).filter(
    (pattern) => !reader.patternProperties?.has(pattern),
  );
  if (lost.length > 0 && writer.some((part) => part.additionalProperties)) {
    return {
      rules: namesRules,
      segment: undefined,
      detail: JSON.stringify(lost.toSorted()),
      sends: `send any property whose name matches ${quoteAll(lost, "or")}`,
      expects: "rejects some of those names",
      undo: `Keep ${quoteAll(lost, "and")} in patternProperties`,
    };
  }
  return {
    rules: closedRules,
    segment: undefined,
    detail: "",
    sends: "send properties that they do not declare",
    expects: "allows none",
    undo: "Leave the object open",
  };
}
