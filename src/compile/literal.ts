import { Decimal } from "../json/decimal.js";
import { SchemaNode } from "../schema/node.js";

/**
 * JavaScript for a piece of data. This is the only way for a schema's text into a compiled module, apart from the
 * quoting of Ajv's own code generator.
 */
export function literal(value: unknown, nodeCode?: (node: SchemaNode) => string): string {
  const of = (part: unknown): string => literal(part, nodeCode);
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof SchemaNode && nodeCode !== undefined) return nodeCode(value);
  if (value instanceof Decimal) return `Decimal.parse(${of(String(value))})`;
  if (value instanceof RegExp) return `new RegExp(${of(value.source)}, ${of(value.flags)})`;
  if (value instanceof Map) return `new Map(${of([...value])})`;
  if (Array.isArray(value)) return `[${value.map(of).join(",")}]`;
  // A key `__proto__` would set the prototype, unless it is computed.
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${key === "__proto__" ? `[${of(key)}]` : of(key)}:${of(member)}`);
  return `{${members.join(",")}}`;
}

/** A `Map` whose values are code already. */
export function mapOfCode(entries: Iterable<readonly [key: string, code: string]>): string {
  return `new Map([${[...entries].map(([key, code]) => `[${literal(key)}, ${code}]`).join(",\n")}])`;
}
