// Runs one file of bench/ in this process.
import { Bench } from "./bench.js";
import { formatDuration, formatMemory } from "./table.js";

const [feature, shared, length] = process.argv.slice(2) as [string, string, string];
const { default: run } = await import(`../${feature}.js`);

console.log(`\n## ${feature}`);
await run(new Bench(shared, length === "quick"));
const peak = formatMemory(process.resourceUsage().maxRSS);
console.log(
  `\nThis section took ${formatDuration(performance.now())}; its process, peers included, peaked at ${peak}.`,
);
