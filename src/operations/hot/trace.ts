import { jsonEqual } from "../../json/equal.js";
import { valueAt } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { at } from "../at.js";
import type { Transform } from "../kind.js";
import { copiesOf } from "../objects.js";
import type { OmitValue, Operation } from "../operation.js";
import { ANY, type Path, pathOf } from "../path.js";
import { endsOf, pointersOf, relativeTo, scopeOf } from "../scope.js";

/** Keys come from documents, so what is kept of them is bounded. */
const MOST_CHARACTERS = 2000;

let made = 0;

/** A function of `value`. Each has a name of its own, since the engine keeps one record of calls for one text. */
export function generated(body: string, constants: Record<string, unknown>): Transform {
  const source = `return function upgrade${made++}(value) {${body}}`;
  return new Function(...Object.keys(constants), source)(...Object.values(constants));
}

/** A value that is not known until the code runs. */
interface Slot {
  readonly variable: string;
  readonly sample: unknown;
  /** Those that work within it. */
  readonly operations: Operation[];
}

/** Whether the operation looks at nothing but the keys of objects. */
export function looksAtKeysOnly(operation: Operation): boolean {
  if (operation.op !== "move") return operation.op === "add" || operation.op === "remove";
  const { from, to } = endsOf(operation);
  return from.length > 0 && to.length > 0;
}

/**
 * Writes one literal for what several operations make of objects with the keys of a sample. It runs the operations
 * themselves, on an object that has a symbol for each member, so the literal cannot differ from what they do.
 */
export class Trace {
  readonly #slots = new Map<unknown, Slot>();
  readonly #statements = ["let n;"];
  readonly #constants: Record<string, unknown> = {};
  #result: unknown;

  constructor(
    sample: unknown,
    private readonly compile: (operations: readonly Operation[]) => Transform,
  ) {
    this.#result = this.#slot("value", sample);
  }

  /** Takes in one more operation, unless it looks at a value that the literal would have to hold. */
  add(operation: Operation): boolean {
    if (!this.#open([])) return false;
    const scope = scopeOf(operation);
    let value = this.#result;
    for (const [depth, key] of scope.entries()) {
      if (key === ANY) return false;
      value = valueAt(value, [key]);
      this.#slots.get(value)?.operations.push(relativeTo(operation, depth + 1));
      if (value === undefined || this.#slots.has(value)) return true;
    }
    if (operation.op === "omit") return this.#omit(operation);
    const owners = pointersOf(operation).map((pointer) => pathOf(pointer).slice(0, -1));
    if (!looksAtKeysOnly(operation) || !owners.every((owner) => this.#open(owner))) return false;
    const added =
      operation.op === "add" && this.#slot(`${this.#constant(copiesOf(operation.value))}()`, operation.value);
    this.#result = this.compile([added ? ({ ...operation, value: added } as never) : operation])(this.#result);
    return true;
  }

  /** `otherwise` gets the values of another shape, and `within` makes the functions for the members. */
  generate(otherwise: Transform, within: (operations: Operation[], sample: unknown) => Transform): Transform {
    // A member that is dropped is worked out too, since an operation within it may refuse.
    const calls = [...this.#slots.values()].flatMap(({ variable, operations, sample }) =>
      operations.length > 0 ? `${variable} = ${this.#constant(within(operations, sample))}(${variable});` : [],
    );
    const body = [...this.#statements, ...calls, `return ${this.#codeOf(this.#result)};`].join("\n");
    return generated(body, { ...this.#constants, otherwise, isJsonObject });
  }

  /** Whether the member is left out counts as part of the shape. */
  #omit({ path, value }: OmitValue): boolean {
    const member = valueAt(this.#result, pathOf(path));
    const slot = this.#slots.get(member);
    if (!slot || slot.operations.length > 0) return member === undefined;
    const isOmitted = (each: unknown): boolean => jsonEqual(each, value);
    this.#expect(`${this.#constant(isOmitted)}(${slot.variable}) === ${isOmitted(slot.sample)}`);
    return !isOmitted(slot.sample) || this.add({ op: "remove", path, reason: "" });
  }

  /** A value that fails the test has another shape. */
  #expect(test: string): void {
    this.#statements.push(`if (!(${test})) return otherwise(value);`);
  }

  /** Replaces each slot along a path by an object of slots, and has the code test that the keys are the sample's. */
  #open(path: Path, depth = 0): boolean {
    const place = path.slice(0, depth);
    const slot = this.#slots.get(valueAt(this.#result, place));
    if (slot) {
      const { variable, sample, operations } = slot;
      if (operations.length > 0 || !isJsonObject(sample)) return false;
      const keys = Object.keys(sample);
      // To the operations, a member that is `undefined` is absent.
      if (keys.join().length > MOST_CHARACTERS || Object.values(sample).includes(undefined)) return false;
      this.#expect(`isJsonObject(${variable})`);
      this.#statements.push(`n = 0; for (const key in ${variable})`);
      this.#expect(`key === ${this.#constant(keys)}[n++]`);
      this.#expect(`n === ${keys.length}`);
      const members = keys.map((key) => [key, this.#slot(`${variable}[${JSON.stringify(key)}]`, sample[key])]);
      this.#result = at(place, () => Object.fromEntries(members))(this.#result);
    }
    return depth === path.length || this.#open(path, depth + 1);
  }

  #slot(code: string, sample: unknown): symbol {
    const [symbol, variable] = [Symbol(), `m${this.#slots.size}`];
    this.#slots.set(symbol, { variable, sample, operations: [] });
    this.#statements.push(`let ${variable} = ${code};`);
    this.#expect(`${variable} !== undefined`);
    return symbol;
  }

  #constant(value: unknown): string {
    const name = `c${Object.keys(this.#constants).length}`;
    this.#constants[name] = value;
    return name;
  }

  #codeOf(part: unknown): string {
    if (!isJsonObject(part)) return (this.#slots.get(part) as Slot).variable;
    // As a plain key, `__proto__` would set the prototype.
    const keyOf = (key: string): string => (key === "__proto__" ? '["__proto__"]' : JSON.stringify(key));
    return `{${Object.entries(part).map(([key, member]) => `${keyOf(key)}: ${this.#codeOf(member)}`)}}`;
  }
}
