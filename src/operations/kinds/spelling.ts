import { Decimal, isNumeric, type Numeric } from "../../json/decimal.js";
import type { Kind } from "../kind.js";
import type { Spell } from "../operation.js";
import { refuse } from "../refusal.js";

export const stringify: Kind<Spell<"stringify">> = {
  compile: () => (value) => (isNumeric(value) ? spell(value) : value),
  // A reason says that the old version has strings here too, so they can stay.
  invert: ({ path, reason }) => (reason === undefined ? [{ op: "parse", path }] : []),
};

export const parse: Kind<Spell<"parse">> = {
  compile: () => (value) =>
    typeof value === "string"
      ? (numberSpelt(value) ?? refuse("As a number, this string would not keep its spelling."))
      : value,
  invert: ({ path }) => [{ op: "stringify", path }],
};

/** A number in plain decimals, with no exponent. */
export function spell(value: Numeric): string {
  const short = String(value);
  if (!short.includes("e")) return short;
  const { digits, exponent } = Decimal.from(value);
  if (exponent >= 0) return `${digits}${"0".repeat(exponent)}`;
  const padded = String(digits < 0n ? -digits : digits).padStart(1 - exponent, "0");
  return `${digits < 0n ? "-" : ""}${padded.slice(0, exponent)}.${padded.slice(exponent)}`;
}

/** The number that `spell` turns into this very text. `007` and `1.0` have none. */
export function numberSpelt(text: string): number | undefined {
  const number = Number(text);
  return Number.isFinite(number) && spell(number) === text ? number : undefined;
}
