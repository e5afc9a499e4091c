import { InputError } from "../json/input-error.js";
import { formatPointer, type Segment } from "../json/pointer.js";
import { hasPlainPrototype, type JsonObject, type JsonValue, setOwn } from "../json/value.js";

const MAX_DEPTH = 1000;

/** A value that JSON cannot hold without changing it. */
export class NotJsonError extends InputError {
  override name = "NotJsonError";

  constructor(
    /** A JSON Pointer to the value. */
    readonly path: string,
    readonly reason: string,
  ) {
    super(path === "" ? reason : `${path}: ${reason}`);
  }
}

/** Where a walk over a value stands: the containers that it is inside, and the step taken in each. */
export class ValuePath {
  private readonly containers: object[] = [];
  private readonly steps: Segment[] = [];

  /** Refuses anything but an array or a plain object. */
  enter(container: object): void {
    if (!Array.isArray(container) && !hasPlainPrototype(container)) {
      throw this.refuse(
        `An instance of ${Object.getPrototypeOf(container).constructor?.name || "a class"} is not JSON.`,
      );
    }
    if (this.containers.includes(container)) throw this.refuse("A value that contains itself is not JSON.");
    if (this.containers.length === MAX_DEPTH) throw new NotJsonError("", `Nesting is deeper than ${MAX_DEPTH} levels.`);
    this.containers.push(container);
  }

  step(segment: Segment): void {
    this.steps[this.containers.length - 1] = segment;
  }

  leave(): void {
    this.containers.pop();
  }

  scalar(value: unknown): string | number | boolean | null {
    if (typeof value === "string") {
      if (value.isWellFormed()) return value;
      throw this.refuse("A string with a lone surrogate is not Unicode text.");
    }
    if (value === null || typeof value === "boolean" || Number.isFinite(value)) return value as number | boolean | null;
    throw this.refuse(`${value === undefined || typeof value === "number" ? value : `A ${typeof value}`} is not JSON.`);
  }

  private refuse(reason: string): NotJsonError {
    return new NotJsonError(formatPointer(this.steps.slice(0, this.containers.length)), reason);
  }
}

/**
 * A deeply frozen copy, for which each property is read once. What is checked after this is what is used
 * after this, whatever getters, proxies or other holders of the original do. As at the boundary, a member
 * that is `undefined` is absent. Throws `NotJsonError`.
 */
export function snapshot<T>(value: T): T {
  return copy(value, new ValuePath()) as T;
}

function copy(value: unknown, path: ValuePath): JsonValue {
  if (typeof value !== "object" || value === null) return path.scalar(value);
  path.enter(value);
  let result: JsonValue[] | JsonObject;
  if (Array.isArray(value)) {
    result = [];
    for (let index = 0, length = value.length; index < length; index++) {
      path.step(index);
      result.push(copy(value[index], path));
    }
  } else {
    result = {};
    for (const key of Object.keys(value)) {
      const member = (value as JsonObject)[key];
      if (member === undefined) continue;
      path.step(key);
      path.scalar(key);
      setOwn(result, key, copy(member, path));
    }
  }
  path.leave();
  return Object.freeze(result) as JsonValue;
}
