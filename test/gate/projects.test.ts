import { expect, test } from "vitest";
import { accept } from "../../src/gate/accept.js";
import { check } from "../../src/gate/check.js";
import { diff } from "../../src/gate/diff.js";
import { findMoves } from "../../src/gate/history/moves.js";
import { acceptFinding } from "../../src/gate/waivers.js";
import { release } from "../../src/release/release.js";
import { renumber } from "../../src/release/renumber.js";
import { readLock } from "../../src/workspace/lock/file.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { blockers, committed, enterProject, errors, order } from "./support.js";

const registry = (name, upgrade) => ({
  [`packages/${name}/schemas/order/1.json`]: order(),
  [`packages/${name}/migrations/order.ts`]: `import { defineContract } from "schemaferry";
    import schema from "../schemas/order/1.json";
    export default defineContract({ type: "order", normalized: schema, versions: { 1: { schema, upgrade: ${upgrade} } } });`,
});

test("one check runs every package's registry", async () => {
  const project = enterProject({
    ...registry("a", "(it) => it"),
    ...registry("b", '() => { throw new Error("No"); }'),
  });
  const fromFirst = (...paths) => check(openProject({}, paths.slice(0, 1).map(project.path)), { paths });
  for (const report of [await fromFirst("packages/a", "packages/b"), await project.check()]) {
    expect(report).toMatchObject({ status: "fail", counts: { contracts: 2 } });
  }
  project.write({
    "schemaferry.json": { exclude: ["packages/b"] },
    "service/schemas/a.json": order(),
    "service/migrations/001.sql": "",
  });
  expect(await project.check()).toMatchObject({ status: "pass", counts: { contracts: 1, projects: 2 } });
});

test("each package has its own settings and waivers", async () => {
  const schemas = (schema) => ({ "a/x.json": schema, "b/x.json": schema, "c/x.json": schema });
  const project = committed({
    ...schemas(order(["new"])),
    "a/schemaferry.json": { mode: "full" },
    "b/schemaferry.json": {},
  });
  project.write(schemas(order()));
  const found = blockers(await project.gate());
  expect(found).toMatchObject([{ new: { file: "a/x.json" } }]);
  await accept(openProject(), [{ accepted: found[0].fingerprint, reason: "Meant" }]);
  expect(readLock(project.path("a")).waivers).toHaveLength(1);
  project.write({ "c/schemaferry.json": { mode: "forward" } });
  project.remove("b");
  expect(errors(await project.gate()).sort()).toEqual(["gate-loosened", "schema-deleted"]);
});

test("a waiver that the root's lock file holds for a package's file still covers it", async () => {
  const project = committed({ "a/x.json": order(), "old.json": order(), "a/schemaferry.json": {} });
  project.write({ "a/x.json": order(["new"]) });
  const [{ fingerprint }] = blockers(diff(openProject(), "old.json", "a/x.json"));
  await acceptFinding(project.root, { accepted: fingerprint, reason: "Never sent" });
  expect(await project.gate()).toMatchObject({ status: "pass", problems: [] });
});

test("the second branch to release a number fails, and one command renumbers it", async () => {
  const schema = (...more) => ({ $id: "https://example.com/order/next.json", ...order(["new", ...more]) });
  const project = enterProject({ "schemas/order/next.json": schema() });
  await release(openProject(), { type: "order", contract: true });
  project.commit();
  const releaseWith = async (...states) => {
    project.write({ "schemas/order/next.json": schema(...states) });
    await release(openProject(), { type: "order" });
    project.commit();
  };
  project.git("branch", "second");
  await releaseWith("paid");
  project.git("switch", "--quiet", "second");
  project.write({ "compat-fixtures/order/1.1.0/valid/sent.json": { id: "a", state: "sent" } });
  await releaseWith("paid", "sent");
  expect(errors(await project.check({ against: "main" }))).toEqual(["version-taken"]);

  await renumber(openProject(), "order", "main");
  expect(project.read("schemas/order/1.2.0.json")).toContain("example.com/order/1.2.0.json");
  expect(project.read("migrations/order.ts")).not.toMatch(/1.1.0/);
  expect(readLock(project.root).releases.map(({ version }) => version)).toEqual(["1.0.0", "1.2.0"]);
  expect(await project.check({ against: "main" })).toMatchObject({ status: "pass", counts: { fixtures: 1 } });
});

test.each([
  ["their folders", (index) => `record${index}`, () => "same"],
  ["their content", (index, side) => `${side}${index}`, (index) => `field${index}`],
])("many moved and edited files of one name are told apart by %s", (_, folderOf, fieldOf) => {
  const files = (side, states) =>
    Array.from({ length: 200 }, (_, index) => ({
      path: `/${side}/${folderOf(index, side)}/v/schema.json`,
      value: order(states, { [fieldOf(index)]: { type: "null" } }),
    }));
  const [gone, arrived] = [files("old", ["new"]), files("new", ["paid"])];
  expect(findMoves(gone, arrived.toReversed())).toEqual(
    new Map(gone.map(({ path }, index) => [path, arrived[index].path])),
  );
});

test("a schema that moves into a package is compared once, and one that moves out of the gate is missed", async () => {
  const project = committed({ "a.json": order(), "b.json": { enum: [1] }, "schemaferry.json": { exclude: ["x"] } });
  for (const name of ["a.json", "b.json"]) project.remove(name);
  project.write({ "p/schemaferry.json": {}, "p/a.json": order(["new"]), "x/b.json": { enum: [1] } });
  const report = await project.gate();
  expect([blockers(report).length, errors(report)]).toEqual([1, ["gate-loosened"]]);
});
