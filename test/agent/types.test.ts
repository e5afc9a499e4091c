import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProject, ROOT } from "../support/cli.js";

test("the agent pages' examples and the example program compile under strict settings", () => {
  const files = {};
  for (const page of ["agent", "agent-tasks", "agent-approvals"]) {
    let name = "";
    const blocks = readFileSync(join(ROOT, `docs/${page}.md`), "utf8").matchAll(/^```ts *(\w*)\n([\s\S]*?)^```$/gm);
    for (const { 1: mark, 2: code, index } of blocks) {
      if (mark !== "continue") name = `${page}-${index}.mts`;
      files[name] = (files[name] ?? "") + code;
    }
  }
  const paths = {
    schemaferry: "src/index.ts",
    "schemaferry/agent": "src/agent/index.ts",
    "schemaferry/schemas/*": "src/agent/schemas/*",
    zod: "node_modules/zod4/index.d.ts",
    pg: "node_modules/@types/pg/index.d.ts",
    "@modelcontextprotocol/sdk/*": "node_modules/@modelcontextprotocol/sdk/dist/esm/*",
  };
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    target: "es2024",
    module: "nodenext",
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
    paths: Object.fromEntries(Object.entries(paths).map(([name, path]) => [name, [join(ROOT, path)]])),
  };
  const include = ["*.mts", join(ROOT, "examples/agent/main.ts"), join(ROOT, "test/agent/typed-uses.ts")];
  const { root } = createProject({ ...files, "tsconfig.json": { compilerOptions, include } });
  const { stdout, status } = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: root, encoding: "utf8" });
  expect([stdout, status, Object.keys(files).length > 3]).toEqual(["", 0, true]);
});
