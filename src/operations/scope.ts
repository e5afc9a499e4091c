import { formatPointer } from "../json/pointer.js";
import { endsOf } from "./kinds/move.js";
import type { Operation } from "./operation.js";
import { type Path, pathOf, sharedLength } from "./path.js";

/** The path of the innermost values outside which an operation changes nothing. */
export function scopeOf(operation: Operation): Path {
  if (operation.op === "move") return endsOf(operation).scope;
  const path = pathOf(operation.path);
  return ["add", "omit", "remove"].includes(operation.op) ? path.slice(0, -1) : path;
}

/** The operation, for the value that so many segments of its scope lead to. */
export function relativeTo(operation: Operation, depth: number): Operation {
  const rest = (pointer: string): string => formatPointer(pathOf(pointer).slice(depth));
  if (operation.op !== "move") return { ...operation, path: rest(operation.path) };
  const { from, to, keep = [] } = operation;
  const within = keep.filter((pointer) => sharedLength(pathOf(pointer), pathOf(from)) >= depth);
  return { ...operation, from: rest(from), to: rest(to), keep: within.map(rest) };
}
