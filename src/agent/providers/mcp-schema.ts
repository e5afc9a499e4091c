import { InputError } from "../../json/input-error.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";
import { reachableNodes, type SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import { writeSchema } from "../../schema/write.js";
import { alternativesOf } from "../../view/alternatives.js";

export interface McpSchema {
  type: "object";
  properties?: Record<string, object>;
  required?: string[];
  [keyword: string]: unknown;
}

export function acceptsOnlyObjects(root: SchemaNode): boolean {
  return alternativesOf([root], false).every(({ types }) => types === OBJECT);
}

/** A tool's arguments in 2020-12, which is MCP's default and what models' providers ask for. */
export function toInputSchema(root: SchemaNode): McpSchema {
  if (!acceptsOnlyObjects(root)) {
    const remedy = 'add "type": "object" at the root';
    throw new InputError(`${root.document.name}: an MCP tool's input must accept only objects; ${remedy}`);
  }
  return asObjectSchema(writeSchema(root, { draft: "2020-12" }));
}

/**
 * A tool's result. The official client validates results with Ajv and reads every schema as draft 7, so a schema whose
 * keywords differ between the drafts is written in that one, and says so.
 */
export function toOutputSchema(root: SchemaNode): JsonObject {
  const differs = [...reachableNodes(root)].some(
    (node) => node.prefixItems ?? node.dependentRequired ?? node.dependentSchemas ?? node.minContains === 0,
  );
  const schema = differs
    ? { $schema: "http://json-schema.org/draft-07/schema#", ...writeSchema(root, { draft: "draft-07", adjust }) }
    : writeSchema(root, { draft: "2020-12", adjust });
  return acceptsOnlyObjects(root) ? (asObjectSchema(schema) as JsonObject) : schema;
}

/** Leaves out what would make Ajv refuse a valid result: it asserts every format, and 19.99 is no multiple of 0.01 there. */
function adjust(schema: JsonObject, { format, multipleOf }: SchemaNode): void {
  if (format === undefined) delete schema.format;
  if (!Number.isInteger(multipleOf)) delete schema.multipleOf;
}

/** The official client refuses a whole tool list over a root with no `type`, or with a Boolean among its properties. */
function asObjectSchema(schema: JsonObject): McpSchema {
  const asObject = (member: JsonValue): JsonObject => (isJsonObject(member) ? member : member ? {} : { not: {} });
  if (!isJsonObject(schema.properties)) return { ...schema, type: "object" };
  const members = Object.entries(schema.properties).map(([key, member]) => [key, asObject(member)]);
  return { ...schema, type: "object", properties: Object.fromEntries(members) };
}
