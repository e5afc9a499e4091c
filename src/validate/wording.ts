import { Decimal } from "../json/decimal.js";
import { jsonKey } from "../json/equal.js";
import { excerpt } from "../json/excerpt.js";
import type { ExactValue } from "../json/value.js";
import { type TypeSet, typeNames } from "../schema/types.js";

const MOST_LISTED = 10;

/** A scalar as JSON spells it, cut short; a container by its kind. */
export function preview(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(excerpt(value));
  if (typeof value !== "object" || value === null || value instanceof Decimal) return excerpt(String(value));
  return Array.isArray(value) ? "An array" : "An object";
}

/** Messages never repeat the value at fault: they end up in logs, and artifacts can be private. */
export function mustBeOneOf(values: readonly ExactValue[]): string {
  if (values.length === 0) return "No value is allowed here.";
  const listed = values.slice(0, MOST_LISTED).map((value) => excerpt(jsonKey(value)));
  const more = values.length > MOST_LISTED ? `, or ${values.length - MOST_LISTED} more` : "";
  return `Must be ${values.length > 1 ? "one of " : ""}${listed.join(", ")}${more}.`;
}

const typeLists: string[] = [];

export function mustBeOfType(types: TypeSet, value: unknown): string {
  const found = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  typeLists[types] ??= typeNames(types).map(withArticle).join(" or ");
  return `Must be ${typeLists[types]}, not ${withArticle(found)}.`;
}

function withArticle(type: string): string {
  return type === "null" ? type : `${type === "array" || type === "integer" || type === "object" ? "an" : "a"} ${type}`;
}

/** `at least 1 item`, `at most 2 items`. */
export function amount(side: "least" | "most", count: number, one: string, many = `${one}s`): string {
  return `at ${side} ${count} ${count === 1 ? one : many}`;
}
