import { Decimal } from "./decimal.js";
import type { ExactObject, ExactValue } from "./value.js";

/** Equality as JSON Schema defines it: key order does not count, and `0` equals `-0`. */
export function jsonEqual(a: ExactValue, b: ExactValue): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i] as ExactValue));
  }
  if (Array.isArray(b)) return false;
  if (a instanceof Decimal || b instanceof Decimal) return jsonKey(a) === jsonKey(b);
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && jsonEqual(a[key] as ExactValue, b[key] as ExactValue))
  );
}

/** Compact JSON text with sorted keys. Two values have the same text exactly when they are `jsonEqual`. */
export function jsonKey(value: ExactValue): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value !== "object" || value === null || value instanceof Decimal) return String(value);
  if (Array.isArray(value)) return `[${value.map(jsonKey).join(",")}]`;
  const members = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${jsonKey((value as ExactObject)[key] as ExactValue)}`);
  return `{${members.join(",")}}`;
}
