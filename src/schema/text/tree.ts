import { remembered } from "../../collections/once.js";
import { countUpTo } from "../../collections/sorted.js";
import { Decimal, type Numeric } from "../../json/decimal.js";
import { jsonEqual } from "../../json/equal.js";
import { parsePointer } from "../../json/pointer.js";
import { type ExactObject, type ExactValue, setOwn } from "../../json/value.js";
import { SchemaError } from "../error.js";
import type { TextPosition } from "../location.js";
import { MAX_DIGITS, MAX_NESTING } from "./limits.js";

/** A member of an object, or an item of an array, whose key is then its index. */
export interface Member {
  readonly key: string;
  readonly value: ExactValue;
  /** Of the key, or of the item. */
  readonly offset: number;
  /** Set where its value was taken from another tree: that tree, and the offset of its key there. */
  readonly origin?: readonly [LocatedTree, number];
}

/** Builds a file's value from the leaves up, whatever its syntax. */
export class Tree {
  #positionAt: ((offset: number) => TextPosition) | undefined;

  constructor(
    readonly text: string,
    private readonly file: string,
  ) {}

  error(offset: number, reason: string): SchemaError {
    return new SchemaError({ file: this.file, pointer: "", ...this.position(offset) }, reason);
  }

  tooDeep(offset: number): SchemaError {
    return this.error(offset, `objects and arrays nest more than ${MAX_NESTING} deep`);
  }

  number(spelling: string, offset: number): Numeric {
    if (/^-?\d{1,15}$/.test(spelling)) return Number(spelling);
    const exact = spelling.length <= MAX_DIGITS ? Decimal.parse(spelling) : undefined;
    if (exact && Math.abs(exact.exponent) <= MAX_DIGITS) return exact.simplify();
    throw this.error(offset, `a number may have at most ${MAX_DIGITS} digits and an exponent of ±${MAX_DIGITS}`);
  }

  array(items: readonly Member[]): ExactValue[] {
    return items.map(({ value }) => value);
  }

  /** `inherited` members fill in the keys that are still free; the first for a key wins. */
  object(own: readonly Member[], inherited: readonly Member[] = []): ExactObject {
    const object: ExactObject = {};
    for (const { key, value, offset } of own) {
      if (!Object.hasOwn(object, key)) setOwn(object, key, value);
      // Published schemas do repeat a key with the same value, which leaves nothing to choose between.
      else if (!jsonEqual(object[key], value)) {
        const { line, column } = this.position(own.find((first) => first.key === key)?.offset as number);
        throw this.error(offset, `duplicate key ${JSON.stringify(key)}, which has another value at ${line}:${column}`);
      }
    }
    for (const { key, value } of inherited) if (!Object.hasOwn(object, key)) setOwn(object, key, value);
    return object;
  }

  position(offset: number): TextPosition {
    this.#positionAt ??= positionsIn(this.text);
    return this.#positionAt(offset);
  }
}

/** Also remembers where each member stood. YAML needs that, since an alias or a merge puts a value in further places. */
export class LocatedTree extends Tree {
  value: ExactValue = null;
  /** The members of block mappings that another version of the file may reuse, by offset. */
  readonly blockMembers = new Map<number, Member & { readonly depth: number }>();
  readonly #members = new Map<unknown, readonly Member[]>();
  readonly #byKey = new Map<unknown, Map<string, Member>>();

  override array(items: readonly Member[]): ExactValue[] {
    const array = super.array(items);
    this.#members.set(array, items);
    return array;
  }

  override object(own: readonly Member[], inherited: readonly Member[] = []): ExactObject {
    const object = super.object(own, inherited);
    this.#members.set(object, inherited.length > 0 ? [...own, ...inherited] : own);
    return object;
  }

  membersOf(container: unknown): readonly Member[] {
    return this.#members.get(container) ?? [];
  }

  locate(pointer: string): TextPosition {
    return this.position(this.#offsetOf(parsePointer(pointer) ?? [], this.value, 0));
  }

  /** Of what `segments` lead to from a value whose key is at `offset`, or else of its nearest ancestor. */
  #offsetOf([segment, ...rest]: readonly string[], value: unknown, offset: number): number {
    const byKey = (): Map<string, Member> =>
      new Map(
        this.membersOf(value)
          .map((member) => [member.key, member] as const)
          .reverse(),
      );
    const member = segment === undefined ? undefined : remembered(this.#byKey, value, byKey).get(segment);
    if (member === undefined) return offset;
    const [tree, there] = member.origin ?? [this, member.offset];
    return tree.#offsetOf(rest, member.value, there) + member.offset - there;
  }
}

/** Turns offsets in a text into lines and columns. */
function positionsIn(text: string): (offset: number) => TextPosition {
  const lineStarts = [0];
  const lines = text.includes("\r") ? text.replace(/\r(?!\n)/g, "\n") : text;
  for (let end = lines.indexOf("\n"); end >= 0; end = lines.indexOf("\n", end + 1)) lineStarts.push(end + 1);
  return (offset) => {
    const line = countUpTo(lineStarts, offset);
    return { line, column: offset - (lineStarts[line - 1] as number) + 1 };
  };
}
