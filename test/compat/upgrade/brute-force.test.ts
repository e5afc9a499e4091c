import { expect, test } from "vitest";
import { judge, judgeAll } from "./brute-force/judge.js";

test("the verdicts on random upgrades agree with brute force", async () => {
  const { verdicts, faults } = await judgeAll(1, 300);
  expect(faults.slice(0, 2)).toEqual([]);
  expect(Math.min(verdicts.proved, verdicts.fails)).toBeGreaterThan(75);
  expect(verdicts.unknown).toBeLessThan(30);
});

test("a result that nests too deeply for the solver leaves the proof undecided", async () => {
  expect(await judge(184_035)).toEqual({ verdict: "unknown" });
});
