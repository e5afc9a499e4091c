import { createHash } from "node:crypto";
import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { init } from "../../src/release/init.js";
import { coverage } from "../../src/report/summary.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { acceptAll, blockers, committed, enterProject, errors, object, order } from "./support.js";

const WIDE = { type: "object", properties: { s: { enum: ["new", "paid"] } } };
const NARROW = { type: "object", properties: { s: { enum: ["new"] } } };
const other = { "other.json": order() };
const rules = (report) => report.problems.map(({ rule }) => rule);

const crd = (schema) => ({
  kind: "CustomResourceDefinition",
  spec: { versions: [{ schema: { openAPIV3Schema: schema } }] },
});

describe("a changed file never passes unread", () => {
  test.each([
    ["crd.json", crd, "undecided"],
    ["crds.yaml", (schema) => `kind: Namespace\n---\n${JSON.stringify(crd(schema))}`, "undecided"],
    ["format.json", (schema) => ({ name: "a", schema }), "fail"],
    ["function.json", (parameters) => ({ name: "a", parameters }), "fail"],
    ["a.jsonc", (schema) => `// An order\n${JSON.stringify(schema)}`, /fail|undecided/],
    [".hidden/a.json", (schema) => `// An order\n${JSON.stringify(schema)}`, "undecided"],
    ["wide.yaml", (schema) => Buffer.from(`\ufeff${JSON.stringify(schema)}`, "utf16le"), "undecided"],
  ])("%s", async (name, wrap, status) => {
    const project = committed({ ...other, [name]: wrap(WIDE) });
    expect(await project.gate()).toMatchObject({ status: "pass", problems: [] });
    project.write({ [name]: wrap(NARROW) });
    const report = await project.gate();
    expect(report.status).toMatch(status);
    expect(JSON.stringify(report)).toContain(name);
  });

  test("a waiver covers that content alone, naming the file is an error, and naming its schema compares that", async () => {
    const project = committed({ ...other, "crd.json": crd(WIDE) });
    await expect(project.gate("crd.json")).rejects.toThrow("holds a Kubernetes CRD");
    project.write({ "crd.json": crd(NARROW) });
    expect(blockers(await project.gate(".", "crd.json#/spec/versions/0/schema/openAPIV3Schema"))).toHaveLength(1);
    expect(await acceptAll(project)).toMatchObject({ status: "pass", counts: { skipped: 1 } });
    project.write({ "crd.json": crd({ ...NARROW, required: ["s"] }) });
    expect((await project.gate()).status).toBe("undecided");
  });

  test("such a file may move, but not vanish, nor come as a new version", async () => {
    const project = committed({ ...other, "v1/crd.json": crd(WIDE), "crd.json": crd(NARROW) });
    renameSync("crd.json", "moved.json");
    expect((await project.gate()).status).toBe("pass");
    project.remove("moved.json");
    project.write({ "v1.1/crd.json": crd({ ...NARROW, required: ["s"] }) });
    expect(rules(await project.gate())).toEqual(["schema-deleted", "file-not-compared"]);
    expect((await project.check()).status).toBe("undecided");
  });

  test("data and configuration stay silent, and are counted", async () => {
    const files = (n) => ({ "data.json": { n }, "tsconfig.json": `{ // ${n}\n}`, "a.proto": `// ${n}` });
    const project = committed({ ...other, ...files(1) });
    project.write(files(2));
    const report = await project.gate();
    expect(report).toMatchObject({ status: "pass", problems: [] });
    expect(coverage(report)).toContain("3 changed files not compared");
  });

  test.each([{ name: "o", required: ["a"] }, { name: "o" }])("%j is compared once it says its type", async (old) => {
    const project = committed({ ...other, "o.json": old });
    project.write({ "o.json": { name: "o", type: "object", required: ["a", "b"] } });
    expect(await project.gate()).toMatchObject({ status: "fail", counts: { compared: 1, added: 0 } });
  });

  test("a draft with no version beside it is compared with its base", async () => {
    const project = committed({ "schemas/x/next.json": WIDE, "schemaferry.lock": '{"lockfileVersion":1}\n' });
    project.write({ "schemas/x/next.json": NARROW });
    expect(blockers(await project.gate("schemas"))).toHaveLength(1);
  });
});

