import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { readPairs, SETS, type SetName } from "./corpus.js";
import { type Score, scorePair } from "./score.js";

const PARTS = readdirSync(new URL("parts", import.meta.url)).map((file) => file.replace(/\.ts$/, ""));
const NAMES = [...Object.keys(SETS), ...PARTS];
const USAGE = `Usage: npm run conformance -- SHARED [NAME...] [options]

  NAME           ${NAMES.join(", ")}; all by default
  --list         Name each undecided direction, as wrong ones always are
  --slowest N    Name the N slowest directions of each set
  --id TEXT      Only the pairs whose id contains TEXT
  --documents N  Documents generated against each "compatible" that has no label (100)`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    list: { type: "boolean", default: false },
    slowest: { type: "string", default: "0" },
    id: { type: "string", default: "" },
    documents: { type: "string", default: "100" },
  },
});
const [shared, ...chosen] = positionals;
if (shared === undefined || chosen.some((name) => !NAMES.includes(name))) {
  console.error(USAGE);
  process.exit(2);
}

async function runSet(folder: string, set: SetName): Promise<boolean> {
  const scores: Score[] = [];
  for (const pair of readPairs(folder, set)) {
    if (pair.id.includes(options.id)) scores.push(...(await scorePair(pair, set, Number(options.documents))));
  }
  if (scores.length === 0) return options.id !== "";

  const count = (grade: Score["grade"]): number => scores.filter((score) => score.grade === grade).length;
  const percent = (share: number): string => `${Math.floor(share * 10_000) / 100}%`;
  const share = count("right") / scores.length;
  const passed = count("wrong") === 0 && share >= SETS[set].target;
  const trials = scores.flatMap((score) => score.tested ?? []);
  const byTime = scores.toSorted((a, b) => b.milliseconds - a.milliseconds);
  const time = (score?: Score): string => `${score?.milliseconds.toFixed(2)} ms`;
  console.log(
    `${set}: ${count("right")} of ${scores.length} right (${percent(share)}, target ${percent(SETS[set].target)}),`,
    `${count("wrong")} wrong, ${count("undecided")} undecided;`,
    `${trials.length} compatible with no label, tested on ${trials.reduce((sum, tested) => sum + tested, 0)} documents;`,
    `median ${time(byTime[scores.length >> 1])}, slowest ${time(byTime[0])}${passed ? "" : "  FAILED"}`,
  );
  for (const { name, grade, note } of scores) {
    if (note !== undefined && (options.list || grade !== "undecided"))
      console.log(`  ${grade}  ${name}: ${note.slice(0, 400)}`);
  }
  for (const score of byTime.slice(0, Number(options.slowest))) console.log(`  ${time(score)}  ${score.name}`);
  return passed;
}

for (const name of chosen.length > 0 ? chosen : NAMES) {
  const passed: boolean = PARTS.includes(name)
    ? await (await import(`./parts/${name}.js`)).default(resolve(shared))
    : await runSet(shared, name as SetName);
  if (!passed) process.exitCode = 1;
}
