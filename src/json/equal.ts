import { Decimal } from "./decimal.js";
import { type ExactObject, type ExactValue, getOwn } from "./value.js";

/** Equality as JSON Schema defines it: key order does not count, and `0` equals `-0`. An `undefined` member is absent. */
export function jsonEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    return Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, i) => jsonEqual(item, b[i]));
  }
  if (a instanceof Decimal || b instanceof Decimal)
    return a instanceof Decimal && b instanceof Decimal && `${a}` === `${b}`;
  const [ours, theirs] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  return (
    Object.keys(ours).every((key) => jsonEqual(ours[key], getOwn(theirs, key))) &&
    Object.keys(theirs).every((key) => theirs[key] === undefined || Object.hasOwn(ours, key))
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
