// `PATTERN_RUNS=100000 npx vitest run test/automata/differential` is the long run.
import { expect, test } from "vitest";
import { Automaton } from "../../src/automata/automaton.js";
import { backtrack } from "../../src/automata/backtrack.js";
import { findString, matchesPattern, stringSampler } from "../../src/automata/index.js";
import { parsePattern } from "../../src/automata/parse.js";
import { Simulation } from "../../src/automata/simulation.js";
import { Random } from "../support/random.js";
import { pattern, queryOf, specified } from "./queries.js";
import { randomPattern, TEXTS } from "./random-patterns.js";

const RUNS = Number(process.env.PATTERN_RUNS ?? 400);

test("the automaton, the simulation, the backtracker and the matcher agree with the engine", { timeout: 0 }, () => {
  for (let seed = 0; seed < RUNS; seed++) {
    const source = randomPattern(new Random(seed), seed % 3 === 0);
    const { syntax, upper, lower } = parsePattern(source);
    const [above, below, judge] = [new Automaton(upper), new Automaton(lower), specified(source)];
    const simulation = new Simulation(upper);
    const wrong = TEXTS.find((text) => {
      const truth = judge(text);
      const isBounded = truth ? above.matches(text) : !below.matches(text);
      const isExact = upper !== lower || (above.matches(text) === truth && simulation.matches(text) === truth);
      return !isBounded || !isExact || matchesPattern(source, text) !== truth || backtrack(syntax, text) !== truth;
    });
    expect(wrong, source).toBeUndefined();
  }
});

test("a string that is found or drawn fits, and none fits a query called empty", { timeout: 0 }, () => {
  const outcomes = { found: 0, empty: 0, unknown: 0 };
  for (let seed = 0; seed < RUNS; seed++) {
    const random = new Random(seed);
    const backReferences = seed % 5 === 0;
    const conditions = random.list(1, 3, () => pattern(randomPattern(random, backReferences), random.oneIn(3)));
    const judges = conditions.map(({ source }) => specified(source));
    const [minLength, maxLength] = [random.pick([0, 0, 1, 2, 4]), random.pick([1, 3, 5, 5, 8])];
    const query = queryOf(conditions, {
      minLength,
      maxLength,
      excluded: new Set(random.list(0, 9, () => random.pick(TEXTS))),
    });
    const fits = (text: string): boolean =>
      [...text].length >= minLength &&
      [...text].length <= maxLength &&
      !query.excluded.has(text) &&
      conditions.every(({ negated }, index) => judges[index]?.(text) !== negated);

    const steps = [0, 0];
    const [result, again] = [0, 1].map((run) => findString(query, (count) => (steps[run] += count)));
    const name = JSON.stringify({ ...query, excluded: [...query.excluded] });
    expect([again, steps[1]], name).toEqual([result, steps[0]]);
    outcomes[result.status]++;
    if (result.status === "unknown") expect(backReferences, name).toBe(true);
    if (result.status === "empty") expect(TEXTS.find(fits), name).toBeUndefined();
    if (result.status !== "found") continue;
    const draw = stringSampler(query, () => {});
    expect(
      [result.value, ...random.list(5, 5, () => draw(random.below))].filter((text) => !fits(text)),
      name,
    ).toEqual([]);
  }
  expect(Math.min(outcomes.found, outcomes.empty)).toBeGreaterThan(RUNS / 5);
  expect(outcomes.unknown).toBeLessThan(RUNS / 20);
});
