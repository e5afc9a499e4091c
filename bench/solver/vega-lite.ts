import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { NamedComparison } from "../../src/compat/change.js";
import { type Bench, CLI } from "../harness/bench.js";

const VERSIONS = ["5.23.0", "6.5.0"];

/** The packages are large and need a newer Node, so they are fetched for the run and never installed. */
function fetchSchema(version: string, folder: string): string {
  const path = "package/build/vega-lite-schema.json";
  execFileSync("npm", ["pack", "--silent", "--prefer-offline", `vega-lite@${version}`], { cwd: folder });
  execFileSync("tar", ["-xzf", `vega-lite-${version}.tgz`, path], { cwd: folder });
  return join(folder, path);
}

export async function vegaLite(bench: Bench): Promise<void> {
  const files = VERSIONS.map((version) => fetchSchema(version, bench.scratch()));
  const bundles = files.map(definitionsOnly);
  await bench.processes(
    `\`diff\` of vega-lite ${VERSIONS.join(" and ")}`,
    {
      "The root": { args: [CLI, "diff", ...files], status: 1 },
      "Definition by definition": { args: [CLI, "diff", ...bundles], status: 1 },
    },
    { rounds: 1 },
  );

  const { stdout } = spawnSync(process.execPath, [CLI, "diff", ...bundles, "--format", "json"], { maxBuffer: 2 ** 30 });
  const common = (JSON.parse(String(stdout)).comparisons as NamedComparison[]).filter(
    ({ presence }) => presence === undefined,
  );
  const decided = common.filter(
    ({ backward, forward }) => backward.verdict !== "unknown" && forward.verdict !== "unknown",
  );
  bench.table("Definitions that both versions have", [{ Common: common.length, "Decided both ways": decided.length }]);
}

function definitionsOnly(file: string): string {
  const { $schema, definitions } = JSON.parse(readFileSync(file, "utf8"));
  const bundle = join(dirname(file), "definitions.json");
  writeFileSync(bundle, JSON.stringify({ $schema, definitions }, null, 2));
  return bundle;
}
