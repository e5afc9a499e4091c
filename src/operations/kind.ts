import type { Condition, Operation } from "./operation.js";
import type { Path } from "./path.js";

/** Never changes its argument, and may share parts with it. */
export type Transform = (value: unknown) => unknown;

/** What an operation needs of the program that runs it. */
export interface Context {
  /** The test of a value against a condition. */
  test(condition: Condition): (value: unknown) => boolean;
  compile(operations: readonly Operation[]): Transform;
}

/**
 * What one kind of operation does to a value at its scope, which `scopeOf` gives. What it does to a schema is in
 * `compat/upgrade/effects/`.
 */
export interface Kind<Op extends Operation = Operation> {
  compile(operation: Op, context: Context): Transform;
  /** The operations that lead back. They need not notice a value that has no way back: the downgrader does. */
  invert(operation: Op, invertAll: (operations: readonly Operation[]) => Operation[]): Operation[];
  /** Where the value at a path from the scope is afterwards, for a kind that moves values. */
  follow?(operation: Op, path: Path, followAll: (operations: readonly Operation[], path: Path) => Path): Path;
}
