import { appendPointer, type Segment } from "../json/pointer.js";

/** Marks by a shared symbol, since a migration and the tool that runs it may each load a copy of this package. */
const REFUSAL = Symbol.for("schemaferry.refusal");

export interface Refusal extends Error {
  /** A JSON Pointer into the value that was refused. */
  path: string;
}

/** Ends an upgrader or a downgrader that cannot carry this value over. The caller gets the code `refused`. */
export function refuse(reason: string, path = ""): never {
  throw Object.assign(new Error(reason), { name: "Refusal", path, [REFUSAL]: true });
}

export function isRefusal(thrown: unknown): thrown is Refusal {
  return typeof thrown === "object" && thrown !== null && REFUSAL in thrown;
}

/** What was thrown for a member or an item, with a refusal's path starting at the container. */
export function thrownAt(segment: Segment, thrown: unknown): unknown {
  if (isRefusal(thrown)) thrown.path = appendPointer("", segment) + thrown.path;
  return thrown;
}
