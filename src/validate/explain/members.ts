import { appendExcerpt } from "../../json/excerpt.js";
import type { JsonObject } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { hasMember, schemasOfMember } from "../members.js";
import { preview } from "../wording.js";
import type { Explanation } from "./explanation.js";

export function explainMembers(explanation: Explanation, node: SchemaNode, object: JsonObject, path: string): void {
  const demand = (names: readonly string[], code: string, reason: string): void => {
    for (const name of names) {
      if (!hasMember(object, name))
        explanation.report(appendExcerpt(path, name), code, `${preview(name)} is required${reason}.`);
    }
  };
  if (node.required) demand(node.required, "required", "");

  for (const name of Object.keys(object)) {
    const member = object[name];
    if (explanation.isFull) return;
    if (member === undefined) continue;
    if (node.propertyNames && !explanation.holds(node.propertyNames, name)) {
      explanation.report(appendExcerpt(path, name), "propertyNames", "This name is not allowed for a property here.");
    }
    for (const schema of schemasOfMember(node, name)) {
      if (!explanation.holds(schema, member)) explanation.explain(schema, member, appendExcerpt(path, name));
    }
    const needed = node.dependentRequired?.get(name);
    if (needed) demand(needed, "dependentRequired", ` beside ${preview(name)}`);
    explanation.visit(node.dependentSchemas?.get(name), object, path);
  }
}
