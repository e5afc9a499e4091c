import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { v3 } from "./bulk/schemas.js";
import { writeStore } from "./bulk/store.js";
import { type Bench, CLI } from "./harness/bench.js";

const helper = (name: string): string => fileURLToPath(new URL(`bulk/${name}.js`, import.meta.url));

const CONTRACT = `
import { defineContract } from "schemaferry";
import { toV2, toV3, v1, v2, v3 } from ${JSON.stringify(helper("schemas"))};

export default defineContract({
  type: "ticket",
  normalized: v3,
  versions: {
    "1.0.0": { schema: v1, to: "2.0.0", upgrade: toV2 },
    "2.0.0": { schema: v2, to: "3.0.0", upgrade: toV3 },
    "3.0.0": { schema: v3 },
  },
});
`;

export default async function (bench: Bench): Promise<void> {
  const cwd = bench.scratch();
  for (const folder of ["migrations", "schemas"]) mkdirSync(join(cwd, folder));
  writeFileSync(join(cwd, "migrations/ticket.ts"), CONTRACT);
  writeFileSync(join(cwd, "proposed.json"), JSON.stringify(v3));
  const before = (): void => rmSync(join(cwd, "out.jsonl"), { force: true });

  for (const size of bench.quick ? [100, 30_000] : [100, 100_000, 1_000_000]) {
    writeStore(join(cwd, "store.jsonl"), size);
    const title = `${size.toLocaleString("en")} artifacts of 1 KB in three versions`;
    const timing = { rounds: size > 100 ? 1 : 3 };
    await bench.processes(
      `migrate ${title}`,
      {
        schemaferry: { args: [CLI, "migrate", "store.jsonl", "--out", "out.jsonl"], cwd, before },
        "line by line, Ajv by hand": { args: [helper("ajv-migrate"), "store.jsonl", "out.jsonl"], cwd, before },
        "line by line, verzod": { args: [helper("verzod-migrate"), "store.jsonl", "out.jsonl"], cwd, before },
      },
      timing,
    );
    // Replay meets what a release candidate usually does: nearly everything passes.
    writeStore(join(cwd, "store.jsonl"), size, (index) => (index % 100 === 0 ? 2 : 3));
    await bench.processes(
      `replay ${size.toLocaleString("en")} artifacts of 1 KB, one in a hundred failing`,
      {
        schemaferry: { args: [CLI, "replay", "proposed.json", "store.jsonl"], cwd, status: 1 },
        "line by line, Ajv by hand": { args: [helper("ajv-replay"), "store.jsonl"], cwd },
      },
      timing,
    );
  }
}
