import { expect, test } from "vitest";
import { init } from "../../src/release/init.js";
import { release } from "../../src/release/release.js";
import { retire } from "../../src/release/retire.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { enterProject, errors, object, order } from "./support.js";

const contract = (versions, normalized) => `import { defineContract } from "schemaferry";
export default defineContract(${JSON.stringify({ type: "order", normalized, versions })});`;

async function frozen() {
  const project = enterProject({ "schemas/order/1.0.0.json": order(), "schemas/order/2.0.0.json": order(["new"]) });
  await init(openProject(), { sources: [], version: "1.0.0" });
  return project;
}

test("a released version may be reworded, but not changed or deleted", async () => {
  const project = await frozen();
  project.write({ "schemas/order/1.0.0.json": JSON.stringify({ description: "An order", ...order(["paid", "new"]) }) });
  expect((await project.check()).status).toBe("pass");
  project.write({ "schemas/order/1.0.0.json": order(["new", "paid", "sent"]) });
  expect(errors(await project.check())).toEqual(["released-edited"]);
  project.remove("schemas");
  expect(errors(await project.check())).toEqual(["released-deleted", "released-deleted"]);
});

test("a deleted release is a finding, although its migration no longer loads", async () => {
  const project = enterProject({ "order.json": order() });
  await init(openProject(), { sources: ["order.json"], version: "1.0.0" });
  project.remove("schemas/order/1.0.0.json");
  expect(errors(await project.check())).toEqual(["released-deleted"]);
});

test("a released version may be rewritten, where git has the original to prove it against", async () => {
  const project = await frozen();
  const rewrite = (...states) => {
    const schema = order([], { state: { anyOf: states.map((state) => ({ const: state })) } });
    project.write({ "schemas/order/1.0.0.json": schema });
  };
  project.commit();
  rewrite("new", "paid");
  project.commit();
  expect((await project.check()).status).toBe("pass");
  rewrite("new", "paid", "sent");
  expect((await project.check()).problems[0]).toMatchObject({
    rule: "released-edited",
    examples: [{ value: { state: "sent" } }],
  });
  rewrite("new", "paid");
  project.remove(".git");
  expect(errors(await project.check())).toEqual(["released-edited"]);
});

test("a release is news until the lock file has it, or the merge base's does", async () => {
  const project = await frozen();
  const news = async (request) => (await project.check(request)).comparisons.filter(({ historic }) => !historic);
  expect(await project.check({ paths: ["order"] })).toMatchObject({ rollout: "writers-first" });
  expect(await news()).toEqual([]);
  project.commit();
  project.write({ "schemas/order/1.1.0.json": order(["new", "paid", "sent"]) });
  expect(await news()).toMatchObject([{ versions: { new: "1.1.0" } }]);
  await release(openProject(), { type: "order" });
  expect(await news()).toEqual([]);
  expect(await news({ against: "main" })).toMatchObject([{ versions: { new: "1.1.0" } }]);
});

test("a retired version may go, but a line of the lock file may not", async () => {
  const project = await frozen();
  project.commit();
  project.remove("schemas/order/1.0.0.json");
  await retire(openProject(), "order", "1.0.0", "All migrated");
  expect((await project.check({ against: "main" })).status).toBe("pass");
  project.write({ "schemaferry.lock": project.read("schemaferry.lock").replace(/.*"2\.0\.0".*\n/, "") });
  expect(errors(await project.check({ against: "main" }))).toEqual(["release-unlocked"]);
});

test("a release that the merge base has is still checked, but is no news", async () => {
  const project = await frozen();
  project.commit();
  expect(await project.check({ against: "main" })).toMatchObject({
    rollout: undefined,
    comparisons: [{ historic: true }],
  });
});

test("a contract must have the versions and the schemas of the files", async () => {
  const project = enterProject({
    "schemas/order/1.0.0.json": order(["new"]),
    "schemas/order/1.1.0.json": order(),
    "migrations/order.mjs": contract({ "1.0.0": { schema: order() }, "1.2.0": { schema: order() } }, order()),
  });
  const problems = (await project.check()).problems.filter(({ rule }) => rule === "contract-mismatch");
  expect(problems.map(({ message }) => message)).toEqual([
    expect.stringContaining("schema for 1.0.0 is not the one"),
    expect.stringContaining("lacks order 1.1.0"),
    expect.stringContaining("1.2.0 has no file"),
  ]);
});

