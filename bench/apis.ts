import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { extensionOf, readApiPairs } from "../test/conformance/api-pairs.js";
import { type Bench, CLI } from "./harness/bench.js";
import { formatDuration, formatRatio } from "./harness/table.js";

const PEER = fileURLToPath(new URL("apis/api-smart-diff.cjs", import.meta.url));

/** `diff` on the six large pairs of real API descriptions, as a whole process, beside api-smart-diff. */
export default async function (bench: Bench): Promise<void> {
  const cwd = bench.scratch();
  let [ours, theirs] = [0, 0];
  for (const pair of readApiPairs(bench.shared, "openapi-history").slice(bench.quick ? -1 : -6)) {
    const files = (["old", "new"] as const).map((side) => {
      const file = `${side}.${extensionOf(pair[side])}`;
      writeFileSync(join(cwd, file), pair[side]);
      return file;
    });
    const [own = 0, peer = 0] = await bench.processes(
      `${pair.id}, ${Math.round(pair.new.length / 1024)} KB`,
      {
        "schemaferry diff": { args: [CLI, "diff", ...files], cwd, status: 1 },
        "api-smart-diff": { args: [PEER, ...files], cwd },
      },
      { rounds: 3 },
    );
    [ours, theirs] = [ours + own, theirs + peer];
  }
  bench.table("All pairs", [
    { "": "schemaferry diff", Time: formatDuration(ours), Relative: formatRatio(1) },
    { "": "api-smart-diff", Time: formatDuration(theirs), Relative: formatRatio(theirs / ours) },
  ]);
}
