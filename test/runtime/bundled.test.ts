import { spawnSync } from "node:child_process";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { createProject } from "../support/cli.js";

const APP = `
import { defineContract } from "schemaferry";
const schema = { type: "array", minItems: 1, items: { format: "uuid" } };
console.log(defineContract({ type: "ids", normalized: schema, versions: { 1: { schema } } }).normalize('["x"]', { version: "1" }).issues[0].code);
`;

test.each(["esm", "cjs"])("the runtime works bundled as %s, and needs no module of Node's", async (format) => {
  const { root } = createProject();
  const { outputFiles } = await build({
    stdin: { contents: APP, resolveDir: root },
    bundle: true,
    minify: true,
    write: false,
    logLevel: "error",
    format,
  });
  const type = format === "esm" ? "module" : "commonjs";
  const run = spawnSync(process.execPath, [`--input-type=${type}`], { input: outputFiles[0].text, encoding: "utf8" });
  expect(run.stdout + run.stderr).toBe("format\n");
});
