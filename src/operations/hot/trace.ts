import { valueAt } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import type { Transform } from "../kind.js";
import { endsOf } from "../kinds/move.js";
import type { Operation } from "../operation.js";
import { ANY, type Path, pathOf } from "../path.js";
import { isRefusal } from "../refusal.js";
import { copiesOf, type Members } from "../rewrite.js";
import { relativeTo, scopeOf } from "../scope.js";
import { literalOf, memberCode, type Source } from "./by-shape.js";

/** A member whose value is not known until the code runs. */
interface Slot {
  readonly code: string;
  /** Those that work within it. */
  readonly operations: Operation[];
}

/** Whether the operation looks only at an object's keys, or else works within one member. */
export function isTraceable(operation: Operation): boolean {
  const [first] = scopeOf(operation);
  return first === undefined ? looksAtKeysOnly(operation) : first !== ANY;
}

function looksAtKeysOnly(operation: Operation): boolean {
  if (operation.op !== "move") return operation.op === "add" || operation.op === "remove";
  const { from, to } = endsOf(operation);
  return from.length > 0 && to.length > 0;
}

/**
 * One literal for what several operations make of an object with these keys. It is found by running the operations
 * themselves on an object that has a symbol for each member, so it cannot differ from what they do.
 */
export function trace(
  operations: readonly Operation[],
  keys: readonly string[],
  compile: (operations: readonly Operation[]) => Transform,
): Source | undefined {
  const slots = new Map<unknown, Slot>();
  const functions: unknown[] = [];
  const slotFor = (code: string): symbol => {
    const symbol = Symbol(`m${slots.size}`);
    slots.set(symbol, { code, operations: [] });
    return symbol;
  };
  const call = (callee: unknown, argument = ""): string => `f${functions.push(callee) - 1}(${argument})`;
  let object: unknown = Object.fromEntries(keys.map((key) => [key, slotFor(memberCode(key))]));
  const slotDepth = (path: Path): number =>
    path.findIndex((_, depth) => slots.has(valueAt(object, path.slice(0, depth + 1)))) + 1;

  for (const operation of operations) {
    const scope = scopeOf(operation);
    const depth = slotDepth(scope);
    if (depth > 0) {
      slots.get(valueAt(object, scope.slice(0, depth)))?.operations.push(relativeTo(operation, depth));
      continue;
    }
    const named = scope.includes(ANY) ? scope.slice(0, scope.indexOf(ANY)) : scope;
    if (valueAt(object, named) === undefined) continue;
    const reachesIn =
      operation.op === "move" && [operation.from, operation.to].some((end) => slotDepth(pathOf(end).slice(0, -1)) > 0);
    if (named !== scope || reachesIn || !looksAtKeysOnly(operation)) return undefined;
    const value = operation.op === "add" && slotFor(call(copiesOf(operation.value)));
    try {
      object = compile([value ? ({ ...operation, value } as never) : operation])(object);
    } catch (thrown) {
      if (isRefusal(thrown)) return undefined;
      throw thrown;
    }
  }

  // A member that is dropped is worked out too, since an operation within it may refuse.
  const statements = [...slots].map(
    ([symbol, slot]) =>
      `const ${(symbol as symbol).description} = ${slot.operations.length > 0 ? call(compile(slot.operations), slot.code) : slot.code};`,
  );
  const codeOf = (part: unknown): string =>
    isJsonObject(part) ? literalOf(part as Members, codeOf) : String((part as symbol).description);
  return { body: `${statements.join("")} return ${codeOf(object)}`, functions };
}
