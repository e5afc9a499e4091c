import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { loadMigrations } from "../../../src/workspace/migrations/load.js";
import { enterProject } from "../../gate/support.js";

const define = (type, schema = "{}") =>
  `import { defineContract } from "schemaferry";
   export default defineContract({ type: "${type}", normalized: ${schema}, versions: { 1: { schema: ${schema} } } });`;

test("migrations load as they are written, where the package is not installed", async () => {
  const project = enterProject({
    "schemas/a/1.json": '\uFEFF{"maxLength": 1}',
    "migrations/a.ts": `import schema from "../schemas/a/1.json"; import { same } from "./helper.js"; ${define("a", "same(schema)")}`,
    "migrations/helper.ts": "export const same = <T>(value: T): T => value;",
    "migrations/b.mjs": `import { readFileSync } from "node:fs";
      const schema = await JSON.parse(readFileSync(new URL("b.data", import.meta.url))); ${define("b", "schema")}`,
    "migrations/b.data": { maxLength: 2 },
    "migrations/c.js": `import schema from "limits"; ${define("c", "schema")}`,
    "node_modules/limits/index.js": "module.exports = { maxLength: 3 };",
    "migrations/001-create-tables.js": 'throw new Error("This is not ours to run");',
  });
  rmSync(project.path("../node_modules"), { recursive: true });
  const migrations = await loadMigrations(project.root);
  expect(migrations.map(({ file, contract }) => [file, contract.normalized.schema])).toEqual([
    ["migrations/a.ts", { maxLength: 1 }],
    ["migrations/b.mjs", { maxLength: 2 }],
    ["migrations/c.js", { maxLength: 3 }],
  ]);
});

test.each([
  ["const a = ;", /^migrations\/a\.ts:1:11: /],
  ["export default {};", /^migrations\/a\.ts: the default export must be defineContract/],
  ['throw new Error("No database");', /^migrations\/a\.ts: No database$/],
  [define("b"), /Both migrations\/a\.ts and migrations\/b\.ts/],
])("names the fault in %s", async (code, message) => {
  const project = enterProject({ "schemas/a/1.json": {}, "migrations/a.ts": code, "migrations/b.ts": define("b") });
  await expect(loadMigrations(project.root)).rejects.toThrow(message);
});

test.each(["js", "cjs", "cts"])("a CommonJS migration loads from a .%s file", async (extension) => {
  const project = enterProject({
    "migrations/a.data": { maxLength: 1 },
    [`migrations/a.${extension}`]: `const { defineContract } = require("schemaferry");
      const schema = JSON.parse(require("node:fs").readFileSync(__dirname + "/a.data"));
      module.exports = defineContract({ type: "a", normalized: schema, versions: { 1: { schema } } });`,
  });
  const [{ contract }] = await loadMigrations(project.root);
  expect(contract.normalized.schema).toEqual({ maxLength: 1 });
});
