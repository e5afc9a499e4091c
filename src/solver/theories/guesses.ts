// Values that are like a given one, and so are likely to meet the same goal.
import { type ExactValue, isJsonObject } from "../../json/value.js";

type Leaf = string | number;

const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const ALPHABETS = ["0123456789", LETTERS, LETTERS.toUpperCase()];

/** Copies of a value with one string or number in it changed according to `serial`. */
export function renumbered(value: ExactValue, serial: number): Generator<ExactValue> {
  const digits = String(serial);
  const letters = digits.replace(/\d/g, (digit) => LETTERS[Number(digit)] as string);
  return varied(value, (leaf) =>
    typeof leaf === "number"
      ? [leaf + serial, leaf * (serial + 1)].filter(Number.isFinite)
      : [digits, letters].flatMap((mark) => [leaf + mark, leaf.slice(0, -mark.length) + mark]),
  );
}

/** Copies of a value with one digit or letter of a string replaced by another, the last first. */
export function neighbours(value: ExactValue): Generator<ExactValue> {
  return varied(value, function* (leaf) {
    if (typeof leaf === "number") return;
    for (let index = leaf.length - 1; index >= 0; index--) {
      const alphabet = ALPHABETS.find((each) => each.includes(leaf[index] as string)) ?? "";
      for (const other of alphabet) yield leaf.slice(0, index) + other + leaf.slice(index + 1);
    }
  });
}

function* varied(value: ExactValue, vary: (leaf: Leaf) => Iterable<Leaf>): Generator<ExactValue> {
  if (typeof value === "number" || typeof value === "string") {
    yield* vary(value);
  } else if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) for (const other of varied(item, vary)) yield value.with(index, other);
  } else if (isJsonObject(value)) {
    for (const [name, member] of Object.entries(value)) {
      for (const other of varied(member, vary)) yield { ...value, [name]: other };
    }
  }
}
