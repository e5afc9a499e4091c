import { Automaton, INITIAL } from "../automata/automaton.js";
import { withCountAsLength } from "../automata/counts.js";
import { type Expression, isAnchored, partsOf } from "../automata/expression.js";
import { formatNamed } from "../automata/format-matcher.js";
import { parsed } from "../automata/matcher.js";
import { nativeLimit } from "../automata/native-limit.js";
import { dateTime } from "../schema/formats/time.js";
import { literal, mapOfCode } from "./literal.js";
import type { PatternTable } from "./table-matcher.js";

/** A larger table would outweigh the helper that builds automata as they are needed. */
const MOST_CELLS = 30_000;
/** The engine's stack for backtracking holds a text this long, and it compiles a pattern this long. */
const LONGEST_NATIVE_TEXT = 100_000;
const LONGEST_NATIVE_SOURCE = 5000;

/** Writes the matchers of a compiled module, and notes which helpers they need. */
export class MatcherCode {
  readonly imports = new Set<string>();
  readonly #patterns = new Map<string, string>();
  readonly #formats = new Map<string, string>();

  addPattern(source: string): void {
    if (!this.#patterns.has(source)) this.#patterns.set(source, this.#pattern(source));
  }

  addFormat(name: string): void {
    if (this.#formats.has(name)) return;
    this.#formats.set(name, `{ matches: ${this.#format(name)}, example: ${literal(formatNamed(name).examples[0])} }`);
  }

  /** The members of a `Matchers`. */
  toString(): string {
    const lookUp = (table: Map<string, string>): string => `Map.prototype.get.bind(${mapOfCode(table)})`;
    return `pattern: ${lookUp(this.#patterns)}, format: ${lookUp(this.#formats)}`;
  }

  #pattern(source: string): string {
    const { syntax, upper, lower } = parsed(source);
    if (syntax !== undefined && upper === lower) {
      const limit = source.length > LONGEST_NATIVE_SOURCE ? -1 : Math.min(nativeLimit(upper), LONGEST_NATIVE_TEXT);
      const native = limit < 0 ? undefined : literal(new RegExp(syntax.raw, "u"));
      const looksAround = partsOf(upper).some((part) => "negated" in part);
      const isShort = limit === LONGEST_NATIVE_TEXT && isAnchored(upper) && upper.longest <= limit && !looksAround;
      if (isShort) return `RegExp.prototype.test.bind(${native})`;
      const table = tableOf(upper);
      if (table !== undefined) return `tableMatcher(${literal(table)}, ${native}, ${limit})`;
    }
    this.imports.add('import { patternMatcher } from "./patterns.js";');
    return `patternMatcher(${literal(source)})`;
  }

  #format(name: string): string {
    const { pattern, quick, maxLength, refinement } = formatNamed(name);
    if (refinement !== undefined && refinement.test !== dateTime.refinement?.test) {
      this.imports.add('import { anyFormatMatcher } from "./formats.js";');
      return `anyFormatMatcher(${literal(name)})`;
    }
    if (refinement !== undefined) this.imports.add('import { dateTime } from "./times.js";');
    const format = `{ ${refinement ? "refinement: dateTime.refinement," : ""} ${literal({ quick, maxLength }).slice(1)}`;
    return `formatTest(${format}, ${this.#pattern(pattern)})`;
  }
}

function tableOf(whole: Expression): PatternTable | undefined {
  const { expression, minLength, maxLength } = withCountAsLength(whole);
  const automaton = new Automaton(expression);
  const { alphabet } = automaton;
  const rows: number[][] = [];
  // States are numbered as they are met.
  for (let state = INITIAL, last = INITIAL; state <= last; state++) {
    if (last * alphabet.classes.length > MOST_CELLS || automaton.isOvergrown) return undefined;
    const row = alphabet.classes.map((_, charClass) => automaton.next(state, charClass));
    last = Math.max(last, ...row);
    rows.push([...row, Number(automaton.accepts(state))]);
  }
  const starts = alphabet.classes
    .flatMap((bounds) => bounds.filter((_, index) => index % 2 === 0))
    .sort((a, b) => a - b);
  return { starts, classes: starts.map((start) => alphabet.classOf(start)), rows, minLength, maxLength };
}
