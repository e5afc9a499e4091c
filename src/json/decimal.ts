/**
 * A JSON number. A double stands for its shortest decimal spelling, so `0.1` is exactly one tenth;
 * a `Decimal` holds what no double spells.
 */
export type Numeric = number | Decimal;

const SPELLING = /^([+-]?\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

/** An exact decimal number: `digits × 10^exponent`, with no trailing zero in `digits`. */
export class Decimal {
  readonly digits: bigint;
  readonly exponent: number;

  constructor(digits: bigint, exponent = 0) {
    let zeros = 0;
    if (digits !== 0n && digits % 10n === 0n) {
      const text = digits.toString();
      while (text[text.length - 1 - zeros] === "0") zeros++;
    }
    this.digits = zeros === 0 ? digits : digits / 10n ** BigInt(zeros);
    this.exponent = digits === 0n ? 0 : exponent + zeros;
  }

  static parse(text: string): Decimal {
    const [, whole = "", fraction = "", exponent = "0"] = SPELLING.exec(text) ?? [];
    if (!/\d/.test(whole + fraction)) throw new RangeError(`${text} is not a decimal number`);
    return new Decimal(BigInt(whole + fraction), Number(exponent) - fraction.length);
  }

  static from(value: Numeric): Decimal {
    if (typeof value !== "number") return value;
    return Number.isSafeInteger(value) ? new Decimal(BigInt(value)) : Decimal.parse(String(value));
  }

  /** This number as a count of `10^exponent`, for an exponent no greater than its own. */
  unitsOf(exponent: number): bigint {
    return this.digits * 10n ** BigInt(this.exponent - exponent);
  }

  /** The double that spells this number, or the number itself where there is none. */
  simplify(): Numeric {
    const nearest = this.toNumber();
    if (!Number.isFinite(nearest)) return this;
    const spelt = Decimal.from(nearest);
    return spelt.digits === this.digits && spelt.exponent === this.exponent ? nearest : this;
  }

  /** The nearest double. */
  toNumber(): number {
    return Number(`${this.digits}e${this.exponent}`);
  }

  toString(): string {
    const { digits, exponent } = this;
    if (exponent >= 0 && exponent <= 20) return `${digits}${"0".repeat(exponent)}`;
    const magnitude = (digits < 0n ? -digits : digits).toString();
    if (exponent > 0 || -exponent > magnitude.length + 6) return `${digits}e${exponent}`;
    const padded = magnitude.padStart(1 - exponent, "0");
    return `${digits < 0n ? "-" : ""}${padded.slice(0, exponent)}.${padded.slice(exponent)}`;
  }
}

export function isNumeric(value: unknown): value is Numeric {
  return Number.isFinite(value) || value instanceof Decimal;
}

/** Negative, zero or positive as `a` is below, equal to or above `b`. */
export function compareNumbers(a: Numeric, b: Numeric): number {
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : a > b ? 1 : 0;
  const [left, right] = aligned(a, b);
  return left < right ? -1 : left > right ? 1 : 0;
}

export function isMultipleOf(value: Numeric, step: Numeric): boolean {
  if (typeof value === "number" && typeof step === "number") {
    if (step === 1) return Number.isInteger(value);
    if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return value % step === 0;
  }
  const [dividend, divisor] = aligned(value, step);
  return dividend % divisor === 0n;
}

function aligned(a: Numeric, b: Numeric): [bigint, bigint] {
  const left = Decimal.from(a);
  const right = Decimal.from(b);
  const exponent = Math.min(left.exponent, right.exponent);
  return [left.unitsOf(exponent), right.unitsOf(exponent)];
}
