import { endOfString } from "../../json/parse/lossless.js";
import { getOwn } from "../../json/value.js";

/**
 * The end of a number that JavaScript may spell otherwise: one with a zero that ends its fraction, an exponent, many
 * digits, or a tiny value, and minus zero. It can match within a string too.
 */
const MAYBE_ODD = /\d[,}\] \t\r\n](?<=(?:\.\d*0|\d[eE][-+]?\d+|-0|[\d.]{16}|\.0{6}\d+).)/s;

/** A quick test that most records fail. */
export function mayHaveOddNumber(text: string): boolean {
  return MAYBE_ODD.test(text);
}

/**
 * The JSON `written`, with each number that `transform` carried over from the JSON `source` spelt as it is there.
 * To a reader in another language, `70.0` and `70` have different types.
 *
 * Equal values do not show that a number was carried: a new `count: 0` must not take the spelling of a `score: 0.0`.
 * So the transform runs again with each oddly spelt number nudged to a value of its own, a tracer.
 */
export function keepSpellings(source: string, written: string, transform: (payload: unknown) => unknown): string {
  const byTracer = new Map<number, string>();
  const tracers = new Map<string, number>();
  const byValue = new Map<number, string | undefined>();
  const traced = replaceNumbers(source, (spelling) => {
    const value = Number(spelling);
    byValue.set(value, !byValue.has(value) || byValue.get(value) === spelling ? spelling : undefined);
    if (String(value) === spelling) return spelling;
    const nudge = (tracers.size + 1) * 2 ** -48;
    const tracer =
      tracers.get(spelling) ?? (value === 0 ? nudge * 2 ** -100 * Math.sign(1 / value) : value * (1 - nudge));
    tracers.set(spelling, tracer);
    byTracer.set(tracer, spelling);
    return String(tracer);
  });
  if (tracers.size === 0) return written;

  const spellings: (string | undefined)[] = [];
  function visit(value: unknown, probe: unknown): void {
    if (typeof value === "number") {
      // Where the tracers sent the transform another way, a value that the source spells in one way decides.
      const spelling = typeof probe === "number" ? byTracer.get(probe) : byValue.get(value);
      spellings.push(Number(spelling) === value ? spelling : undefined);
    } else if (typeof value === "object" && value !== null) {
      for (const [key, child] of Object.entries(value)) visit(child, getOwn(Object(probe), key));
    }
  }
  let probe: unknown;
  try {
    probe = transform(JSON.parse(traced));
  } catch {
    // An upgrader may insist on a whole number.
  }
  visit(JSON.parse(written), probe);
  let index = 0;
  return replaceNumbers(written, (spelling) => spellings[index++] ?? spelling);
}

/** Takes well-formed JSON. */
function replaceNumbers(text: string, replace: (spelling: string) => string): string {
  const token = /"|-?\d[\d.eE+-]*/g;
  let result = "";
  let offset = 0;
  for (let match = token.exec(text); match !== null; match = token.exec(text)) {
    if (match[0] === '"') token.lastIndex = endOfString(text, match.index);
    else {
      result += text.slice(offset, match.index) + replace(match[0]);
      offset = token.lastIndex;
    }
  }
  return result + text.slice(offset);
}
