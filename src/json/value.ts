import { Decimal } from "./decimal.js";

export type JsonValue = null | boolean | number | string | JsonValue[] | JsonObject;
export type JsonObject = { [key: string]: JsonValue };

/** JSON as a schema file spells it: a number that a double would change is held as a `Decimal`. */
export type ExactValue = null | boolean | number | Decimal | string | ExactValue[] | ExactObject;
export type ExactObject = { [key: string]: ExactValue };

export function isJsonObject(value: JsonValue | undefined): value is JsonObject;
export function isJsonObject(value: ExactValue | undefined): value is ExactObject;
export function isJsonObject(value: unknown): value is Record<string, unknown>;
export function isJsonObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Decimal);
}

export function isContainer(value: unknown): value is JsonObject | JsonValue[] {
  return typeof value === "object" && value !== null;
}

export function isJsonScalar(value: unknown): value is null | boolean | number | string {
  return typeof value === "string" || typeof value === "boolean" || value === null || Number.isFinite(value);
}

/** Made by a literal or by `JSON.parse`, in any realm, or without a prototype. */
export function hasPlainPrototype(object: object): boolean {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === Object.prototype || prototype === null) return true;
  return Object.getPrototypeOf(prototype) === null && Object.hasOwn(prototype, "isPrototypeOf");
}

/** A module's namespace has no prototype either, but it is never meant as a schema or a table. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  return (
    Object.getPrototypeOf(value) === Object.prototype || (hasPlainPrototype(value) && !(Symbol.toStringTag in value))
  );
}

/** Reads a key without falling through to `Object.prototype`. */
export function getOwn<T>(object: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Writes a key as `JSON.parse` would: plain assignment to `__proto__` would change the prototype instead. */
export function setOwn<T>(object: Record<string, T>, key: string, value: T): void {
  if (key === "__proto__") {
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    object[key] = value;
  }
}

/** The length of a string as JSON Schema counts it. */
export function codePointLength(text: string): number {
  let length = 0;
  for (let index = 0; index < text.length; length++) index += (text.codePointAt(index) as number) > 0xffff ? 2 : 1;
  return length;
}

/** Whether every number in the value survives as a double, so that it can be handed out as plain JSON. */
export function isPlain(value: ExactValue): value is JsonValue {
  if (typeof value !== "object" || value === null) return true;
  return !(value instanceof Decimal) && Object.values(value).every(isPlain);
}

/** Several times faster than `structuredClone`. Like `JSON.stringify`, it leaves out members that are `undefined`. */
export function copyOf<T extends JsonValue | undefined>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as T;
  const copy = { ...(value as Record<string, JsonValue | undefined>) };
  for (const name of Object.keys(copy)) {
    const member = copy[name];
    if (member === undefined) delete copy[name];
    else if (typeof member === "object") copy[name] = copyOf(member);
  }
  return copy as T;
}
