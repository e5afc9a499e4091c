// A schema built in code can hold what JSON cannot. Most of that has no keyword in it, and would accept anything.
import { Decimal } from "../json/decimal.js";
import type { Segment } from "../json/pointer.js";
import { isJsonScalar, isPlainObject } from "../json/value.js";
import { SchemaError } from "./error.js";
import { MAX_VALUE_DEPTH } from "./limits.js";
import { isModel } from "./model.js";
import { locationOf, type Place } from "./node.js";

/** The error for a value that stands where a schema, or an object of schemas, has to. */
export function notPlain(value: unknown, expected: string, place: Place, ...within: Segment[]): SchemaError {
  const isData = typeof value !== "function" && (typeof value !== "object" || value === null || Array.isArray(value));
  const reason = isData || value instanceof Decimal ? expected : `${expected}, but ${described(value)}`;
  return new SchemaError(locationOf(place, ...within), reason);
}

/** TypeBox runs a refinement only in its own validators, and its schemas do not lead to those. */
export function refinementNotRun(place: Place): SchemaError {
  const remedy = "State it with keywords, or pass JSON.parse(JSON.stringify(schema)) and check it yourself";
  return new SchemaError(
    locationOf(place),
    `this TypeBox schema has a refinement, which only TypeBox can run. ${remedy}`,
  );
}

/**
 * Refuses the value of a keyword unless it is JSON throughout. An annotation may also hold what `JSON.stringify` writes
 * in a way of its own, such as a date or `undefined`, since nothing is tested against it.
 */
export function requireJson(value: unknown, place: Place, keyword: string, isAnnotation: boolean): void {
  if (isJsonScalar(value) || (Array.isArray(value) && value.findIndex((item) => !isJsonScalar(item)) < 0)) return;
  const path: Segment[] = [keyword];
  const visit = (part: unknown): void => {
    if (isJsonScalar(part)) return;
    if (path.length > MAX_VALUE_DEPTH) {
      const reason = `objects and arrays nest more than ${MAX_VALUE_DEPTH} deep in "${keyword}"`;
      throw new SchemaError(locationOf(place, keyword), reason);
    }
    if (Array.isArray(part) || (isPlainObject(part) && !isModel(part))) {
      for (const key of Array.isArray(part) ? part.keys() : Object.keys(part)) {
        path.push(key);
        visit((part as Record<Segment, unknown>)[key]);
        path.pop();
      }
    } else if (!(part instanceof Decimal || (isAnnotation && isInert(part)))) {
      throw new SchemaError(locationOf(place, ...path), `"${keyword}" must be a JSON value, but ${described(part)}`);
    }
  };
  visit(value);
}

function isInert(value: unknown): boolean {
  return value instanceof Date || (typeof value !== "object" && typeof value !== "function");
}

function described(value: unknown): string {
  if (isModel(value)) {
    const { vendor } = value["~standard"];
    return `this is a ${vendor} model, which is read only as a whole schema. Build all of the schema with ${vendor}, as z.object(shape) does for a shape`;
  }
  if (typeof value !== "object")
    return `this is ${typeof value === "number" || value === undefined ? value : `a ${typeof value}`}`;
  if (value?.constructor === undefined) return "this is a module; pass its default export";
  return `this is an instance of ${value.constructor.name || "a class"}`;
}
