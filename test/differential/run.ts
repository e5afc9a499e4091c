// npm run differential -- [--pairs N] [--seed N] [--show N] [--undecided]
import { parseArgs } from "node:util";
import { OracleGaveUp } from "../support/hyperjump.js";
import { type Disagreement, Tally, testFamily } from "./family.js";
import { describeShrunk, kindOf } from "./shrink.js";

const { values: options } = parseArgs({
  options: {
    pairs: { type: "string", default: "1000000" },
    seed: { type: "string", default: "1" },
    show: { type: "string", default: "3" },
    undecided: { type: "boolean", default: false },
  },
});

const tally = new Tally();
const counts = new Map<string | undefined, number>();
let failures = 0;
let slowest = { seed: 0, milliseconds: 0 };

/** Prints the first few of each kind as they come. */
async function show(found: Disagreement[]): Promise<void> {
  for (const disagreement of found) {
    const count = (counts.get(kindOf(disagreement.fault)) ?? 0) + 1;
    counts.set(kindOf(disagreement.fault), count);
    if (count <= Number(options.show)) console.log(await describeShrunk(disagreement));
  }
}

for (let seed = Number(options.seed); tally.pairs < Number(options.pairs); seed++) {
  const start = performance.now();
  await testFamily(seed, tally).catch((error) => {
    if (!(error instanceof OracleGaveUp)) throw error;
    console.log(`Hyperjump gave up on the family of seed ${seed}`);
  });
  const milliseconds = Math.round(performance.now() - start);
  if (milliseconds > slowest.milliseconds) slowest = { seed, milliseconds };
  if (seed % 2500 === 0) console.log(`${tally.pairs} pairs so far, up to seed ${seed}`);
  failures += tally.disagreements.length;
  await show(tally.disagreements.splice(0).slice(0, 1));
  await show(tally.undecided.splice(0).slice(0, options.undecided ? 1 : 0));
}

const { compatible, breaking, unknown } = tally.verdicts;
const { user, system } = process.cpuUsage();
console.log(
  `${tally.pairs} pairs, both ways: ${compatible} compatible, ${breaking} breaking, ${unknown} unknown;`,
  `${tally.laws} laws, ${tally.comparisons} comparisons; ${failures} disagreements; ${Math.round((user + system) / 1e6)} s of CPU`,
);
console.log(`The slowest family took ${slowest.milliseconds} ms: --seed ${slowest.seed} --pairs 1`);
for (const [kind, count] of counts) console.log(`  ${kind}: ${count} families`);
process.exitCode = failures > 0 ? 1 : 0;
