import { isPlain } from "../../json/value.js";
import { reachableNodes, type SchemaNode } from "../../schema/node.js";
import { LOWER_BOUNDS, toDouble, UPPER_BOUNDS } from "../generate/numbers.js";

/** Values that the code or the schemas after a version treat specially, and that chance would hardly hit. */
export interface Hints {
  strings: string[];
  numbers: number[];
}

const MOST = 48;
/** A quoted string with no escape or placeholder, or a number. */
const LITERAL = /(["'`])((?:(?!\1)[^\\\n$]){1,60})\1|(?<![\w$.])(\d[\d_]*(?:\.\d+)?(?:e-?\d+)?)(?![\w.])/g;

/** The literals in the functions' own source, and the bounds of the schemas. A wrong guess costs only a run. */
export function hintsFrom(
  functions: readonly ((...args: never[]) => unknown)[],
  schemas: readonly SchemaNode[],
): Hints {
  const strings = new Set<string>();
  const numbers = new Set<number>();
  for (const [, , text, digits] of functions.join("\n").matchAll(LITERAL)) {
    if (text !== undefined) strings.add(text);
    else numbers.add(Number(digits?.replaceAll("_", "")));
  }
  for (const node of reachableNodes(...schemas)) {
    for (const keyword of [...LOWER_BOUNDS, ...UPPER_BOUNDS, "maxLength", "maxItems"] as const) {
      const bound = node[keyword];
      if (bound !== undefined && isPlain(bound)) numbers.add(toDouble(bound));
    }
  }
  // The bounds of a double or a 64-bit integer say nothing about the data, and any change of unit overflows there.
  return {
    strings: [...strings].slice(0, MOST),
    numbers: [...numbers].filter((n) => Math.abs(n) < 2 ** 40).slice(0, MOST),
  };
}
