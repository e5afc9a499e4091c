import { readLocated } from "../../json/parse/scan.js";
import type { ExactValue } from "../../json/value.js";
import { MAX_NESTING } from "./limits.js";
import { looseJson, strayText } from "./mistakes.js";
import { Tree } from "./tree.js";

/** Reads JSON with exact numbers, and names the place of any fault. It is many times slower than `JSON.parse`. */
export function readExactJson(text: string, file: string): ExactValue {
  const tree = new Tree(text, file, /\.jsonc$/i.test(file));
  const read = readLocated(text, MAX_NESTING, tree);
  if (read.ok) return read.value;
  const { code, offset, problem } = read;
  if (code === "too_deep") throw tree.tooDeep(offset);
  const slip = strayText(text, offset) ?? (tree.isJsonc ? undefined : looseJson(text, offset));
  throw tree.error(offset, `invalid JSON: ${slip ?? problem.replace(/^./, (first) => first.toLowerCase())}`);
}
