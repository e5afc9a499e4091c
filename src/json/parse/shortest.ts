const [POINT, ZERO] = [46, 48];

/** The powers of ten that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** Far above the rounding errors here, so that a close call is a "no". */
const MARGIN = 1e-6;

/**
 * Whether the digits between `start` and `end`, with no sign or exponent, are surely the shortest spelling of a
 * double. That is what writers send for every computed number, and printing the double to compare takes several
 * times as long as parsing it did.
 */
export function isSurelyShortest(text: string, start: number, end: number): boolean {
  // The number is (high + low) / scale, and each of the three is exact: nine digits in `low`, eight in `high`.
  let high = 0;
  let low = 0;
  let lowScale = 1;
  let places = 0;
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    if (code === POINT) {
      places = end - index - 1;
    } else if (high < 1e7) {
      high = high * 10 + (code - ZERO);
    } else {
      low = low * 10 + (code - ZERO);
      lowScale *= 10;
    }
  }
  const scale = POWERS[places];
  if (scale === undefined || lowScale > 1e9) return false;
  high *= lowScale;

  const guess = (high + low) / scale;
  const product = guess * scale;
  const missed = high - product + low - errorOfProduct(guess, scale, product);
  const double = guess + missed / scale;
  // From the double to the number, in units of the last digit.
  const gap = missed - (double - guess) * scale;
  const readsBack = (distance: number): boolean => double + distance / scale === double;

  // It reads back as the double, no other number of its length is nearer, and neither shorter neighbour reads back.
  const last = text.charCodeAt(end - 1) - ZERO;
  return (
    readsBack(gap * (1 + MARGIN)) &&
    Math.abs(gap) < 0.5 - MARGIN &&
    !readsBack((gap - last) * (1 - MARGIN)) &&
    !readsBack((gap + 10 - last) * (1 - MARGIN))
  );
}

/** `a × b − product`, exactly, by Dekker's method: the halves of two doubles multiply without rounding. */
function errorOfProduct(a: number, b: number, product: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function upperHalf(value: number): number {
  const spread = value * (2 ** 27 + 1);
  return spread - (spread - value);
}
