// Usage: npm run differential:upgrades -- [CASES] [FIRST-SEED]
import { judgeDefaults } from "./defaults.js";
import { judgeAll } from "./judge.js";
import { judgeMeaning } from "./meaning.js";

// Refusals are thrown by the million.
Error.stackTraceLimit = 2;
const [count = 200_000, first = 1] = process.argv.slice(2).map(Number);
const { verdicts, faults } = await judgeAll(first, count);
for (let seed = first; seed < first + count / 20; seed++) {
  const { fault } = judgeDefaults(seed);
  if (fault) faults.push(fault);
}
const edits = await judgeAll(first, count / 2, judgeMeaning);
for (const fault of [...faults, ...edits.faults].toSorted((a, b) => a.length - b.length).slice(0, 8))
  console.log(fault);
console.log(`${count} upgrades: ${JSON.stringify(verdicts)}, ${faults.length} disagree with brute force`);
console.log(
  `${count / 2} edits of units and names: ${JSON.stringify(edits.verdicts)}, ${edits.faults.length} disagree`,
);
process.exitCode = faults.length + edits.faults.length > 0 ? 1 : 0;
