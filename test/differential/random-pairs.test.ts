import { expect, test, vi } from "vitest";
import { isWidening } from "../../src/solver/widening.js";
import { Tally, testFamily } from "./family.js";
import { describeShrunk } from "./shrink.js";

vi.mock("../../src/solver/widening.js", { spy: true });

test("random pairs of schemas agree with Hyperjump and keep the laws", async () => {
  const tally = new Tally();
  for (let seed = 1; seed <= 60; seed++) await testFamily(seed, tally);

  expect(await Promise.all(tally.disagreements.slice(0, 3).map(describeShrunk))).toEqual([]);
  const { compatible, breaking, unknown } = tally.verdicts;
  expect(Math.min(compatible, breaking)).toBeGreaterThan(tally.pairs / 2);
  expect(unknown).toBeLessThan(tally.pairs / 100);

  // Hyperjump has also judged proofs that skip the search: those of `checkInclusion`, and of `compare`, which passes `same`.
  const { calls, results } = vi.mocked(isWidening).mock;
  const proofs = calls.filter(
    ([writer, reader, same], index) => results[index].value && !(same?.(writer, reader) ?? writer === reader),
  );
  const byCompare = proofs.filter(([, , same]) => same).length;
  expect(Math.min(byCompare, proofs.length - byCompare)).toBeGreaterThan(10);
});
