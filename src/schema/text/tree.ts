import { Decimal, type Numeric } from "../../json/decimal.js";
import { jsonEqual } from "../../json/equal.js";
import { childAt, parsePointer } from "../../json/pointer.js";
import { type ExactObject, type ExactValue, setOwn } from "../../json/value.js";
import type { Position } from "../document.js";
import { SchemaError } from "../error.js";
import { MAX_DIGITS, MAX_NESTING } from "./limits.js";

export const START: Position = { line: 1, column: 1 };

export interface Member {
  key: string;
  value: ExactValue;
  /** Of the key or, in an array, of the item. */
  position: Position;
}

/** Builds a file's value from the leaves up, whatever its syntax, and remembers where each member stood. */
export class Tree {
  value: ExactValue = null;
  readonly #members = new Map<unknown, Map<string, Member>>();

  constructor(private readonly file: string) {}

  error({ line, column }: Position, reason: string): SchemaError {
    return new SchemaError({ file: this.file, pointer: "", line, column }, reason);
  }

  tooDeep(position: Position): SchemaError {
    return this.error(position, `objects and arrays nest more than ${MAX_NESTING} deep`);
  }

  number(spelling: string, position: Position): Numeric {
    if (/^-?\d{1,15}$/.test(spelling)) return Number(spelling);
    const exact = spelling.length <= MAX_DIGITS ? Decimal.parse(spelling) : undefined;
    if (exact && Math.abs(exact.exponent) <= MAX_DIGITS) return exact.simplify();
    throw this.error(position, `a number may have at most ${MAX_DIGITS} digits and an exponent of ±${MAX_DIGITS}`);
  }

  array(items: readonly Member[]): ExactValue[] {
    const array = items.map(({ value }) => value);
    this.#members.set(array, new Map(items.map((item) => [item.key, item])));
    return array;
  }

  /** `inherited` members fill in the keys that are still free; the first for a key wins. */
  object(own: readonly Member[], inherited: readonly Member[] = []): ExactObject {
    const members = new Map<string, Member>();
    for (const member of own) {
      const first = members.get(member.key);
      if (!first) members.set(member.key, member);
      // Published schemas do repeat a key with the same value, which leaves nothing to choose between.
      else if (!jsonEqual(first.value, member.value)) {
        const { line, column } = first.position;
        const reason = `duplicate key ${JSON.stringify(member.key)}, which has another value at ${line}:${column}`;
        throw this.error(member.position, reason);
      }
    }
    for (const member of inherited) if (!members.has(member.key)) members.set(member.key, member);

    const object: ExactObject = {};
    for (const { key, value } of members.values()) setOwn(object, key, value);
    this.#members.set(object, members);
    return object;
  }

  membersOf(object: ExactObject): Member[] {
    return [...(this.#members.get(object)?.values() ?? [])];
  }

  locate(pointer: string): Position {
    let value: unknown = this.value;
    let position = START;
    for (const segment of parsePointer(pointer) ?? []) {
      position = this.#members.get(value)?.get(segment)?.position ?? position;
      value = childAt(value, segment);
    }
    return { line: position.line, column: position.column };
  }
}
