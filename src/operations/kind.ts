import type { Condition, Operation } from "./operation.js";
import type { Path } from "./path.js";

/** Never changes its argument, and may share parts with it. */
export type Transform = (value: unknown) => unknown;

/** Where the value at a path is afterwards. */
export type Follower = (path: Path) => Path;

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
  /** For a kind that moves values. The paths start at the scope. */
  follower?(operation: Op, followerOf: (operations: readonly Operation[]) => Follower): Follower;
}
