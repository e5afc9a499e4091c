import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { OPERATIONS, WORKLOADS } from "./workloads.js";

/** Writes a contract and a proposed schema for each workload, the same as operations in `operations/`, and `peer.mjs`. */
export function writeProject(root: string): void {
  for (const folder of ["migrations", "schemas", "operations/migrations", "operations/schemas"])
    mkdirSync(join(root, folder), { recursive: true });
  for (const { name, schemas, upgraders } of WORKLOADS) {
    const contract = (steps: readonly unknown[]) => `import { defineContract } from "schemaferry";
      const [v1, v2, v3] = ${JSON.stringify(schemas)};
      export default defineContract({
        type: "${name}",
        normalized: v3,
        versions: {
          "1.0.0": { schema: v1, to: "2.0.0", upgrade: ${steps[0]} },
          "2.0.0": { schema: v2, to: "3.0.0", upgrade: ${steps[1]} },
          "3.0.0": { schema: v3 },
        },
      });`;
    writeFileSync(join(root, "migrations", `${name}.ts`), contract(upgraders));
    const lists = (OPERATIONS[name] ?? []).map((operations) => JSON.stringify(operations));
    writeFileSync(join(root, "operations", "migrations", `${name}.ts`), contract(lists));
    writeFileSync(join(root, `${name}.json`), JSON.stringify(schemas[2]));
  }
  buildSync({
    entryPoints: [fileURLToPath(new URL("line-by-line.ts", import.meta.url))],
    outfile: join(root, "peer.mjs"),
    bundle: true,
    format: "esm",
    platform: "node",
    logLevel: "error",
  });
}
