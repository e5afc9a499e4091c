import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { acceptFinding } from "../../src/gate/waivers.js";
import { init } from "../../src/release/init.js";
import { release } from "../../src/release/release.js";
import { loadMigrations } from "../../src/workspace/migrations/load.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { enterProject, errors } from "../gate/support.js";
import { ROOT } from "../support/cli.js";

// The steps of a model with a refinement are tested and not proved, and a few random artifacts will do here.
vi.mock("../../src/gate/fixtures/run.js", async (original) => {
  const { runTests } = await original();
  return { runTests: (run) => runTests({ ...run, runs: 3 }) };
});

const MODELS = `import { z } from "zod4";
import { MOST, UNLUCKY } from "./limits.js";

export const Other = z.object({ order: z.string() });
export const Order = z
  .object({ note: z.string(), count: z.int().max(MOST).default(1), key: z.string().default(() => crypto.randomUUID()) })
  .refine((order) => order.count !== UNLUCKY, "Unlucky");
`;

async function started(files = {}, sources = ["src/models.ts#Order"]) {
  const project = enterProject({
    "src/limits.ts": "export const MOST = 50;\nexport const UNLUCKY = 13;\n",
    "src/models.ts": MODELS,
    ...files,
  });
  for (const name of ["zod4", "typebox"])
    symlinkSync(join(ROOT, "node_modules", name), project.path(`../node_modules/${name}`));
  return {
    ...project,
    ...(await init(openProject(), { sources, version: "1.0.0" })),
    edit: (file, from, to) => project.write({ [file]: project.read(file).replaceAll(from, to) }),
    release: (more) => release(openProject(), { type: "order", ...more }),
    normalize: async (version, payload) =>
      (await loadMigrations(project.root))[0].contract.normalize(payload, { version }),
  };
}

test("an edit of a released model fails the check, unless it changes nothing", async () => {
  const project = await started();
  expect(await project.check()).toMatchObject({ status: "pass", problems: [] });
  for (const [file, from, to, expected] of [
    ["src/limits.ts", "50", "51", ["released-edited"]],
    ["src/limits.ts", "13", "14", ["released-edited"]],
    ["src/models.ts", "default(1)", "default(2)", ["released-edited"]],
    ["src/models.ts", "(order) => order.", "(it) => it.", []],
    ["src/models.ts", '"Unlucky")', '"Not that").describe("An order")', []],
  ]) {
    const before = project.read(file);
    project.edit(file, from, to);
    expect(errors(await project.check()), to).toEqual(expected);
    project.write({ [file]: before });
  }
});

test("old versions keep their own defaults and refinements while the model moves on", async () => {
  const project = await started();
  project.edit("src/limits.ts", "50", "60");
  expect((await project.release()).report.status).toBe("pass");
  project.edit("src/models.ts", "default(1)", "default(2)");
  project.edit("src/models.ts", "note", "notes");
  project.edit("src/models.ts", "order.count !== UNLUCKY", "order.count !== UNLUCKY || order.notes !== ''");
  expect((await project.release()).lines).toContain("Froze order 2.0.0 in schemaferry.lock");
  expect(await project.check()).toMatchObject({ status: "pass" });
  expect((await project.normalize("1.0.0", { note: "a" })).value).toMatchObject({ notes: "a", count: 1 });
  expect((await project.normalize("1.0.0", { note: "a", count: 13 })).code).toBe("invalid_payload");
  expect((await project.normalize("2.0.0", { notes: "a", count: 13 })).ok).toBe(true);

  project.edit("migrations/order/1.0.0/limits.ts", "13", "14");
  const report = await project.check();
  expect(errors(report)).toEqual(["released-edited"]);
  await acceptFinding(project.root, { accepted: report.problems[0].fingerprint, reason: "As after a new Zod" });
  expect((await project.check()).status).toBe("pass");
  project.edit("migrations/order/1.0.0/limits.ts", "14", "15");
  expect((await project.check()).status).toBe("fail");
});

test("a changed refinement is released only as a major that the author names", async () => {
  const project = await started();
  await expect(project.release()).rejects.toThrow("is the same as 1.0.0");
  project.edit("src/models.ts", "order.count !== UNLUCKY", "order.count !== UNLUCKY || order.note !== ''");
  expect((await project.release()).report).toMatchObject({
    status: "undecided",
    comparisons: [{ file: "src/models.ts", name: "src/models.ts#Order" }],
  });
  expect(existsSync("schemas/order/2.0.0.json")).toBe(false);
  expect((await project.release({ version: "2.0.0" })).report.status).toBe("pass");
});

test("a model that reads the program's state is not copied, and the next version is another model", async () => {
  const models = `import { z } from "zod4";
export const banned = new Set<string>();
export const Order = z.object({ id: z.string().refine((id) => !banned.has(id)) });
`;
  const project = await started({ "src/models.ts": models });
  expect(project.lines.join("\n")).toContain("No copy of Order was kept: it reads banned");
  project.write({ "src/models.ts": models.replace("id: z", "note: z.string().optional(), id: z") });
  await expect(project.release()).rejects.toThrow("--model");
  project.write({ "src/models.ts": `${models}export const OrderV2 = Order.extend({ note: z.string().optional() });` });
  expect((await project.release({ model: "src/models.ts#OrderV2" })).report.status).toBe("pass");
  expect(project.read("migrations/order.ts")).toMatch(/normalized: OrderV2.*schema: Order }.*schema: OrderV2 }/s);
});

test("init adopts a contract of models that was written by hand", async () => {
  const contract = `import { defineContract } from "schemaferry";
import { z } from "zod4";
import { Order } from "../src/models.js";
export default defineContract({ type: "order", normalized: Order, versions: {
  1: { schema: z.strictObject({ note: z.string() }) },
  2: { schema: Order },
} });`;
  const { lines } = await started({ "migrations/order.ts": contract }, []);
  expect(lines).toEqual(
    expect.arrayContaining(["Wrote migrations/order/2/models.ts", "Froze order 1 in schemaferry.lock"]),
  );
});

test("a TypeBox model is released in the same way", async () => {
  const models = 'import { Type } from "typebox";\nexport const Order = Type.Object({ note: Type.String() });';
  const project = await started({ "src/models.ts": models }, ["src/models.ts"]);
  project.edit("src/models.ts", "note", "notes");
  expect(errors(await project.check())).toEqual(["released-edited"]);
  await project.release();
  expect((await project.normalize("1.0.0", { note: "a" })).value).toEqual({ notes: "a" });
});

test("a copy never replaces files that the author keeps in its folder", async () => {
  const [path, text] = ["migrations/order/1.0.0/models.ts", MODELS.replace("./limits", "../../../src/limits")];
  const { read, lines } = await started({ [path]: text }, [`${path}#Order`]);
  expect(read(path)).toBe(text);
  expect(lines.join("\n")).toContain("No copy of Order was kept: migrations/order/1.0.0/ holds files of your own.");
});
