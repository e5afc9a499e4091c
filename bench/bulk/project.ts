import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { WORKLOADS } from "./workloads.js";

/** Writes a contract and a proposed schema for each workload, and the peers' script as `peer.mjs`. */
export function writeProject(root: string): void {
  for (const folder of ["migrations", "schemas"]) mkdirSync(join(root, folder), { recursive: true });
  for (const { name, schemas, upgraders } of WORKLOADS) {
    const contract = `import { defineContract } from "schemaferry";
      const [v1, v2, v3] = ${JSON.stringify(schemas)};
      export default defineContract({
        type: "${name}",
        normalized: v3,
        versions: {
          "1.0.0": { schema: v1, to: "2.0.0", upgrade: ${upgraders[0]} },
          "2.0.0": { schema: v2, to: "3.0.0", upgrade: ${upgraders[1]} },
          "3.0.0": { schema: v3 },
        },
      });`;
    writeFileSync(join(root, "migrations", `${name}.ts`), contract);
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
