import { Decimal, isNumeric, type Numeric } from "../../../json/decimal.js";
import type { ExactValue } from "../../../json/value.js";
import { fractionOf, scaled } from "../../../operations/kinds/scale.js";
import type { Scale } from "../../../operations/operation.js";
import { revise } from "../../../schema/node.js";
import { FRACTION, INTEGER, NUMBER } from "../../../schema/types.js";
import { type Effect, effect, hazard } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { ANYTHING, and, not, notOfType, or, schema } from "../preimage/logic.js";
import type { Workshop } from "../preimage/workshop.js";

/** A bound whose decimals do not end is cut after so many, which leaves no double between it and the true one. */
const PLACES = 60;

export function scale(operation: Scale, workshop: Workshop): Effect {
  const { by, per = 1 } = operation;
  const quotient = (value: Numeric): [bigint, bigint] => {
    const { digits, exponent } = Decimal.from(value);
    const divisor = Decimal.from(per);
    return lowestTerms(...fractionOf(new Decimal(digits * divisor.digits, exponent + divisor.exponent), by));
  };
  const bound = (value: Numeric | undefined): Numeric | undefined => {
    if (value === undefined) return undefined;
    const [top, bottom] = quotient(value);
    const places = PLACES + String(bottom).length;
    return scaled(value, per, by) ?? new Decimal((top * 10n ** BigInt(places)) / bottom, -places);
  };
  // The multiples of a third that are decimals are the whole numbers.
  const step = (value: Numeric): Numeric => {
    const [top, bottom] = quotient(value);
    return scaled(new Decimal(top), 1, new Decimal(bottom / withoutTens(bottom))) as Numeric;
  };

  const preimage = byKeywords(workshop, (own) => {
    const numbers = own.types & NUMBER;
    if (numbers === 0) return undefined;
    const whole = schema({ multipleOf: step(1) });
    const kind = numbers === INTEGER ? whole : numbers === FRACTION ? or(notOfType(NUMBER), not(whole)) : ANYTHING;
    const node = revise(own, {
      types: own.types | NUMBER,
      values: own.values?.flatMap<ExactValue>((value) => (isNumeric(value) ? (scaled(value, per, by) ?? []) : [value])),
      minimum: bound(own.minimum),
      exclusiveMinimum: bound(own.exclusiveMinimum),
      maximum: bound(own.maximum),
      exclusiveMaximum: bound(own.exclusiveMaximum),
      multipleOf: own.multipleOf === undefined ? undefined : step(own.multipleOf),
    });
    return and(node, kind);
  });

  // Dividing by three ends only for some numbers, of which a schema can state those with few decimals.
  const endless = withoutTens(lowestTerms(...fractionOf(by, per))[1]);
  const passing = { must: schema({ multipleOf: new Decimal(endless, -6).simplify() }), may: ANYTHING };
  return endless === 1n ? effect(preimage) : effect(preimage, hazard("refusal", operation, passing));
}

function lowestTerms(top: bigint, bottom: bigint): [bigint, bigint] {
  let [divisor, rest] = [bottom, top < 0n ? -top : top];
  while (rest !== 0n) [divisor, rest] = [rest, divisor % rest];
  return [top / divisor, bottom / divisor];
}

/** The number without its factors of two and five. */
function withoutTens(number: bigint): bigint {
  let rest = number;
  for (const prime of [2n, 5n]) while (rest % prime === 0n) rest /= prime;
  return rest;
}
