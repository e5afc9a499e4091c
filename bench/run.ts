// Usage: npm run bench -- SHARED [FEATURE...] [--quick]
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const known = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".ts") && file !== "run.ts")
  .map((file) => file.slice(0, -".ts".length));
const { values, positionals } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const [shared, ...features] = positionals;
if (shared === undefined || !existsSync(shared) || features.some((feature) => !known.includes(feature))) {
  console.error(`Usage: npm run bench -- SHARED [FEATURE...] [--quick]\nThe features are ${known.join(", ")}.`);
  process.exit(2);
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}, ${memory}`);

// A process for each feature: none inherits another's heap, or code optimized for another's inputs.
const runner = fileURLToPath(new URL("harness/feature.ts", import.meta.url));
for (const feature of features.length > 0 ? features : known) {
  const args = [...process.execArgv, "--expose-gc", runner, feature, resolve(shared), values.quick ? "quick" : "full"];
  if (spawnSync(process.execPath, args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
