import { describe, expect, test } from "vitest";
import { versionedName } from "../../src/workspace/version-name.js";
import { blockers, enterProject, errors, order } from "./support.js";

const narrowed = order(["new"]);

test.each([
  ["/a/order/1.10.0.json", "/a/order", "1.10.0"],
  ["/a/order/1-0-2", "/a/order", "1-0-2"],
  ["/a/order/1.0", "/a/order", "1.0"],
  ["/a/order-1.2.schema.json", "/a/order", "1.2"],
  ["/a/order.v2.yaml", "/a/order", "v2"],
  ["/a/order-2025-06-18.json", "/a/order", "2025-06-18"],
  ["/a/v2/order.json", "/a/*/order", "v2"],
  ["/a/page-2.json", undefined, undefined],
  ["/a/2024/order.json", undefined, undefined],
])("%s is of the family %s", (path, family, version) => {
  const name = versionedName(path);
  expect([name?.family, name?.version.text]).toEqual([family, version]);
});

describe("check with no revision", () => {
  test.each([
    ["1.9.0", "1.10.0", "fail"],
    ["1.9.0", "2.0.0", "pass"],
    ["1.0", "1.1", "fail"],
    ["v9", "v10", "pass"],
    ["1-0-0", "1-0-1", "fail"],
    ["1-0-0", "1-1-0", "pass"],
    ["1-0-9", "2-0-0", "pass"],
    ["2025-06-18", "2025-06-19", "pass"],
  ])("a break from %s to %s: %s", async (old, next, status) => {
    const project = enterProject({ [`tree/order/${old}`]: order(), [`tree/order/${next}`]: narrowed });
    const report = await project.check({ paths: ["tree"] });
    expect(report).toMatchObject({ status, comparisons: [{ versions: { old, new: next } }] });
  });

  test("holds a version against every earlier one", async () => {
    const project = enterProject({
      "schemas/order/1.0.0.json": order(),
      "schemas/order/1.1.0.json": narrowed,
      "schemas/order/1.2.0.json": order(["new", "sent"]),
    });
    const { comparisons } = await project.check();
    expect(comparisons.map(({ versions, status }) => `${versions.old} ${versions.new} ${status}`)).toEqual([
      "1.0.0 1.1.0 fail",
      "1.1.0 1.2.0 pass",
      "1.0.0 1.2.0 fail",
    ]);
  });

  test.each(["schemas", "contracts"])("a breaking next.json in %s fails", async (folder) => {
    const project = enterProject({ [`${folder}/order/1.0.0.json`]: order(), [`${folder}/order/next.json`]: narrowed });
    const report = await project.check({ paths: [folder] });
    expect(report).toMatchObject({ status: "fail", problems: [] });
    expect(blockers(report)).toHaveLength(1);
  });

  test("a break in an old major is sent to a number that is free", async () => {
    const project = enterProject({ "a/1.0.json": order(), "a/1.1.json": narrowed, "a/2.0.json": order() });
    expect((await project.check()).problems[0].fix).toContain("number the version 3.0,");
  });

  test("a patch may not accept more", async () => {
    const project = enterProject({ "schemas/order/1.0.0.json": narrowed, "schemas/order/1.0.1.json": order() });
    expect(errors(await project.check())).toEqual(["version-understated"]);
  });

  test("modes come from the settings by glob, and the option wins", async () => {
    const project = enterProject({
      "schemaferry.json": { exclude: ["**/draft"], overrides: [{ files: ["schemas/b*"], mode: "full" }] },
      ...Object.fromEntries(
        ["a", "b", "draft"].flatMap((type) => [
          [`schemas/${type}/1.0.0.json`, narrowed],
          [`schemas/${type}/1.1.0.json`, order()],
        ]),
      ),
    });
    const report = await project.check();
    expect(report.comparisons.map(({ changes }) => changes[0].effect)).toEqual(["tolerated", "blocks"]);
    expect(await project.check({}, { mode: "backward" })).toMatchObject({ status: "pass", rollout: "readers-first" });
  });

  test("a fixture contradicts a conditional verdict", async () => {
    const open = (more) => ({ type: "object", properties: { id: { type: "string" }, ...more } });
    const project = enterProject({
      "schemas/order/1.0.0.json": open({}),
      "schemas/order/1.1.0.json": open({ note: { type: "string" } }),
    });
    expect((await project.check()).comparisons[0].backward.verdict).toBe("conditional");
    project.write({ "compat-fixtures/order/1.0.0/valid/numbered.json": { id: "a", note: 1 } });
    expect(blockers(await project.check())).toMatchObject([{ path: "/note", severity: "breaking" }]);
  });

  test("refuses to compare nothing, and two spellings of one version", async () => {
    const project = enterProject({ "api/a.json": order(), "b/1.0.json": order(), "b/1.0.0.json": order() });
    await expect(project.check({ paths: ["api"] })).rejects.toThrow("Nothing was compared");
    await expect(project.check({ paths: ["b"] })).rejects.toThrow("name one version");
  });
});

test("stored artifacts are counted, and contradict a conditional verdict", async () => {
  const open = (more) => ({ type: "object", properties: { id: { type: "string" }, ...more } });
  const record = (note) => JSON.stringify({ type: "order", schemaVersion: "1.0.0", payload: { id: "a", note } });
  const project = enterProject({
    "schemas/order/1.0.0.json": open({}),
    "schemas/order/1.1.0.json": open({ note: { type: "string" } }),
    "orders.jsonl": [record("a"), record(1), record(2), "{torn"].join("\n"),
  });
  const report = await project.check({ data: ["orders.jsonl"] });
  expect(blockers(report)).toMatchObject([
    { path: "/note", impact: { count: 2, examples: ["orders.jsonl:2", "orders.jsonl:3"] } },
  ]);
  expect(report.counts.stored).toBe(3);
  expect(report.problems.map(({ rule }) => rule)).toContain("data-unreadable");
});
