import { rmSync } from "node:fs";
import { join } from "node:path";
import { reports } from "./boundary/reports.js";
import { writeProject } from "./bulk/project.js";
import { writeStore } from "./bulk/store.js";
import { type Bench, CLI } from "./harness/bench.js";

export default async function (bench: Bench): Promise<void> {
  const cwd = bench.scratch();
  writeProject(cwd);
  const before = (): void => rmSync(join(cwd, "out.jsonl"), { force: true });

  for (const size of bench.quick ? [100, 30_000] : [100, 10_000, 100_000, 1_000_000]) {
    const artifacts = `${size.toLocaleString("en")} artifacts of 1 KB`;
    const timing = { rounds: size < 1_000_000 ? 3 : 1 };
    writeStore(join(cwd, "store.jsonl"), size, (turn) => turn % 3);
    await bench.processes(
      `migrate ${artifacts}, of three types in three versions`,
      {
        schemaferry: { args: [CLI, "migrate", "store.jsonl", "--out", "out.jsonl"], cwd, before },
        "schemaferry, with operations": {
          args: [CLI, "migrate", "../store.jsonl", "--out", "../out.jsonl"],
          cwd: join(cwd, "operations"),
          before,
        },
        "line by line, Ajv by hand": { args: ["peer.mjs", "ajv", "store.jsonl", "out.jsonl"], cwd, before },
        "line by line, verzod": { args: ["peer.mjs", "verzod", "store.jsonl", "out.jsonl"], cwd, before },
      },
      timing,
    );

    writeStore(join(cwd, "store.jsonl"), size, (turn) => (turn % 100 === 0 ? 1 : 2), [reports]);
    await bench.processes(
      `replay ${artifacts}, of which one in a hundred fails`,
      {
        schemaferry: { args: [CLI, "replay", "reports.json", "store.jsonl"], cwd, status: 1 },
        "line by line, Ajv by hand": { args: ["peer.mjs", "replay", "store.jsonl"], cwd },
      },
      timing,
    );
  }
}