test("a changed unit needs an upgrader, although every artifact validates", async () => {
  const [cents, euros] = ["cents", "euros"].map((unit) => object({ price: { type: "number", "x-unit": unit } }));
  const project = enterProject({
    "schemas/order/1.json": cents,
    "schemas/order/2.json": euros,
    "migrations/order.js": contract({ 1: { schema: cents }, 2: { schema: euros } }, euros),
  });
  expect(errors(await project.check())).toEqual(["upgrader-missing"]);
});

test("a normalized form needs a contract", async () => {
  const project = enterProject({ "schemas/order/1.json": order(), "schemas/order/normalized.json": order() });
  expect(errors(await project.check())).toEqual(["contract-missing"]);
});

function withUpgrader(v1, v2, members) {
  return enterProject({
    "schemas/order/1.json": v1,
    "schemas/order/2.json": v2,
    "migrations/order.ts": `import { defineContract, refuse } from "schemaferry";
      import v1 from "../schemas/order/1.json"; import v2 from "../schemas/order/2.json";
      export default defineContract({
        type: "order", normalized: v2, versions: { 1: { schema: v1, ${members} }, 2: { schema: v2 } },
      });`,
  });
}

test.each([
  ["upgrade: (map) => map", ["valid"]],
  ['upgrade: (map) => map, refuses: "Never"', ["valid"]],
  ['upgrade: (map) => ("a/b" in map ? refuse("Reserved") : map), refuses: "Reserved"', []],
])("a break on a name that only the newer schema knows, with %s", async (members, expected) => {
  const map = { type: "object", additionalProperties: { type: "string" } };
  const project = withUpgrader(map, { ...map, properties: { "a/b": { type: "null" } } }, members);
  expect(errors(await project.check())).toEqual(expected);
});

test.each([
  ["", "upgrader-missing"],
  ["upgrade: (payload) => payload", "valid"],
])("where writers may send any property, a step must cover a newly declared one: %s", async (members, rule) => {
  const open = (more) => ({ type: "object", properties: { id: { type: "string" }, ...more } });
  const project = withUpgrader(open(), open({ note: { type: "null" } }), members);
  expect(errors(await project.check())).toEqual([]);
  expect(errors(await project.check({}, { writers: "any" }))).toEqual([rule]);
});

test("init gives its copies a $schema, and contracts that lose theirs give one warning", async () => {
  const { $schema: _, ...bare } = order();
  const project = enterProject({ "a.json": bare, "b.json": bare, "c.json": bare });
  await init(openProject(), { sources: ["a.json", "b.json", "c.json"], version: "1.0.0" });
  expect((await project.check()).problems).toEqual([]);
  for (const type of ["a", "b", "c"]) project.write({ [`schemas/${type}/1.0.0.json`]: bare });
  expect((await project.check()).problems).toMatchObject([
    { message: "a has no $schema in 1.0.0, so other tools must guess. Other contracts that lack one: 2." },
  ]);
});

test("a refusal is noted once, for all the versions that pass through its step", async () => {
  const project = enterProject({
    "schemas/order/1.json": order(),
    "schemas/order/2.json": order(),
    "migrations/order.ts": `import { defineContract, refuse } from "schemaferry";
      import schema from "../schemas/order/1.json";
      const upgrade = (order) => (order.state === "paid" ? refuse("Settled") : order);
      export default defineContract({
        type: "order", normalized: schema, versions: { 1: { schema, to: "2" }, 2: { schema, upgrade, refuses: "Settled" } },
      });`,
  });
  const notes = (await project.check()).problems.filter(({ rule }) => rule === "artifacts-refused");
  expect(notes).toMatchObject([{ message: expect.stringMatching(/ in 1, \d+ of \d+ in 2\): Settled$/) }]);
});
