// What a small contract adds to a bundle, minified and gzipped.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Platform } from "esbuild";
import { type Bench, CLI } from "./harness/bench.js";

const ORDER = {
  type: "object",
  properties: {
    id: { type: "string", format: "uuid" },
    sku: { type: "string", pattern: "^[a-z]+(-[a-z0-9]+)*$" },
    tags: { type: "array", items: { type: "string" }, uniqueItems: true },
  },
  required: ["id", "sku"],
  additionalProperties: false,
};

const MIGRATION = `import { defineContract } from "schemaferry";
import schema from "../schemas/order/1.json" with { type: "json" };
export default defineContract({ type: "order", normalized: schema, versions: { 1: { schema } } });`;

export default async function (bench: Bench): Promise<void> {
  const root = bench.scratch();
  for (const folder of ["schemas/order", "migrations"]) mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, "schemas/order/1.json"), JSON.stringify(ORDER));
  writeFileSync(join(root, "migrations/order.js"), MIGRATION);
  execFileSync(process.execPath, [CLI, "compile", "order", "--out", "order.mjs"], { cwd: root });

  const row = async (title: string, file: string, platform: Platform) => {
    const options = { bundle: true, minify: true, write: false, format: "esm", logLevel: "error" } as const;
    const { outputFiles } = await build({ ...options, entryPoints: [join(root, file)], platform });
    const code = outputFiles[0]?.contents as Uint8Array;
    return { "": title, Bytes: code.length, Gzipped: gzipSync(code, { level: 9 }).length };
  };
  bench.table("A contract with a uuid, a pattern and uniqueItems", [
    await row("Compiled", "order.mjs", "browser"),
    await row("For a browser or a worker", "migrations/order.js", "browser"),
    await row("For Node, with Ajv", "migrations/order.js", "node"),
  ]);
}
