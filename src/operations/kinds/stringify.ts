import { Decimal, isNumeric, type Numeric } from "../../json/decimal.js";
import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Spell } from "../operation.js";
import { pathOf } from "../path.js";

export const stringify: Kind<Spell<"stringify">> = {
  compile: ({ path }, context) => at(pathOf(path), (value) => (isNumeric(value) ? spell(value) : value), context),
  // A reason says that the old version has strings here too, so they can stay.
  invert: ({ path, reason }) => (reason === undefined ? [{ op: "parse", path }] : []),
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
