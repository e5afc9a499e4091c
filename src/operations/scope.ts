import { formatPointer } from "../json/pointer.js";
import type { Move, Operation } from "./operation.js";
import { type Path, pathOf, sharedLength } from "./path.js";

/** Where an operation takes its value from, and where it leaves it. */
export function pointersOf(operation: Operation): [from: string, to: string] {
  return operation.op === "move" ? [operation.from, operation.to] : [operation.path, operation.path];
}

/** The path of the innermost values outside which an operation changes nothing. */
export function scopeOf(operation: Operation): Path {
  if (operation.op === "move") return endsOf(operation).scope;
  const path = pathOf(operation.path);
  return ["add", "omit", "remove"].includes(operation.op) ? path.slice(0, -1) : path;
}

/** The name of the member that an `add`, an `omit` or a `remove` is about. */
export const memberOf = ({ path }: { path: string }): string => pathOf(path).at(-1) as string;

/** A move, as seen from the innermost value that holds both of its ends. */
export interface Ends {
  readonly scope: Path;
  /** Empty where the value moves into an object that takes its place. */
  readonly from: Path;
  /** Empty where the value takes the place of the object that held it. */
  readonly to: Path;
  /** Whether the object at this path from the scope stays when it is emptied. */
  isKept(path: Path): boolean;
}

export function endsOf({ from, to, keep = [] }: Move): Ends {
  const [source, target] = [pathOf(from), pathOf(to)];
  const scope = source.slice(0, sharedLength(source, target));
  const isKept = (path: Path): boolean => keep.includes(formatPointer([...scope, ...path]));
  return { scope, from: source.slice(scope.length), to: target.slice(scope.length), isKept };
}

/** The operation, for the value that so many segments of its scope lead to. */
export function relativeTo(operation: Operation, depth: number): Operation {
  const rest = (pointer: string): string => formatPointer(pathOf(pointer).slice(depth));
  if (operation.op !== "move") return { ...operation, path: rest(operation.path) };
  const { from, to, keep = [] } = operation;
  const within = keep.filter((pointer) => sharedLength(pathOf(pointer), pathOf(from)) >= depth);
  return { ...operation, from: rest(from), to: rest(to), keep: within.map(rest) };
}
