import { matchesPattern } from "../../../automata/matcher.js";
import { revise, type SchemaNode } from "../../../schema/node.js";
import { OBJECT } from "../../../schema/types.js";
import { memberSchemas } from "../../../view/children.js";
import { ANYTHING, among, and, NOTHING, notOfType, or, schema, when } from "./logic.js";
import type { Workshop } from "./workshop.js";

// What one node's own keywords say of single members, and the node with that changed.

export const NO_OBJECT = notOfType(OBJECT);

/** What a member of this name must be. Nothing can be, where the name is not allowed. */
export function slotOf(own: SchemaNode, key: string, workshop: Workshop): SchemaNode {
  if (own.propertyNames && !workshop.accepts(own.propertyNames, key)) return NOTHING;
  return and(...memberSchemas(own, key));
}

export const isRequired = (own: SchemaNode, key: string): boolean => own.required?.includes(key) === true;
export const hasCounts = (own: SchemaNode): boolean => (own.minProperties ?? own.maxProperties) !== undefined;

/** Whether it can matter to the node that an object gains or loses one of these members. */
export function minds(own: SchemaNode, ...keys: string[]): boolean {
  if (!(own.types & OBJECT) || own.values) return false;
  if (hasCounts(own) || own.propertyNames) return true;
  return keys.some((key) => isRequired(own, key) || and(...memberSchemas(own, key)) !== ANYTHING);
}

/** The node, asking just `slot` of one member. */
export function withMember(own: SchemaNode, key: string, slot: SchemaNode, required = false): SchemaNode {
  const others = own.required?.filter((name) => name !== key) ?? [];
  const patterns = [...(own.patternProperties ?? [])].map(
    ([pattern, inner]) => [matchesPattern(pattern, key) ? except(key, pattern) : pattern, inner] as const,
  );
  return revise(own, {
    properties: new Map(own.properties).set(key, slot),
    patternProperties: own.patternProperties && new Map(patterns),
    propertyNames: own.propertyNames && or(own.propertyNames, among([key])),
    required: required ? [...others, key] : others.length > 0 ? others : undefined,
  });
}

/** The node, for objects that are known to lack a member. A rename then leads back to the very shape it came from. */
export function withoutMember(own: SchemaNode, key: string): SchemaNode {
  const [properties, required] = [new Map(own.properties), own.required?.filter((name) => name !== key)];
  properties.delete(key);
  return revise(own, { properties, required: required?.length ? required : undefined });
}

/** The node, for objects that will gain so many members where `test` holds. */
export function recounted(node: SchemaNode, test: SchemaNode, gain: number): SchemaNode {
  if (!hasCounts(node)) return node;
  const { minProperties = 0, maxProperties = Number.POSITIVE_INFINITY } = node;
  const counts = (more: number): SchemaNode =>
    maxProperties < more
      ? NO_OBJECT
      : schema({
          minProperties: Math.max(minProperties - more, 0),
          maxProperties: node.maxProperties === undefined ? undefined : maxProperties - more,
        });
  return and(revise(node, { minProperties: undefined, maxProperties: undefined }), when(test, counts(gain), counts(0)));
}

/** Whether an object with just these members meets the node, leaving aside what they hold. */
export function allowsOnly(own: SchemaNode, keys: readonly string[]): boolean {
  const { minProperties = 0, maxProperties = keys.length, required = [] } = own;
  const hasRoom = minProperties <= keys.length && keys.length <= maxProperties;
  return (own.types & OBJECT) !== 0 && !own.values && hasRoom && required.every((key) => keys.includes(key));
}

function except(key: string, pattern: string): string {
  const literal = key.replace(/\W/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `^(?!${literal}$)[\\s\\S]*(?:${pattern})`;
}
