import { spawnSync } from "node:child_process";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { writeCompiled } from "../../src/compile/compile.js";
import { staleModules } from "../../src/compile/stale.js";
import { createProject, ROOT, runCli } from "../support/cli.js";

const ORDER = {
  type: "object",
  properties: {
    id: { type: "string", format: "uuid" },
    sku: { type: "string", pattern: "^[a-z]+(-[a-z0-9]+)*$" },
    tags: { type: "array", items: { type: "string" }, uniqueItems: true },
  },
  required: ["sku"],
};
const migration = (type) => `import { defineContract } from "schemaferry";
import v1 from "../schemas/${type}/1.json" with { type: "json" };
export default defineContract({ type: "${type}", normalized: v1, versions: { 1: { schema: v1 } } });`;
const shop = () =>
  createProject({
    "schemas/order/1.json": ORDER,
    "migrations/order.ts": migration("order"),
    "schemas/note/1.json": { type: "string" },
    "migrations/note.ts": migration("note"),
  });

test("a compiled contract is small, stands alone and is typed, and check holds it to its schemas", async () => {
  const project = shop();
  const { root } = project;
  expect(runCli(["compile", "order", "--out", "src/order.mjs"], { cwd: root }).stdout).toContain("src/order.d.mts");
  project.run(["compile", "--out", "src/all.mjs"]);
  const code = project.read("src/order.mjs");
  expect(code).not.toMatch(/new Function|\bimport\b|\brequire\(/);
  expect(gzipSync(code).length).toBeLessThan(20_000);
  const { default: order } = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
  expect(order.normalize('{"sku":"a-"}', { version: "1" }).issues).toMatchObject([{ path: "/sku", code: "pattern" }]);
  expect(order.emit("1", { sku: "a" }).value).toEqual({ type: "order", schemaVersion: "1", payload: { sku: "a" } });

  project.write({ "schemas/note/1.json": { type: "string", minLength: 1 } });
  const { status, stdout } = runCli(["check"], { cwd: root });
  expect([status, stdout.match(/compiled-stale +\S+/g)]).toEqual([1, [expect.stringContaining("src/all.mjs")]]);
}, 60_000);

test("other line ends leave a module fresh, and a move or an edit of its types does not", async () => {
  const project = shop();
  const { root } = project;
  project.git("init");
  await writeCompiled({ root, out: join(root, "a.mjs"), types: ["note"] });
  project.write({ "a.mjs": `\uFEFF${project.read("a.mjs").replaceAll("\n", "\r\n")}` });
  expect(await staleModules(root)).toEqual([]);
  project.write({ "a.d.mts": `${project.read("a.d.mts")}export type More = 1;` });
  expect(await staleModules(root)).toHaveLength(1);
  renameSync(join(root, "a.mjs"), join(root, "schemas/a.mjs"));
  expect(await staleModules(root)).toMatchObject([{ command: expect.stringContaining("compile note --out") }]);
});

test.each([
  ["a.js", ["note"], {}, "must end in .mjs"],
  ["a.mjs", ["nope"], {}, 'no contract "nope". It has note, order'],
  ["a.mjs", ["note"], { "a.mjs": "export const mine = 1;" }, "was not written by this command"],
  ["a.mjs", ["note"], { "migrations/note.ts": `${migration("note")} new URL(import.meta.url);` }, "import.meta.url"],
])("refuses %s of %j", async (out, types, files, message) => {
  const project = shop();
  project.write(files);
  await expect(writeCompiled({ root: project.root, out: join(project.root, out), types })).rejects.toThrow(message);
});

test("the types of a compiled registry tell its contracts apart", () => {
  const project = shop();
  project.run(["compile", "--out", "all.mjs"]);
  const paths = { schemaferry: [join(ROOT, "src/index.ts")] };
  const options = { strict: true, noEmit: true, module: "nodenext", target: "es2024", resolveJsonModule: true, paths };
  project.write({
    "tsconfig.json": {
      compilerOptions: { ...options, types: ["node"], typeRoots: [join(ROOT, "node_modules/@types")] },
      files: ["use.mts"],
    },
    "use.mts": `import registry from "./all.mjs";
      const result = registry.normalize("");
      export const text: string = !result.ok ? result.code : result.type === "note" ? result.value : result.value.sku;
      // @ts-expect-error
      registry.emit("order", "1", { sku: 1 });`,
  });
  const { stdout, status } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: project.root, encoding: "utf8" });
  expect([stdout, status]).toEqual(["", 0]);
}, 60_000);