describe("unchanged is a proof", () => {
  const email = { type: "string", format: "email" };

  test.each([
    ["formats", email, { formats: "annotate" }, {}],
    ["dialect", { $ref: "#/definitions/a", minimum: 1, definitions: { a: {} } }, { dialect: "draft-07" }, {}],
  ])("each revision is read with its own %s", async (_, schema, before, after) => {
    const project = committed({ "a.json": schema, "schemaferry.json": before });
    project.write({ "schemaferry.json": after });
    expect((await project.gate()).status).toBe("fail");
  });

  test("settings that make old files readable at last compare them", async () => {
    const schema = { $schema: "http://example.com/own", type: "object", properties: { a: { $ref: "urn:x:b" } } };
    const project = committed({ "api/a.json": schema, "shared/b.json": WIDE });
    project.write({ "schemaferry.json": { dialect: "draft-04", resources: { "urn:x:": "shared" } } });
    expect(await project.gate("api")).toMatchObject({ status: "pass", problems: [] });
    project.write({ "shared/b.json": NARROW });
    expect((await project.gate("api")).status).toBe("fail");
  });

  test("a contract that starts to assert the formats of a frozen version breaks it", async () => {
    const contract = (formats) => ({
      "migrations/options.ts": `export const formats = "${formats}";`,
      "migrations/mail.ts": `import { defineContract } from "schemaferry"; import { formats } from "./options.js";
        import schema from "../schemas/mail/1.json";
        export default defineContract({ type: "mail", formats, normalized: schema, versions: { 1: { schema } } });`,
    });
    const project = enterProject({ "schemas/mail/1.json": object({ email }), ...contract("annotate") });
    await init(openProject(), { sources: [], version: "1" });
    project.commit();
    project.write({ "README.md": "" });
    expect(await project.check({ against: "main" })).toMatchObject({ status: "pass", counts: { unchanged: 1 } });
    project.write(contract("assert"));
    expect(blockers(await project.check({ against: "main" }))).toMatchObject([{ path: "/email" }]);
  });

  test("a frozen version cannot lose its nullable", async () => {
    const project = enterProject({ "schemas/a/1.json": { type: "string", nullable: true } });
    await init(openProject(), { sources: [], version: "1", contract: false });
    project.write({ "schemas/a/1.json": { type: "string" } });
    expect(errors(await project.check())).toEqual(["released-edited"]);
  });

  test("an id that passes to another file leads there", async () => {
    const named = (wide, narrow) => ({
      "lib/w.json": { $id: wide, ...WIDE },
      "lib/n.json": { $id: narrow, ...NARROW },
    });
    const project = committed({ "lib/a.json": { $ref: "urn:x:s" }, ...named("urn:x:s", "urn:x:t") });
    project.write(named("urn:x:old", "urn:x:s"));
    expect(blockers(await project.gate("lib/a.json"))).toHaveLength(1);
  });

  test("a file that no longer hides another leads to that one", async () => {
    const project = committed({ "api/a.json": { $ref: "../x" }, "x.json": WIDE, "x.yaml": JSON.stringify(NARROW) });
    project.remove("x.json");
    expect(blockers(await project.gate("api"))).toHaveLength(1);
  });

  test("a file that git does not hold needs its digest in the lock file", async () => {
    const path = "node_modules/lib/s.json";
    const project = committed({ "a.json": { $ref: path }, [path]: WIDE, ".gitignore": "node_modules" });
    expect(await project.gate()).toMatchObject({ status: "undecided", problems: [{ rule: "reference-unpinned" }] });
    expect(await acceptAll(project)).toMatchObject({ status: "pass", problems: [] });
    project.write({ [path]: JSON.stringify(WIDE) });
    expect((await project.gate()).status).toBe("pass");
    project.write({ [path]: NARROW });
    expect((await project.gate()).status).toBe("undecided");
  });

  test("a workspace's package is read from git, through its link in node_modules", async () => {
    const project = committed({
      "api/a.json": { $ref: "../node_modules/lib/s.json" },
      "lib/s.json": WIDE,
      ".gitignore": "node_modules",
    });
    mkdirSync("node_modules");
    symlinkSync("../lib", "node_modules/lib");
    expect((await project.gate("api")).status).toBe("pass");
    project.write({ "lib/s.json": NARROW });
    expect((await project.gate("api")).status).toBe("fail");
  });

  test("an unresolved reference stops only a change that it hides", async () => {
    const a = object({ far: { $ref: "file://Far.json" }, near: { $ref: "../near.json" } });
    const project = committed({ "api/a.json": a, "near.json": WIDE, "lib/Far.json": WIDE });
    const warning = { severity: "warning", fix: expect.stringContaining('"resources"') };
    expect(await project.gate("api")).toMatchObject({ status: "pass", problems: [warning] });
    project.write({ "near.json": NARROW });
    expect((await project.gate("api")).status).toBe("undecided");
    project.write({
      "near.json": WIDE,
      "lib/Far.json": NARROW,
      "schemaferry.json": { resources: { "file://": "lib" } },
    });
    expect(blockers(await project.gate("api"))).toMatchObject([{ path: "/far/s" }]);
  });
});

