import { expect, test } from "vitest";
import { Tally, testFamily } from "./family.js";
import { describeShrunk } from "./shrink.js";

test("random pairs of schemas agree with Hyperjump and keep the laws", async () => {
  const tally = new Tally();
  for (let seed = 1; seed <= 60; seed++) await testFamily(seed, tally);

  expect(await Promise.all(tally.disagreements.slice(0, 3).map(describeShrunk))).toEqual([]);
  const { compatible, breaking, unknown } = tally.verdicts;
  expect(Math.min(compatible, breaking)).toBeGreaterThan(tally.pairs / 2);
  expect(unknown).toBeLessThan(tally.pairs / 100);
});
