import { InputError } from "../../json/input-error.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";
import { DIALECTS, type Dialect } from "../../schema/dialects.js";
import { reachableNodes, type SchemaNode } from "../../schema/node.js";
import type { DialectName } from "../../schema/options.js";
import { compileSchema } from "../../schema/schema-set.js";
import { OBJECT } from "../../schema/types.js";
import { alternativesOf } from "../../validate/alternatives.js";

export interface McpSchema {
  type: "object";
  properties?: Record<string, object>;
  required?: string[];
  [keyword: string]: unknown;
}

/** A schema as a client needs it: `type: "object"` at the root, its draft stated, and no reference to follow elsewhere. */
export function toMcpSchema(root: SchemaNode, assumed: DialectName | undefined): McpSchema {
  const { name, value } = root.document;
  if (!isJsonObject(value) || alternativesOf([root], false).some(({ types }) => types !== OBJECT)) {
    throw new InputError(`${name}: an MCP tool's schemas must accept only objects; add "type": "object" at the root`);
  }
  const dialect = DIALECTS.get(assumed ?? "2020-12") as Dialect;
  // MCP reads a schema with no `$schema` as 2020-12.
  const stated: JsonObject = dialect.name === "2020-12" ? {} : { $schema: dialect.uri };
  const schema: JsonObject = { ...stated, ...(structuredClone(value) as JsonObject), type: "object" };
  if (isJsonObject(schema.properties)) {
    // The SDK refuses a whole tool list over one Boolean schema here.
    const members = Object.entries(schema.properties).map(([key, member]) => [key, asObject(member)]);
    schema.properties = Object.fromEntries(members);
  }
  const referenced = new Set([...reachableNodes(root)].map(({ document }) => document));
  referenced.delete(root.document);
  if (referenced.size > 0) {
    const embedded = [...referenced].map(({ uri, value }) => [
      uri,
      { ...stated, [dialect.idKeyword]: uri, ...asObject(structuredClone(value) as JsonValue) },
    ]);
    schema.$defs = { ...(schema.$defs as JsonObject), ...Object.fromEntries(embedded) };
    // Throws where a reference would dangle for a client, as when it reaches a resource by other than its `$id`.
    compileSchema(schema, {}, `${name}, with its resources embedded`);
  }
  return schema as McpSchema;
}

function asObject(schema: JsonValue): JsonObject {
  return isJsonObject(schema) ? schema : schema ? {} : { not: {} };
}
