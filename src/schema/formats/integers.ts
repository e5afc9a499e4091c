import { Decimal, type Numeric } from "../../json/decimal.js";

function range(bits: bigint, isSigned: boolean): readonly [Numeric, Numeric] {
  const least = isSigned ? -(2n ** (bits - 1n)) : 0n;
  return [new Decimal(least).simplify(), new Decimal(least + 2n ** bits - 1n).simplify()];
}

/** The integer formats of OpenAPI's registry, each with its least and greatest value. */
export const INTEGER_FORMATS: ReadonlyMap<string, readonly [min: Numeric, max: Numeric]> = new Map(
  [8n, 16n, 32n, 64n].flatMap((bits) => [
    [`int${bits}`, range(bits, true)],
    [`uint${bits}`, range(bits, false)],
  ]),
);
