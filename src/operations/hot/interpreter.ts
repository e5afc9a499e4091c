import { isContainer } from "../../json/value.js";
import { at } from "../at.js";
import { Interpreter } from "../interpreter.js";
import type { Context, Transform } from "../kind.js";
import { allOperations, type Operation } from "../operation.js";
import { ANY } from "../path.js";
import { relativeTo, scopeOf } from "../scope.js";
import { generated, looksAtKeysOnly, Trace } from "./trace.js";

/** One in so many values of an unknown shape gets code of its own, so the common shapes come first. */
const SAMPLING = 64;
const MOST_SHAPES = 8;

/** Whether an operation copies a container, and so has something to gain. */
const copies = (operation: Operation): boolean =>
  scopeOf(operation).length > 0 || looksAtKeysOnly(operation) || operation.op === "omit";

/**
 * Gives the same results and refusals, with code generated for each shape that comes often: an object literal is many
 * times as fast as a copy key by key for each operation.
 */
export class HotInterpreter extends Interpreter {
  override upgrader(operations: readonly Operation[], test: Context["test"]): Transform {
    const plain = super.upgrader(operations, test);
    if (!operations.some(copies) || allOperations(operations).some(({ op }) => op === "call")) return plain;
    const hot = learning(operations, (some) => (some === operations ? plain : super.upgrader(some, test)), MOST_SHAPES);
    return (value) => {
      try {
        return hot(value);
      } catch {
        // Which refusal comes first, and at what place, is for the operations to say one by one. They also do the
        // work where generated code is forbidden.
        return plain(value);
      }
    };
  }
}

/** Runs the operations one by one, until it has a sample to generate code for. */
function learning(operations: readonly Operation[], compile: Context["compile"], shapesLeft: number): Transform {
  let run = compile(operations);
  let uses = 0;
  if (shapesLeft === 0) return run;
  return (value) => {
    const result = run(value);
    if (isContainer(value) && ++uses === SAMPLING) run = specialized(operations, value);
    return result;
  };

  function specialized(list: readonly Operation[], sample: unknown): Transform {
    if (!list.some(copies)) return compile(list);
    if (!isContainer(sample)) return learning(list, compile, shapesLeft - 1);
    const [count, first] = forEachChild(list, sample) ?? traced(list, sample) ?? [1, compile(list.slice(0, 1))];
    if (count === list.length) return first;
    const rest = specialized(list.slice(count), first(sample));
    return (value) => rest(first(value));
  }

  /** How many of the first operations start with `*`, and one loop for them all. */
  function forEachChild(list: readonly Operation[], sample: object): [number, Transform] | undefined {
    const inner = leading(list, (each) => scopeOf(each)[0] === ANY).map((each) => relativeTo(each, 1));
    if (inner.length === 0) return undefined;
    const child = specialized(inner, Object.values(sample)[0]);
    // The engine inlines the function for an item only into a loop that calls no other.
    const loop = "return Array.isArray(value) ? value.map((item) => child(item)) : otherwise(value);";
    return [inner.length, generated(loop, { child, otherwise: at([ANY], child) })];
  }

  /** How many of the first operations one literal stands for, and its code. */
  function traced(list: readonly Operation[], sample: object): [number, Transform] | undefined {
    const trace = new Trace(sample, compile);
    const taken = leading(list, (each) => trace.add(each));
    if (taken.length === 0) return undefined;
    return [taken.length, trace.generate(learning(taken, compile, shapesLeft - 1), specialized)];
  }
}

function leading<T>(items: readonly T[], holds: (item: T) => boolean): readonly T[] {
  const end = items.findIndex((item) => !holds(item));
  return end < 0 ? items : items.slice(0, end);
}
