import { jsonEqual } from "../json/equal.js";
import { childAt, formatPointer, parsePointer } from "../json/pointer.js";
import { isJsonObject } from "../json/value.js";
import { at } from "./at.js";
import type { Context, Follower, Kind, Transform } from "./kind.js";
import { KINDS, type Kinds } from "./kinds/index.js";
import type { Operation } from "./operation.js";
import { ANY, changeBelow, type Path } from "./path.js";
import { isRefusal, refuse } from "./refusal.js";
import { scopeOf } from "./scope.js";

/** Runs lists of operations that were checked. */
export class Interpreter {
  constructor(private readonly kinds: Kinds = KINDS) {}

  /** A refusal names its place in the value that the upgrader was handed. */
  upgrader(operations: readonly Operation[], test: Context["test"]): Transform {
    const context: Context = { test, compile: (inner) => this.upgrader(inner, test) };
    const steps = operations.map((each) => at(scopeOf(each), this.#kindOf(each).compile(each, context)));
    if (steps.length === 1) return steps[0] as Transform;
    return (start) => {
      let value = start;
      let done = 0;
      try {
        for (; done < steps.length; done++) value = (steps[done] as Transform)(value);
        return value;
      } catch (thrown) {
        throw this.#relocated(thrown, this.invert(operations.slice(0, done)));
      }
    };
  }

  /** Runs the operations backwards, and refuses a value unless upgrading the result gives it again. */
  downgrader(operations: readonly Operation[], test: Context["test"]): Transform {
    const [down, up] = [this.upgrader(this.invert(operations), test), this.upgrader(operations, test)];
    return (value) => {
      const result = down(value);
      let again: unknown;
      try {
        again = up(result);
      } catch (thrown) {
        throw this.#relocated(thrown, operations);
      }
      if (jsonEqual(value, again)) return result;
      return refuse("The earlier version has no way to say this.", formatPointer(difference(value, again)));
    };
  }

  readonly invert = (operations: readonly Operation[]): Operation[] =>
    operations.toReversed().flatMap((operation) => this.#kindOf(operation).invert(operation, this.invert));

  /** Tells where the value at a path is after the operations. `*` stands for a position that only a document can tell. */
  readonly follower = (operations: readonly Operation[]): Follower => {
    const steps = operations.flatMap((each) => {
      const change = this.#kindOf(each).follower?.(each, this.follower);
      return change ? { scope: scopeOf(each), change } : [];
    });
    return (path) => steps.reduce((place, { scope, change }) => changeBelow(place, scope, change), path);
  };

  follow(operations: readonly Operation[], path: Path): Path {
    return this.follower(operations)(path);
  }

  /** The pointer of a value after the operations, or of its container where the position is not known. */
  followPointer(operations: readonly Operation[], pointer: string): string {
    const before = parsePointer(pointer);
    if (before === undefined) return pointer;
    const after = this.follow(operations, before);
    return formatPointer(after.includes(ANY) && !before.includes(ANY) ? after.slice(0, after.indexOf(ANY)) : after);
  }

  #relocated(thrown: unknown, operations: readonly Operation[]): unknown {
    if (isRefusal(thrown)) thrown.path = this.followPointer(operations, thrown.path);
    return thrown;
  }

  #kindOf({ op }: Operation): Kind {
    return this.kinds[op] as Kind;
  }
}

/** The first place at which two unequal values differ. */
export function difference(a: unknown, b: unknown): Path {
  if (!(Array.isArray(a) && Array.isArray(b)) && !(isJsonObject(a) && isJsonObject(b))) return [];
  const keys = [...Object.keys(a), ...Object.keys(b)];
  const key = keys.find((each) => !jsonEqual(childAt(a, each), childAt(b, each))) as string;
  return [key, ...difference(childAt(a, key), childAt(b, key))];
}
