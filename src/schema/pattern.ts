import { InputError } from "../json/input-error.js";
import { applyFlags } from "./patterns/flags.js";
import { translate } from "./patterns/foreign.js";
import { respell } from "./patterns/lax.js";
import { syntaxProblem, tokensOf, Untranslatable } from "./patterns/tokens.js";

const MAX_NESTING = 200;

export type PatternReading =
  /** `source` means the same under JavaScript's `u` flag. */
  | { readonly kind: "read"; readonly source: string }
  /** An opaque pattern is valid in another dialect, but what it matches is not known. */
  | { readonly kind: "opaque" | "invalid"; readonly cause: string };

/** Reads a pattern as JavaScript does with the `u` flag and, where that refuses a part, as its author must have meant it. */
export function readPattern(written: string): PatternReading {
  let source = written;
  // Only newer engines read a group with flags, and a verdict must not depend on the engine.
  if (/\(\?[a-z-]+:/.test(written) || syntaxProblem(written, "u")) {
    try {
      source = applyFlags(respell(translate(written)));
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      return { kind: "opaque", cause: `${error.message} has no equal in JavaScript` };
    }
    const cause = syntaxProblem(source, "u");
    if (cause !== undefined) return { kind: syntaxProblem(written, "") ? "invalid" : "opaque", cause };
  }
  if (source.length > MAX_NESTING && nestsTooDeep(source)) {
    return { kind: "invalid", cause: `Groups nest more than ${MAX_NESTING} deep` };
  }
  return { kind: "read", source };
}

export function unusable(written: string, cause: string): string {
  return `${JSON.stringify(written)} is not a usable pattern: ${cause}`;
}

/** A pattern as the `u` flag needs it spelt. Throws for one that cannot be read. */
export function unicodeSource(written: string): string {
  const reading = readPattern(written);
  if (reading.kind === "read") return reading.source;
  throw new InputError(unusable(written, reading.cause));
}

function nestsTooDeep(source: string): boolean {
  let depth = 0;
  if (source.split("(").length <= MAX_NESTING) return false;
  return tokensOf(source).some((token) => (token === ")" ? --depth : token[0] === "(" ? ++depth : 0) > MAX_NESTING);
}
