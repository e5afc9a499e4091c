import { join } from "node:path";
import { type Bench, CLI } from "./harness/bench.js";
import { growth } from "./solver/growth.js";
import { realPairs } from "./solver/real-pairs.js";
import { vegaLite } from "./solver/vega-lite.js";

export default async function (bench: Bench): Promise<void> {
  realPairs(bench);

  const releases = ["2025-11-25", "2026-07-28"].map((name) => join(bench.shared, "real/mcp", `${name}.json`));
  await bench.processes("`diff` of two whole MCP releases", {
    schemaferry: { args: [CLI, "diff", ...releases], status: 1 },
    "node -e 0": { args: ["-e", "0"] },
  });

  if (!bench.quick) await vegaLite(bench);
  growth(bench);
}
