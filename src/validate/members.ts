import { patternMatcher } from "../automata/matcher.js";
import { getOwn } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";

/** An inherited member is absent, and so is one whose value is `undefined`. */
export function hasMember(object: Readonly<Record<string, unknown>>, name: string): boolean {
  return getOwn(object, name) !== undefined;
}

/** The subschemas of a node that apply to the member of this name. */
export function schemasOfMember(node: SchemaNode, name: string): SchemaNode[] {
  const declared = node.properties?.get(name);
  const schemas = declared === undefined ? [] : [declared];
  node.patternProperties?.forEach((schema, pattern) => void (patternMatcher(pattern)(name) && schemas.push(schema)));
  return schemas.length === 0 && node.additionalProperties ? [node.additionalProperties] : schemas;
}
