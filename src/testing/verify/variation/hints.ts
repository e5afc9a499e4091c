import { isPlain } from "../../../json/value.js";
import { propertyNamesOf, reachableNodes } from "../../../schema/node.js";
import { readPattern } from "../../../schema/pattern.js";
import { STRING } from "../../../schema/types.js";
import { LOWER_BOUNDS, toDouble, UPPER_BOUNDS } from "../../generate/numbers.js";
import { functionsOf, type Reader } from "../reader.js";

/** Values that the code or the schemas after a version treat specially, and that chance would hardly hit. */
export interface Hints {
  strings: string[];
  numbers: number[];
  /** The names that the code reads or writes, or a later schema declares, which the keys of a map may clash with. */
  names: string[];
}

const MOST = 48;
/** A quoted string with no escape or placeholder, or a number. */
const LITERAL = /(["'`])((?:(?!\1)[^\\\n$]){1,60})\1|(?<![\w$.])(\d[\d_]*(?:\.\d+)?(?:e-?\d+)?)(?![\w.])/g;
/** A regular expression, where a slash cannot be a division. */
const EXPRESSION = /(?<=[(,=:?!&|>]\s*|return\s*)\/((?![*/])(?:\\.|[^/\\\n]){1,80})\//g;
const WORD = /[A-Za-z_$][\w$]*/g;

/** The literals in the functions' own source, a match for each of its regular expressions, and the bounds of the normalized schema. A wrong guess costs only a run. */
export function hintsFrom(reader: Reader): Hints {
  const { space: old, normalized, laterNames } = reader;
  const strings = new Set<string>();
  const numbers = new Set<number>();
  const source = reader.version.chain
    .flatMap((each) => [...functionsOf(each, "upgrade"), ...functionsOf(each, "downgrade")])
    .join("\n");
  for (const [, pattern = ""] of source.matchAll(EXPRESSION)) {
    const match =
      readPattern(pattern).kind === "read" &&
      old.universe.space(old.universe.demand({ types: STRING, pattern })).smallest;
    if (typeof match === "string") strings.add(match);
  }
  for (const [, , text, digits] of source.matchAll(LITERAL)) {
    if (text !== undefined) strings.add(text);
    else numbers.add(Number(digits?.replaceAll("_", "")));
  }
  for (const node of reachableNodes(...normalized.given)) {
    for (const keyword of [...LOWER_BOUNDS, ...UPPER_BOUNDS, "maxLength", "maxItems"] as const) {
      const bound = node[keyword];
      if (bound !== undefined && isPlain(bound)) numbers.add(toDouble(bound));
    }
  }
  const words = new Set(source.match(WORD));
  const declared = propertyNamesOf(reachableNodes(...old.given));
  const mentioned = [...declared, ...laterNames, "hasOwnProperty"].filter((name) => words.has(name));
  // The bounds of a double or a 64-bit integer say nothing about the data, and any change of unit overflows there.
  return {
    strings: [...strings].slice(0, MOST),
    numbers: [...numbers].filter((n) => Math.abs(n) < 2 ** 40).slice(0, MOST),
    names: [...new Set([...mentioned, ...laterNames])].slice(0, MOST),
  };
}
