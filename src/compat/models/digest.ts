import { fingerprintOf } from "../fingerprint.js";
import { Closures, type FunctionReader } from "./closure.js";

/** Stands for what a part of a model does: its data, its functions' source, and all that those use from outside. */
export function behaviourOf(part: unknown, closures: Closures): string {
  const numbers = new Map<unknown, number>([[[part], 0]]);
  const spell = (value: unknown): string => {
    if (Object(value) !== value) return `${typeof value} ${String(value)}`;
    if (!numbers.has(value)) numbers.set(value, numbers.size);
    return `#${numbers.get(value)}`;
  };
  const lines: string[] = [];
  for (const value of numbers.keys()) lines.push(JSON.stringify(contentsOf(value as object, closures).map(spell)));
  return fingerprintOf(...lines);
}

/** Stands for a whole model that has no export. */
export function digestOfModel(model: unknown, read?: FunctionReader): string {
  const closures = new Closures(read);
  try {
    return behaviourOf(model, closures);
  } finally {
    closures.close();
  }
}

function contentsOf(value: object, closures: Closures): unknown[] {
  if (value instanceof RegExp || value instanceof URL) return [String(value)];
  if (value instanceof Date) return [value.getTime()];
  if (value instanceof Map || value instanceof Set) return [...value];
  if (typeof value === "function") {
    const members = "~standard" in value ? [Reflect.get(value, "json")] : Object.entries(value);
    return [...closures.contentsOf(value), ...members];
  }
  // All that Zod does follows from a definition, whose `shape` is a getter. Messages change no verdict.
  const definition = (value as { _zod?: { def?: object } })._zod?.def;
  if (definition) return Object.entries(definition).flatMap((entry) => (entry[0] === "error" ? [] : entry));
  const { constructor: maker } = value;
  const isInstance = typeof maker === "function" && maker !== Object && maker !== Array;
  const members = Object.entries(Object.getOwnPropertyDescriptors(value));
  return [isInstance && maker, ...members.flatMap(([key, member]) => [key, member.value ?? member.get])];
}
