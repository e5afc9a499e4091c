import { expect, test } from "vitest";
import { judgeDefaults } from "./brute-force/defaults.js";
import { judge, judgeAll } from "./brute-force/judge.js";
import { judgeMeaning } from "./brute-force/meaning.js";

test("the verdicts on random upgrades agree with brute force", async () => {
  const { verdicts, faults } = await judgeAll(1, 300);
  expect(faults.slice(0, 2)).toEqual([]);
  expect(Math.min(verdicts.proved, verdicts.fails)).toBeGreaterThan(75);
  expect(verdicts.unknown).toBeLessThan(30);
});

test("a result that nests too deeply for the solver leaves the proof undecided", async () => {
  expect(await judge(184_035)).toEqual({ verdict: "unknown" });
});

test("so does a preimage that nests too deeply to be built", async () => {
  expect(await judge(211_096)).toEqual({ verdict: "unknown" });
});

test("an add is proved only where each node that it fills has that default", () => {
  const outcomes = Array.from({ length: 40 }, (_, seed) => judgeDefaults(seed + 1));
  expect(outcomes.flatMap(({ fault }) => fault ?? [])).toEqual([]);
  expect(outcomes.filter(({ verdict }) => verdict === "proved").length).toBeGreaterThan(10);
});

test("the verdicts on random edits of units and names agree with where each value lands", async () => {
  const { verdicts, faults } = await judgeAll(1, 80, judgeMeaning);
  expect(faults.slice(0, 2)).toEqual([]);
  expect(Math.min(verdicts.proved, verdicts.fails)).toBeGreaterThan(20);
});
