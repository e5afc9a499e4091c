import { Automaton } from "../../../src/automata/automaton.js";
import { findString, matchesPattern, stringSampler } from "../../../src/automata/index.js";
import { parsePattern } from "../../../src/automata/parse.js";
import { pattern, queryOf, specified } from "../../automata/queries.js";
import { Random } from "../../support/random.js";
import { readPairs, SETS, type SetName } from "../corpus.js";
import { reportCases } from "../suite.js";

/** The engine is the judge here, and some real patterns take it exponential time. */
const LONGEST_MISMATCH = 24;

function collect(value: unknown, found: Set<string>): void {
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    if (key === "pattern" && typeof member === "string") found.add(member);
    if (key === "patternProperties") for (const source of Object.keys(member)) found.add(source);
    collect(member, found);
  }
}

/** Every pattern of the corpus against the engine, on strings drawn from it, from its complement, and near misses. */
export default async function (shared: string): Promise<boolean> {
  const sources = new Set<string>();
  for (const set of Object.keys(SETS)) collect(readPairs(shared, set as SetName), sources);
  const random = new Random(1);
  const cases = [...sources].map((name) => ({ name }));
  return reportCases("Corpus patterns", cases, ({ name: source }) => {
    const judge = specified(source);
    const automaton = new Automaton(parsePattern(source).upper);
    for (const negated of [false, true]) {
      const query = queryOf([pattern(source, negated)], negated ? { maxLength: LONGEST_MISMATCH } : {});
      if (findString(query, () => {}).status === "unknown") return "undecided";
      const draw = stringSampler(query, () => {});
      for (const text of draw ? random.list(100, 100, () => draw(random.below)) : []) {
        const cut = random.below(text.length + 1);
        const near = (text.slice(0, cut) + random.pick(["", "a", "0", "-", ".", " "]) + text.slice(cut + 1)).slice(
          0,
          LONGEST_MISMATCH,
        );
        if (judge(text) === negated) return `drew ${JSON.stringify(text)}`;
        const differing = [text, near].find((item) =>
          [matchesPattern(source, item), automaton.matches(item)].includes(!judge(item)),
        );
        if (differing !== undefined) return `differs on ${JSON.stringify(differing)}`;
      }
    }
    return undefined;
  });
}
