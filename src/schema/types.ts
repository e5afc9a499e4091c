import { Decimal, isMultipleOf } from "../json/decimal.js";
import type { ExactValue } from "../json/value.js";

/** A set of JSON types, one bit each. Numbers take two bits, so that `integer` is a set like any other. */
export type TypeSet = number;

export const NO_TYPE: TypeSet = 0;
export const NULL: TypeSet = 1;
export const BOOLEAN: TypeSet = 2;
export const INTEGER: TypeSet = 4;
/** The numbers that are not integers. */
export const FRACTION: TypeSet = 8;
export const NUMBER: TypeSet = INTEGER | FRACTION;
export const STRING: TypeSet = 16;
export const ARRAY: TypeSet = 32;
export const OBJECT: TypeSet = 64;
export const ANY_TYPE: TypeSet = 127;

export const TYPE_BY_NAME: ReadonlyMap<string, TypeSet> = new Map([
  ["string", STRING],
  ["number", NUMBER],
  ["integer", INTEGER],
  ["boolean", BOOLEAN],
  ["object", OBJECT],
  ["array", ARRAY],
  ["null", NULL],
]);

/** The shortest `type` list for a set. */
export function typeNames(types: TypeSet): string[] {
  const names: string[] = [];
  let left = types;
  for (const [name, bits] of TYPE_BY_NAME) {
    if ((left & bits) !== bits) continue;
    names.push(name);
    left &= ~bits;
  }
  return names;
}

/** The one bit that a value belongs to. */
export function typeOf(value: ExactValue): TypeSet {
  if (typeof value === "string") return STRING;
  if (typeof value === "boolean") return BOOLEAN;
  if (value === null) return NULL;
  if (typeof value === "number" || value instanceof Decimal) return isMultipleOf(value, 1) ? INTEGER : FRACTION;
  return Array.isArray(value) ? ARRAY : OBJECT;
}