test.each([
  [{}, { exclude: ["api"] }],
  [{ paths: ["api", "b"] }, { paths: ["b"] }],
  [{}, { paths: ["b"] }],
  [{ paths: ["api/a.json"] }, { paths: ["api/a.json#/properties/s"] }],
  [{ paths: ["b", "models.ts"] }, { paths: ["b"] }],
  [{ mode: "full" }, {}],
  [{}, { overrides: [{ files: ["api"], mode: "forward" }] }],
  [{ writers: "any" }, {}],
  [{ failOn: "warning" }, {}],
  [{}, { rules: { "enum-narrowed": "info", "gate-loosened": "info" } }],
])("going from %j to %j needs a waiver", async (before, after) => {
  const project = committed({ "api/a.json": WIDE, "b/b.json": WIDE, "models.ts": "", "schemaferry.json": before });
  project.write({ "schemaferry.json": after });
  expect(new Set(errors(await project.gate()))).toEqual(new Set(["gate-loosened"]));
  expect((await acceptAll(project)).status).toBe("pass");
});

test("settings that tighten, or that drop no schema, need none", async () => {
  const project = committed({ "api/a.json": WIDE, "data/a.json": { n: 1 } });
  project.write({ "schemaferry.json": { mode: "full", exclude: ["data"], rules: { "field-added": "error" } } });
  expect(await project.gate()).toMatchObject({ status: "pass", problems: [] });
});

describe("checkouts", () => {
  test("a submodule that is bumped and not checked out ends the run, and a removed one fails", async () => {
    const project = committed(other);
    const pin = (id) => project.git("update-index", "--add", "--cacheinfo", `160000,${id.repeat(40)},vendor`);
    mkdirSync("vendor");
    pin("1");
    project.git("commit", "--quiet", "--message", "Add a submodule");
    expect((await project.gate()).status).toBe("pass");
    pin("2");
    await expect(project.gate()).rejects.toThrow("git submodule update");
    expect((await project.gate("other.json")).status).toBe("pass");
    project.git("rm", "--quiet", "--force", "--cached", "vendor");
    project.remove("vendor");
    expect(errors(await project.gate())).toEqual(["schema-deleted"]);
    expect(errors(await project.gate("vendor"))).toEqual(["schema-deleted"]);
  });

  test("a sparse checkout passes, and a break outside it still fails", async () => {
    const project = enterProject({
      "in/a.json": { $ref: "../out/b.json" },
      "out/b.json": WIDE,
      "schemas/t/1.json": WIDE,
    });
    await init(openProject(), { sources: [], version: "1" });
    project.commit();
    project.git("switch", "--quiet", "--create", "feature");
    project.git("sparse-checkout", "set", "in");
    expect(await project.check({ paths: ["."], against: "main" })).toMatchObject({
      status: "pass",
      problems: [{ rule: "registry-skipped" }],
    });
    project.git("sparse-checkout", "disable");
    project.write({ "out/b.json": NARROW });
    project.commit();
    project.git("sparse-checkout", "set", "in");
    expect((await project.check({ paths: ["in"], against: "main" })).status).toBe("fail");
  });

  test("a hook in a linked worktree passes", async () => {
    const project = committed({ "api/a.json": WIDE });
    project.git("worktree", "add", "--quiet", "../linked");
    process.chdir("../linked/api");
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("GIT_DIR", project.path(".git/worktrees/linked"));
    vi.stubEnv("GIT_INDEX_FILE", "../index");
    expect(await project.gate()).toMatchObject({ status: "pass", counts: { unchanged: 1, skipped: 0 } });
  });

  test("a file in Git LFS passes while it is the same, downloaded or not", async () => {
    const pointer = (text) =>
      `version https://git-lfs.github.com/spec/v1\noid sha256:${createHash("sha256").update(text).digest("hex")}\nsize ${text.length}\n`;
    const [wide, narrow] = [WIDE, NARROW].map((schema) => JSON.stringify(schema));
    const project = committed({ ...other, "a.yaml": pointer(wide) });
    for (const [content, status] of [
      [pointer(wide), "pass"],
      [wide, "pass"],
      [pointer(narrow), "undecided"],
      [narrow, "undecided"],
    ]) {
      project.write({ "a.yaml": content });
      expect((await project.gate()).status).toBe(status);
    }
  });
});
