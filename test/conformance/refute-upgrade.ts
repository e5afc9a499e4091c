import fc from "fast-check";
import { stepOf } from "../../src/compat/upgrade/step.js";
import { Upgrade } from "../../src/compat/upgrade/upgrade.js";
import type { Operation } from "../../src/operations/operation.js";
import { arbitraryFor } from "../../src/testing/arbitrary-for.js";
import { oracleFor } from "../support/hyperjump.js";

export const ANNOTATE = { formats: "annotate" } as const;

/** Puts a `proved` to the test: Hyperjump must accept the result of each generated document that is not refused. */
export async function refuteUpgrade(old: unknown, operations: Operation[], next: unknown): Promise<string | undefined> {
  const [writes, reads] = [await oracleFor(old), await oracleFor(next)];
  const upgrade = new Upgrade(stepOf(old, next, ANNOTATE), operations);
  const refutation = fc.sample(arbitraryFor(old, ANNOTATE), { numRuns: 30, seed: 1 }).find((document) => {
    const run = upgrade.run(document);
    return "thrown" in run || ("result" in run && writes(document) && !reads(run.result));
  });
  return JSON.stringify(refutation);
}
