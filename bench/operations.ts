import { defineContract, type Operation } from "schemaferry";
import { compare, inferUpgrade, proveUpgrade } from "schemaferry/compat";
import { withFirstAnswers } from "../src/compat/upgrade/infer/inference.js";
import { readPairs } from "../test/conformance/corpus.js";
import type { Bench } from "./harness/bench.js";
import { formatDuration, formatRatio, median } from "./harness/table.js";
import { UPGRADES } from "./operations/upgrades.js";

const OPTIONS = { formats: "annotate" } as const;

export default async function (bench: Bench) {
  for (const { name, old, next, payload, operations, functions } of UPGRADES) {
    const text = JSON.stringify(payload);
    const readers = Object.entries({ ...functions, operations }).map(([label, upgrade]) => {
      const contract = defineContract({ type: "t", normalized: next, versions: { 1: { schema: old, upgrade } } });
      const read = (input: unknown) => contract.normalize(input, { version: "1" });
      if (!read(text).ok) throw new Error(`${name}, ${label}: ${JSON.stringify(read(text))}`);
      return [label, read] as const;
    });
    for (const [form, input] of Object.entries({ text, "a parsed value": payload })) {
      const contenders = Object.fromEntries(readers.map(([label, read]) => [label, () => read(input)]));
      await bench.functions(`Normalizing ${name} (${text.length} characters) from ${form}`, contenders);
    }
  }

  const rows = [];
  for (const set of ["iglu", "mcp", "schemastore"] as const) {
    const breaks = readPairs(bench.shared, set).filter(({ backward }) => backward === false);
    const times = breaks.slice(0, bench.quick ? 5 : undefined).map(({ old, new: next }) => {
      let operations: Operation[] = [];
      const infer = leastTime(1, () => (operations = withFirstAnswers(inferUpgrade(old, next, OPTIONS))));
      const compared = leastTime(3, () => compare(old, next, OPTIONS));
      return { infer, compared, prove: leastTime(3, () => proveUpgrade(old, operations, next, OPTIONS)) };
    });
    rows.push({
      Set: `${set}, ${times.length} breaks`,
      compare: formatDuration(median(times.map(({ compared }) => compared))),
      proveUpgrade: formatDuration(median(times.map(({ prove }) => prove))),
      "Proof over compare": formatRatio(median(times.map(({ prove, compared }) => prove / compared))),
      inferUpgrade: formatDuration(median(times.map(({ infer }) => infer))),
      "Slowest inference": formatDuration(Math.max(...times.map(({ infer }) => infer))),
    });
  }
  bench.table("Real backward breaks, each with the first answer to every question: medians", rows);
}

function leastTime(runs: number, work: () => unknown): number {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}
