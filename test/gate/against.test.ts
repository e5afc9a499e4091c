import { existsSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { acceptFinding } from "../../src/gate/waivers.js";
import { blockers, committed, enterProject, errors, object, order } from "./support.js";

const narrowed = order(["new"]);

describe("check --against", () => {
  test("compares only what changed, and passes over files that are no schemas", async () => {
    const project = committed({
      "api/a.json": order(),
      "api/b é#1.json": order(),
      "package.json": { name: "x", type: "module", description: "y" },
      "tsconfig.json": "{ // comment\n}",
      LICENSE: "Copyright: [",
    });
    expect(await project.gate()).toMatchObject({ status: "pass", counts: { schemas: 2, unchanged: 2, compared: 0 } });
    project.write({ "api/b é#1.json": narrowed });
    const report = await project.gate("api");
    expect(report).toMatchObject({ status: "fail", counts: { unchanged: 1, compared: 1 } });
    expect(blockers(report)).toMatchObject([
      { rule: "enum-narrowed", witness: { state: "paid" }, old: { file: "main:api/b é#1.json" } },
    ]);
  });

  test("reads the merge base, not the tip", async () => {
    const project = committed({ "a.json": narrowed });
    project.git("branch", "feature");
    project.write({ "a.json": order() });
    project.commit();
    project.git("switch", "--quiet", "feature");
    expect((await project.gate()).status).toBe("pass");
  });

  test.each([
    ["a path", { $ref: "../shared/state.json" }, {}],
    ["an id", { $ref: "urn:example:state" }, { "schemaferry.json": { paths: ["shared"] } }],
    [
      "a mapping",
      { $ref: "https://a.example/x/state" },
      { "schemaferry.json": { resources: { "https://a.example/x/": "shared" } } },
    ],
  ])("catches an edit to a file that is reached by %s", async (_, state, settings) => {
    const shared = (values) => ({ "shared/state.json": { $id: "urn:example:state", enum: values } });
    const project = committed({ "api/a.json": object({ state }), ...shared(["new", "paid"]), ...settings });
    expect((await project.gate("api")).counts.unchanged).toBe(1);
    project.write(shared(["new"]));
    expect(blockers(await project.gate("api"))).toMatchObject([{ path: "/state", witness: { state: "paid" } }]);
  });

  test("catches a URI that is mapped to another folder", async () => {
    const mapping = (folder) => ({ "schemaferry.json": { resources: { "urn:example:": folder } } });
    const project = committed({
      "a.json": { $ref: "urn:example:b" },
      "wide/b.json": order(),
      "narrow/b.json": narrowed,
      ...mapping("wide"),
    });
    project.write(mapping("narrow"));
    expect(blockers(await project.gate("a.json"))).toMatchObject([{ rule: "enum-narrowed" }]);
  });

  test("holds a changed version against its siblings, but not a family that only moved", async () => {
    const project = committed({
      "a/1.0.json": order(),
      "a/1.1.json": narrowed,
      "b/1.0.json": object({}),
      "b/1.1.json": object({}),
    });
    renameSync("a", "c");
    expect((await project.gate()).status).toBe("pass");
    project.write({ "b/1.0.json": object({ id: true }) });
    expect(errors(await project.gate())).toEqual(["version-understated"]);
  });

  test("an undecided finding stops the gate until it is accepted", async () => {
    const project = committed({ "a.json": { type: "string", pattern: "^(a+)\\1$" } });
    project.write({ "a.json": { type: "string", pattern: "^(a+)\\1a?$" } });
    const report = await project.gate();
    expect(report.status).toBe("undecided");
    await acceptFinding(project.root, { accepted: blockers(report)[0].fingerprint, reason: "Wider by one letter" });
    expect((await project.gate()).status).toBe("pass");
  });

  test("sees a change that the index hides", async () => {
    const project = committed({ "a.json": order() });
    project.git("update-index", "--assume-unchanged", "a.json");
    project.write({ "a.json": narrowed });
    expect((await project.gate()).status).toBe("fail");
  });

  test("reads symbolic links as they were", async () => {
    const project = enterProject({ "store/wide/a.json": order(), "store/narrow/a.json": narrowed });
    symlinkSync("store/wide", "current");
    project.commit();
    project.git("rm", "--quiet", "current");
    symlinkSync("store/narrow", "current");
    expect(blockers(await project.check({ paths: ["current"], against: "main" }))).toHaveLength(1);
  });

  test("reads a submodule at its old commit", async () => {
    const project = enterProject({ "a.json": { $ref: "vendor/b.json" }, "vendor/b.json": order() });
    const commitVendor = () => {
      project.git("-C", "vendor", "add", "--all");
      project.git("-C", "vendor", "commit", "--quiet", "--message", "Change");
    };
    project.git("init", "--quiet", "vendor");
    commitVendor();
    project.commit();
    project.write({ "vendor/b.json": narrowed });
    commitVendor();
    expect(blockers(await project.check({ paths: ["a.json"], against: "main" }))).toHaveLength(1);
  });

  test("fails a deleted file until that is accepted", async () => {
    const project = committed({ "api/a.json": order() });
    project.remove("api");
    const report = await project.gate("api");
    expect(errors(report)).toEqual(["schema-deleted"]);
    await acceptFinding(project.root, { accepted: report.problems[0].fingerprint, reason: "Unused" });
    expect((await project.gate("api")).status).toBe("pass");
  });

  test.each([["."], ["old"], ["new"]])("follows an unstaged move, seen from %s", async (path) => {
    const project = committed({ "old/a.json": order() });
    mkdirSync("new");
    renameSync("old/a.json", "new/b.json");
    expect(await project.gate(path)).toMatchObject({ status: "pass", counts: { compared: 1, added: 0 } });
    project.write({ "new/b.json": JSON.stringify(narrowed) });
    expect(blockers(await project.gate(path))).toMatchObject([{ rule: "enum-narrowed" }]);
  });

  test("passes a new file, but holds a new version against its siblings", async () => {
    const project = committed({ "order/1-0-0": order(), "legacy/1-0-0": order(), "legacy/1-0-1": narrowed });
    project.write({ "other.json": object({}), "order/2-0-0": narrowed });
    expect(await project.gate()).toMatchObject({ status: "pass", counts: { added: 2, compared: 1 } });
    project.write({ "order/1-0-1": narrowed });
    expect(errors(await project.gate("order/1-0-1"))).toEqual(["version-understated"]);
  });

  test("does not take a version that replaces another for a move", async () => {
    const project = committed({ "order/1-0-0": order() });
    renameSync("order/1-0-0", "order/1-0-1");
    expect(errors(await project.gate())).toEqual(["schema-deleted"]);
  });

  test("a waiver covers one file's finding, and is reported once stale", async () => {
    const project = committed({ "a.json": order(), "b.json": order() });
    project.write({ "a.json": narrowed, "b.json": narrowed });
    const [first, second] = blockers(await project.gate());
    await acceptFinding(project.root, { accepted: first.fingerprint, reason: "Never sent" });
    expect(blockers(await project.gate())).toEqual([second]);
    project.write({ "a.json": order(), "b.json": order() });
    expect(await project.gate()).toMatchObject({ status: "pass", problems: [{ rule: "waiver-stale" }] });
  });

  test("an expired waiver waives nothing", async () => {
    const project = committed({ "a.json": order() });
    project.write({ "a.json": narrowed });
    const [{ fingerprint }] = blockers(await project.gate());
    const line = JSON.stringify({ accepted: fingerprint, reason: "For now", expires: "2001-01-01" });
    project.write({ "schemaferry.lock": `{"lockfileVersion":1}\n${line}\n` });
    expect(await project.gate()).toMatchObject({ status: "fail", problems: [{ rule: "waiver-expired" }] });
  });

  test("a broken new schema is an error, and a broken old one leaves the change undecided", async () => {
    const project = committed({ "a.json": '{"type": "strng"}', "b.json": order() });
    project.write({ "a.json": order() });
    expect(await project.gate()).toMatchObject({ status: "undecided", problems: [{ rule: "schema-unreadable" }] });
    project.write({ "b.json": '{"type": ' });
    await expect(project.gate()).rejects.toThrow(/^b\.json:1:/);
    project.write({ "b.json": order(), "c.json": { $ref: "gone.json" } });
    await expect(project.gate()).rejects.toThrow(/^c\.json:2:/);
  });

  test("gates one definition, and tools by their direction", async () => {
    const tools = (outputSchema) => ({ tools: [{ name: "get", inputSchema: object({}), outputSchema }] });
    const project = committed({ "defs.json": { $defs: { A: order(), B: order() } }, "tools.json": tools(narrowed) });
    project.write({ "defs.json": { $defs: { A: order(), B: narrowed, C: true } }, "tools.json": tools(order()) });
    expect((await project.gate("defs.json#/$defs/A", "defs.json#/$defs/C")).status).toBe("pass");
    expect((await project.gate("defs.json#/$defs/B")).status).toBe("fail");
    expect((await project.gate("tools.json")).status).toBe("fail");
  });

  test("never passes with no schema", async () => {
    const project = committed({ "data/a.json": { name: "x" }, ".gitignore": "built\n", "built/a.json": order() });
    await expect(project.gate("data")).rejects.toThrow("No schema was found");
    await expect(project.gate("built")).rejects.toThrow("No schema was found");
    await expect(project.gate("built/a.json")).rejects.toThrow("Git ignores");
    await expect(project.gate("typo")).rejects.toThrow("no such file or folder");
  });

  test.each(["--output=made", "$(touch made)", "main; touch made"])(
    "takes %s as a revision's name",
    async (against) => {
      const project = committed({ "a.json": order() });
      await expect(project.check({ against })).rejects.toThrow("does not know the revision");
      expect(existsSync("made")).toBe(false);
    },
  );

  test("tells a shallow clone what to do", async () => {
    const project = committed({ "a.json": order() });
    project.commit();
    project.git("clone", "--quiet", "--depth=1", `file://${project.root}`, "clone");
    process.chdir("clone");
    await expect(project.check({ against: "HEAD~1" })).rejects.toThrow("git fetch --unshallow");
  });
});
