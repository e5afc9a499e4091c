import { Decimal } from "../../json/decimal.js";
import { scaled } from "../../operations/kinds/scale.js";
import type { SchemaNode } from "../../schema/node.js";
import { conjuncts } from "../../view/parts.js";
import { wordsOf } from "../align/words.js";

/** To convert, multiply by `by / per`, as the operation `scale` does. */
export interface Factor {
  readonly by: number;
  readonly per?: number;
}

/**
 * For each dimension, each unit's size and spellings. Those that start with `=` count only in `x-unit`, and letter for
 * letter: in a name, `m` may be metres or minutes and `min` a minimum. Months, years and temperatures have no factor.
 */
const DIMENSIONS: readonly (readonly [size: number, spellings: string][])[] = [
  [
    [1e-9, "ns nanos nanosecond"],
    [1e-6, "=us =µs =μs usec micros microsecond"],
    [1e-3, "ms msec millis millisecond"],
    [1, "=s sec secs =second seconds"],
    [60, "=min mins =minute minutes"],
    [3600, "=h =hr hrs =hour hours"],
    [86_400, "=d =day days"],
    [604_800, "=wk =week weeks"],
  ],
  [
    [0.125, "=bit bits"],
    [1, "=B =By =byte bytes"],
    [1e3, "=kB kilobyte"],
    [1e6, "=MB megabyte"],
    [1e9, "=GB gigabyte"],
    [1e12, "=TB terabyte"],
    [2 ** 10, "kib kibibyte"],
    [2 ** 20, "mib mebibyte"],
    [2 ** 30, "gib gibibyte"],
    [2 ** 40, "tib tebibyte"],
  ],
  [
    [1e-6, "micron micrometer micrometre"],
    [1e-3, "mm millimeter millimetre"],
    [1e-2, "cm centimeter centimetre"],
    [1, "=m =meter =metre meters metres"],
    [1e3, "km kilometer kilometre"],
    [0.0254, "=in inch inches"],
    [0.3048, "ft =foot feet"],
    [0.9144, "=yd yards"],
    [1852, "nmi"],
    [1609.344, "=mi =mile miles"],
  ],
  [
    [1e-3, "mg milligram"],
    [1, "=g gram"],
    [1e3, "kg kilogram"],
    [453.59237, "=lb =pound =pounds lbs"],
    [28.349523125, "oz ounce"],
    [1e6, "=t tonne"],
  ],
  [
    [1, "=1 ratio fraction"],
    [1e-2, "=% pct percent percentage"],
    [1e-3, "=‰ permille"],
    [1e-4, "=bp"],
  ],
  [
    [1, "=USD dollar"],
    [0.01, "cent"],
  ],
  [
    [1, "=EUR euro"],
    [0.01, "cent"],
  ],
  [
    [1, "=GBP"],
    [0.01, "pence"],
  ],
  [
    [3.6, "=m/s mps"],
    [1, "=km/h kmh kph"],
    [1.609344, "mph"],
    [1.852, "=kn knots"],
  ],
  [
    [1e-3, "=ml =mL milliliter millilitre"],
    [1, "=l =L liter litre"],
  ],
  [
    [1, "=J joule"],
    [1e3, "kj kilojoule"],
    [3600, "wh"],
    [3.6e6, "kwh"],
    [4184, "kcal"],
  ],
  [
    [1, "=W watt"],
    [1e3, "kw kilowatt"],
  ],
  [
    [1, "=V volt"],
    [1e-3, "mv millivolt"],
  ],
  [
    [1, "=Pa pascal"],
    [100, "hpa mbar"],
    [1e3, "kpa"],
    [1e5, "=bar"],
  ],
  [
    [1, "=bit/s =bps"],
    [1e3, "kbps"],
    [1e6, "mbps"],
    [1e9, "gbps"],
  ],
  [
    [1, "hz hertz"],
    [1e3, "khz kilohertz"],
    [1e6, "mhz megahertz"],
    [1e9, "ghz gigahertz"],
  ],
];

/** For each dimension, the sizes by spelling: `exact` letter for letter and in `x-unit` alone, `loose` in lower case. */
const SIZES = DIMENSIONS.map((units) => {
  const [exact, loose] = [new Map<string, number>(), new Map<string, number>()];
  for (const [size, spellings] of units) {
    for (const each of spellings.split(" ")) {
      if (each.startsWith("=")) exact.set(each.slice(1), size);
      else for (const word of each.length > 3 ? [each, `${each}s`] : [each]) loose.set(word, size);
    }
  }
  return { exact, loose };
});

/** The factor from one unit to another, where both are known and measure the same thing. */
export function factorBetween(from: string, to: string): Factor | undefined {
  if (from === to) return { by: 1 };
  for (const { exact, loose } of SIZES) {
    const [by, per] = [from, to].map((unit) => exact.get(unit) ?? loose.get(unit.toLowerCase()));
    if (by === undefined || per === undefined) continue;
    const [whole, inverse] = [scaled(1, by, per), scaled(1, per, by)];
    if (typeof whole === "number") return { by: whole };
    return typeof inverse === "number" ? { by: 1, per: inverse } : { by, per };
  }
  return undefined;
}

/** The `x-unit` that one of the nodes declares. */
export function declaredUnit(nodes: readonly SchemaNode[]): string | undefined {
  const unit = conjuncts(nodes).find(({ source }) => source?.["x-unit"] !== undefined)?.source?.["x-unit"];
  return unit === undefined || typeof unit === "string"
    ? unit
    : unit instanceof Decimal
      ? `${unit}`
      : JSON.stringify(unit);
}

/** The unit that a name ends in, and the words before it: `timeoutMs` and `timeout_in_ms` give `ms` and `timeout`. */
export function unitInName(name: string): { unit: string; stem: string[] } | undefined {
  const stem = wordsOf(name.replace(/([KMGT])iB$/, (_, prefix) => `${prefix}ib`));
  const unit = stem.pop() as string;
  const isUnit = SIZES.some(({ loose }) => loose.has(unit));
  // In `bytesPerSeconds` the factor would be the inverse.
  if (!isUnit || stem.at(-1) === "per") return undefined;
  return { unit, stem: stem.at(-1) === "in" ? stem.slice(0, -1) : stem };
}
