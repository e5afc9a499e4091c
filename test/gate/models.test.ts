import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contractWith } from "../agent/payout-contract.js";
import { createProject, ROOT } from "../support/cli.js";

const MODELS = `import { z } from "zod4";
import { MOST, STATES } from "./limits.js";

export const Order = z.object({ state: z.enum(STATES) });
export const tools = { count: { inputSchema: z.number().refine((n: number) => n <= MOST) } };
export const Stamp = z.date();
export const label = "no model";
`;
const limits = (states, most = 9) => `export const STATES = ${JSON.stringify(states)} as const, MOST = ${most};`;

function setUp(files) {
  const project = createProject({ "src/models.ts": MODELS, "src/limits.ts": limits(["new", "paid"]), ...files });
  symlinkSync(join(ROOT, "node_modules/zod4"), project.path("../node_modules/zod4"));
  project.commit();
  const check = (...paths) => {
    const { status, stdout, stderr } = project.run(["check", ...paths, "--against", "main", "--format", "json"]);
    if (status === 2) return { status, stderr };
    const { comparisons, problems } = JSON.parse(stdout);
    const blocking = comparisons.flatMap(({ name, changes }) =>
      changes.filter(({ effect }) => effect === "blocks").map(({ severity }) => `${name} ${severity}`),
    );
    return {
      status,
      found: [...blocking, ...problems.filter(({ severity }) => severity !== "warning").map(({ rule }) => rule)],
    };
  };
  return { ...project, check };
}

test("a constant that a model imports is read from each revision", () => {
  const { write, check } = setUp();
  write({ "src/limits.ts": limits(["new"]) });
  expect(check("src/models.ts")).toEqual({ status: 1, found: ["src/models.ts#Order breaking"] });
  write({ "src/limits.ts": limits(["new", "paid", "sent"]) });
  expect(check("src/models.ts")).toEqual({ status: 0, found: [] });
  write({ "src/limits.ts": limits(["new", "paid"], 5) });
  expect(check("src/models.ts")).toEqual({ status: 3, found: ["src/models.ts#tools.count.inputSchema unknown"] });
  expect(check("src/models.ts#Order")).toEqual({ status: 0, found: [] });
  expect(check("src/models.ts#Ordre")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no exported model"),
  });
});

test("the settings' modules are followed through a move, and no other is run", () => {
  const { write, check } = setUp({
    "schemaferry.json": { paths: ["src/m*.ts"] },
    "src/server.ts": "throw new Error()",
  });
  const more =
    'import { z } from "zod4"; export const Order = z.object({ state: z.string() }), Stamp = z.date().min(new Date(0));';
  write({ "src/models.ts": "export {};", "src/more.ts": more });
  expect(check()).toEqual({ status: 1, found: ["schema-deleted", "schema-unreadable"] });
});

test("what the old module could only take from the disk leaves it undecided", () => {
  const { write, check } = setUp({
    ".gitignore": "limits.ts",
    "package.json": { dependencies: { shared: "1.0.0" } },
    "../node_modules/shared/index.js": "",
    "src/models.ts": `import "shared"; import { statSync } from "node:fs"; statSync("."); ${MODELS}`,
  });
  write({ "package.json": { dependencies: { shared: "2.0.0" } } });
  expect(check("src/models.ts#Order")).toEqual({ status: 3, found: Array(3).fill("file-not-compared") });
});

const importing = (from) =>
  `import { z } from "zod4"; import { STATES } from "${from}"; export const Order = z.enum(STATES);`;

test("an alias leads where each revision's own settings say", () => {
  const aliases = (target) => ({ compilerOptions: { paths: { "@/*": ["./none/*"], "@/limits": [target] } } });
  const { write, path, check } = setUp({
    "tsconfig.json": '{ "extends": "./base", /* shared */ }',
    "base.json": aliases("./src/limits.ts"),
    "src/models.ts": importing("@/limits"),
  });
  rmSync(path("src/limits.ts"));
  write({ "base.json": aliases("./src/few.ts"), "src/few.ts": limits(["new"]) });
  expect(check("src/models.ts")).toEqual({ status: 1, found: ["src/models.ts#Order breaking"] });
});

test("an import that package.json re-routes, or that is made at run time, leaves the old module undecided", () => {
  const { write, check } = setUp({
    "package.json": { imports: { "#limits": "./src/limits.ts" } },
    "src/few.ts": limits(["new"]),
    "src/models.ts": importing("#limits"),
    "src/late.cjs": 'exports.Order = require("zod4").z.enum(require([__dirname, "states.json"].join("/")));',
    "src/states.json": ["new", "paid"],
  });
  write({ "package.json": { imports: { "#limits": "./src/few.ts" } }, "src/states.json": ["new"] });
  expect(check("src/models.ts", "src/late.cjs#Order")).toEqual({
    status: 3,
    found: Array(2).fill("file-not-compared"),
  });
});

test("diff and sample take a model, also one that a class or a namespace holds", () => {
  const { run } = setUp({
    "src/dto.ts": `import { z } from "zod4"; export * as all from "./models.js";
      class Base { static schema = z.object({ state: z.enum(["new", "paid"]).refine((it) => it === "paid") }); }
      export class Dto extends Base {}`,
  });
  expect(run(["diff", "src/dto.ts#all.Order", "src/dto.ts#Dto.schema"]).status).toBe(3);
  const lines = run(["sample", "src/dto.ts#Dto.schema"]).stdout.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).state)).toEqual(Array(10).fill("paid"));
  expect(run(["sample", "src/dto.ts"])).toMatchObject({ status: 2, stderr: expect.stringContaining("Name one") });
});

test("a task is compared as a contract: its policy, its refinements, and its output as its callers read it", () => {
  const task = (policy, most, states) => `import { z } from "zod4"; import { defineTask } from "schemaferry/agent";
    export const pay = defineTask({ ...${JSON.stringify(contractWith(policy))},
      inputSchema: z.number().refine((n) => n < ${most}), outputSchema: z.enum(${JSON.stringify(states)}) });`;
  const { write, check } = setUp({ "src/tasks.ts": task({}, 9, ["paid"]) });
  write({ "src/tasks.ts": task({ unattended: true }, 5, ["paid", "held"]) });
  const severities = check("src/tasks.ts").found.map((it) => it.split(" ").at(-1));
  expect(severities.sort()).toEqual(["breaking", "breaking", "unknown"]);
});

test("a value that both revisions share through globalThis leaves the module undecided", () => {
  const cached = (states) => `export const STATES = (globalThis.states ??= ${JSON.stringify(states)}), MOST = 9;`;
  const { write, check } = setUp({ "src/limits.ts": cached(["new", "paid"]) });
  write({ "src/limits.ts": cached(["new"]) });
  expect(check("src/models.ts#Order")).toEqual({ status: 3, found: ["file-not-compared"] });
});
