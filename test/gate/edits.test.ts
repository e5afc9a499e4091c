import { expect, test } from "vitest";
import { accept } from "../../src/gate/accept.js";
import { diff } from "../../src/gate/diff.js";
import { fingerprintsIn, rememberRun } from "../../src/gate/recent.js";
import { acceptFinding } from "../../src/gate/waivers.js";
import { outlineOf } from "../../src/report/outline.js";
import { readLock } from "../../src/workspace/lock/file.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { render } from "../report/samples.js";
import { blockers, committed, object, order } from "./support.js";

const users = {
  "api/a.json": object({ state: { $ref: "../shared/state.json" } }),
  "api/b.json": object({ list: { type: "array", items: { $ref: "../shared/state.json" } } }),
};
const states = (...values) => ({ "shared/state.json": { enum: values } });
const waiver = (accepted) => ({ accepted, reason: "Never sent" });

test("an edit to a shared file is one finding, and its one waiver covers what it lost and no more", async () => {
  const project = committed({ ...users, ...states("a", "b", "c") });
  project.write(states("a", "b"));
  const { findings } = outlineOf(await project.gate());
  expect(findings).toMatchObject([
    { location: { file: "shared/state.json" }, change: { reaches: ["api/a.json", "api/b.json"] } },
  ]);
  await acceptFinding(project.root, waiver(findings[0].fingerprint));
  for (const path of [".", "api", "api/b.json"]) {
    expect(await project.gate(path)).toMatchObject({ status: "pass", problems: [] });
  }
  project.write(states("a"));
  expect((await project.gate()).status).toBe("fail");
});

test("a waiver of one schema's finding still covers that one alone", async () => {
  const project = committed({ ...users, ...states("a", "b") });
  project.write(states("a"));
  await acceptFinding(project.root, waiver(blockers(await project.gate("api/a.json"))[0].fingerprint));
  const { comparisons, problems } = await project.gate("api");
  expect([...comparisons.map(({ status }) => status), ...problems]).toEqual(["pass", "fail"]);
});

test("an edit that breaks both directions is one finding and one waiver", async () => {
  const project = committed({ "a.json": object({ n: { type: "string" } }), "schemaferry.json": { mode: "full" } });
  project.write({ "a.json": object({ n: { type: "integer" } }) });
  const { findings } = outlineOf(await project.gate());
  expect(findings.map(({ details }) => details.map(({ label }) => label))).toEqual([
    ["Example", "Also", "Forward", "Was", "Fix", "Accept"],
  ]);
  await acceptFinding(project.root, waiver(findings[0].fingerprint));
  expect((await project.gate()).status).toBe("pass");
});

test("a comment for four edits fits on a screen before it is unfolded", async () => {
  const own = (id, size, more) => ({ "api/c.json": object({ id: { type: id }, size: { maximum: size }, ...more }) });
  const project = committed({ ...users, ...states("a", "b"), ...own("string", 9, { note: { type: "string" } }) });
  project.write({ ...states("a"), ...own("integer", 5, {}) });
  const [open, folded] = (await render("markdown", await project.gate())).split("<details>");
  expect(open.match(/^\| \*\*breaking/gm)).toHaveLength(4);
  expect(open.split("\n").length).toBeLessThan(16);
  expect(open).not.toContain("Example");
  expect(folded).toContain("Example");
});

test("accept takes a fingerprint that a run here or against the main branch has, and no other", async () => {
  const project = committed({ "a.json": order(), "old.json": order(["x", "y"]), "new.json": order(["x"]) });
  project.write({ "a.json": order(["new"]) });
  const [{ fingerprint }] = blockers(await project.gate());
  const found = fingerprintsIn(diff(openProject(), "old.json", "new.json"));
  const [ofDiff] = Object.keys(found);
  await expect(accept(openProject(), [fingerprint, ofDiff].map(waiver))).rejects.toThrow(`fingerprint ${ofDiff}.`);
  expect(readLock(project.root).waivers).toEqual([]);
  rememberRun("diff", { [project.root]: found });
  await accept(openProject(), [fingerprint, ofDiff].map(waiver));
  expect((await project.gate()).status).toBe("pass");
});

test("a keyword that rejects several old branches is one finding", async () => {
  const branch = (type, more) => ({
    type: "object",
    properties: { type: { const: type } },
    required: ["type"],
    ...more,
  });
  const union = (more) => ({ "a.json": { anyOf: ["a", "b"].map((type) => branch(type)), ...more } });
  const project = committed(union());
  project.write(union({ maxProperties: 3 }));
  expect(outlineOf(await project.gate()).findings).toHaveLength(1);
});

test("accepting an edit does not bring up its repeat in a schema whose mode tolerates it", async () => {
  const settings = { overrides: [{ files: ["api/b.json"], mode: "forward" }] };
  const project = committed({ ...users, ...states("a", "b"), "schemaferry.json": settings });
  project.write(states("a"));
  await acceptFinding(project.root, waiver(blockers(await project.gate())[0].fingerprint));
  expect(outlineOf(await project.gate()).findings.map(({ change }) => change.effect)).toEqual(["waived"]);
});
