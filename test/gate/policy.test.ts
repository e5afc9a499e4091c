import { describe, expect, test } from "vitest";
import { diff } from "../../src/gate/diff.js";
import { outlineOf } from "../../src/report/outline.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { render } from "../report/samples.js";
import { enterProject, errors, object, order } from "./support.js";

const open = (properties, required = []) => ({
  type: "object",
  properties: { id: { type: "string" }, ...properties },
  required,
});
const note = (more) => ({ note: { type: "string", ...more } });

function compare(old, next, settings = {}, options = {}) {
  enterProject({ "old.json": old, "new.json": next, "schemaferry.json": settings });
  return diff(openProject(options), "old.json", "new.json");
}
const labels = (report) => outlineOf(report).findings.map(({ label }) => label);

describe("rules", () => {
  const lowered = { rules: { "field-removed": "warning" } };

  test.each([
    [open(note()), open(), lowered, "pass", "warning"],
    [open(note()), open(), { overrides: [{ files: ["new.json"], ...lowered }] }, "pass", "warning"],
    [open(note()), open(), { overrides: [{ files: ["other"], ...lowered }] }, "fail", "breaking"],
    [open(note()), open(), { ...lowered, failOn: "warning" }, "fail", "breaking"],
    [open(), open(note()), { rules: { "field-added": "error" } }, "fail", "error"],
    [open(note({ default: "a" })), open(note({ default: "b" })), { failOn: "warning" }, "fail", "error"],
  ])("set the level, and never the verdict: %#", (old, next, settings, status, label) => {
    const verdicts = ({ comparisons: [{ backward, forward, bump }] }) => ({ backward, forward, bump });
    const report = compare(old, next, settings);
    expect([report.status, ...labels(report)]).toEqual([status, label]);
    expect(verdicts(report)).toEqual(verdicts(diff({ ...openProject(), settings: {} }, "old.json", "new.json")));
  });

  test("hold for problems too", async () => {
    const project = enterProject({ "schemas/a/1.json": order(), "schemas/a/2-beta.json": order() });
    expect((await project.check()).status).toBe("pass");
    expect(errors(await project.check({}, { failOn: "warning" }))).toEqual(["version-misnamed"]);
    project.write({ "schemaferry.json": { rules: { "version-misnamed": "info" } } });
    expect((await project.check({}, { failOn: "warning" })).status).toBe("pass");
  });

  test("refuse a name that is no rule", () => {
    expect(() => compare(open(), open(), { rules: { "field-remove": "info" } })).toThrow('no rule "field-remove"');
  });
});

describe("what was deprecated", () => {
  const tools = (...more) => ({ tools: [{ name: "a", inputSchema: open() }, ...more] });
  const sunset = (day) => ({ deprecated: true, "x-sunset": day });

  test.each([
    ["a field", open(note({ deprecated: true })), open(), "pass"],
    ["a field after its sunset", open(note(sunset("2001-01-01"))), open(), "pass"],
    ["a field on the day of its sunset", open(note(sunset(new Date().toISOString().slice(0, 10)))), open(), "fail"],
    ["a field whose sunset is no date", open(note(sunset("1"))), open(), "fail"],
    ["a field that old documents then fail for", object(note({ deprecated: true })), object({}), "fail"],
    ["a field that old readers require", open(note({ deprecated: true }), ["note"]), open(), "fail"],
    ["a definition", { $defs: { A: open(), B: { deprecated: true } } }, { $defs: { A: open() } }, "pass"],
    ["a tool", tools({ name: "b", inputSchema: open(), deprecated: true }), tools(), "pass"],
    ["a tool before its sunset", tools({ name: "b", inputSchema: open(), ...sunset("2999-01-01") }), tools(), "fail"],
  ])("%s goes", (_, old, next, status) => {
    expect(compare(old, next, { mode: "full" }).status).toBe(status);
  });
});

test.each([
  ["an optional field goes", open(note()), open(), "readers-first"],
  ["a required field goes", open(note(), ["note"]), open(), "readers-first"],
  ["a closed object's optional field goes", object(note()), object({}), "writers-first"],
  ["a closed object's required field goes", object(note(), ["note"]), object({}), "side-by-side"],
])("where %s, the rollout agrees with the verdicts", (_, old, next, rollout) => {
  expect(compare(old, next).rollout).toBe(rollout);
});

test("a REVISION may reject some old data, and not all of it", async () => {
  const project = enterProject({ "a/1-0-0": order(), "a/1-1-0": order(["new"]) });
  const report = await project.check();
  expect(await render("text", report)).toMatch(
    /^Passed: 1 break under a new REVISION \(new readers may reject some old data\)/,
  );
  project.write({ "a/1-1-0": order(["sent"]) });
  expect(errors(await project.check())).toEqual(["version-understated"]);
});

test("the matrix shows which version reads which", async () => {
  const versions = { "1.0": ["new"], 1.1: ["new", "paid"], "2.0": ["paid"] };
  const project = enterProject(
    Object.fromEntries(Object.entries(versions).map(([name, states]) => [`schemas/a/${name}.json`, order(states)])),
  );
  const report = await project.check();
  expect(await render("text", report, { showsMatrix: true })).toContain(
    [
      "reader / writer  1.0  1.1  2.0",
      "1.0              yes  no   no",
      "1.1              yes  yes  yes",
      "2.0              no   no   yes",
    ].join("\n  "),
  );
  expect(await render("markdown", report, { showsMatrix: true })).toContain("| 1.1 | yes | yes | yes |");
});
