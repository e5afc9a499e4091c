import { childAt, type Segment, valueAt } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { hasSchemaStructure } from "./resemblance.js";

const KEYS = ["type", "name", "description", "strict", "schema"];

/** The steps to the schema of a structured-output format: `{ name, schema }`, alone or as a provider wraps it. */
export function outputSchemaIn(value: Record<string, unknown>): Segment[] | undefined {
  const isTagged = value.type === "json_schema";
  const steps = isTagged && isJsonObject(value.json_schema) ? ["json_schema"] : [];
  const format = valueAt(value, steps) as Record<string, unknown>;
  const schema = childAt(format, "schema");
  if (!isJsonObject(schema) || !Object.keys(format).every((key) => KEYS.includes(key))) return undefined;
  return isTagged || (typeof format.name === "string" && hasSchemaStructure(schema)) ? [...steps, "schema"] : undefined;
}
