import type { SchemaNode } from "../../schema/node.js";
import { deepDigestOf } from "../fingerprint.js";
import { quote } from "../wording.js";
import type { Naming } from "./obligation.js";
import type { Rule } from "./rule.js";

const record = (...names: string[]) => ({
  type: "object",
  properties: Object.fromEntries(names.map((name) => [name, { type: "string" }])),
});

export const fieldAdded: Rule = {
  id: "field-added",
  summary: "A field is added",
  explanation:
    'On a closed object this is backward compatible, and old readers reject the field. On an open object old writers were free to send anything under that name, so the verdict is `conditional`: it holds unless they did. It is a plain break where the old object declares no properties at all, under `writers: "any"`, or where a fixture, stored data or an earlier version shows that the name was in use.',
  severity: "conditional",
  example: { old: record("title"), new: record("title", "note") },
};

export const fieldRemoved: Rule = {
  id: "field-removed",
  summary: "A field is removed",
  explanation:
    "Readers lose the field's data, even where an open object lets every document validate. Mark the field `deprecated` first, and remove it in a major version.",
  severity: "breaking",
  example: { old: record("title", "note"), new: record("title") },
};

export const fieldRenamed: Rule = {
  id: "field-renamed",
  summary: "A field seems to be renamed",
  explanation:
    "A field went and one with the same schema came, on the same object. Each side looks for the data under a name that the other does not use. Keep both names for a while, or move the value in the upgrader of a major version.",
  severity: "breaking",
  example: { old: record("title", "owner"), new: record("title", "assignee") },
};

/** The reader declares a field of which the writer says nothing. */
export function undeclaredByWriter(name: string, schema: SchemaNode): Naming {
  return {
    rules: { backward: fieldAdded, forward: fieldRemoved },
    detail: "",
    extent: () => deepDigestOf(schema),
    sends: `send anything as ${quote(name)}, which they do not declare`,
    expects: "constrains it",
    undo: "Use a name that no writer sends",
  };
}

/** The writer declares a field that the reader does not allow. */
export function undeclaredByReader(name: string): Naming {
  return {
    rules: { backward: fieldRemoved, forward: fieldAdded },
    detail: "",
    sends: `send ${quote(name)}`,
    expects: "does not allow that field",
    undo: `Keep ${quote(name)}`,
  };
}
