import { expect, test } from "vitest";
import { diff } from "../../src/gate/diff.js";
import { acceptFinding } from "../../src/gate/waivers.js";
import { readLock } from "../../src/workspace/lock/file.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { blockers, committed, enterProject, order } from "./support.js";

async function acceptFromDiff(old, next) {
  const [{ fingerprint }] = blockers(diff(openProject(), old, next));
  await acceptFinding(process.cwd(), { accepted: fingerprint, reason: "Never sent" });
  expect(diff(openProject(), old, next).status).toBe("pass");
}

test("a waiver from diff holds for check against a revision, in that file alone", async () => {
  const project = committed({ "old.json": order(), "api/a.json": order(), "api/b.json": order() });
  project.write({ "api/a.json": order(["new"]), "api/b.json": order(["new"]) });
  await acceptFromDiff("old.json", "api/a.json");
  expect(blockers(await project.gate("api"))).toMatchObject([{ new: { file: "api/b.json" } }]);
  expect(diff(openProject(), "old.json", "api/b.json").status).toBe("fail");
});

test.each(["next", "1.1.0"])("a waiver from diff holds for the version %s in a registry", async (name) => {
  const project = enterProject({ "schemas/order/1.0.0.json": order(), [`schemas/order/${name}.json`]: order(["new"]) });
  await acceptFromDiff("schemas/order/1.0.0.json", `schemas/order/${name}.json`);
  expect(await project.check()).toMatchObject({ status: "pass", problems: [] });
});

test("a definition is followed from definitions to $defs", async () => {
  const project = committed({ "all.json": { definitions: { Order: order() } } });
  project.write({ "all.json": { $defs: { Order: order(["new"]) } } });
  expect(blockers(await project.gate("all.json#/$defs/Order"))).toMatchObject([{ rule: "enum-narrowed" }]);
});

test("one command accepts an old version's breaks, and a run that passes over them calls no waiver stale", async () => {
  const project = committed({
    "api/order/1-0-0": order(),
    "api/order/1-0-1": order(["new"], { id: { type: "null" } }),
  });
  const { problems } = await project.check({ paths: ["api"] });
  const fingerprints = problems[0].fix.match(/\b[\da-f]{12}\b/g);
  expect(project.run(["accept", ...fingerprints, "typo", "--reason", "Old"]).stderr).toContain("not a fingerprint");
  expect(readLock(project.root).waivers).toEqual([]);
  project.run(["accept", ...fingerprints, "--reason", "Old"]);
  await acceptFinding(project.root, { accepted: "0".repeat(12), reason: "Old" });
  const stale = { status: "pass", problems: [{ message: expect.stringContaining("0".repeat(12)) }] };
  expect(await project.check({ paths: ["api"] })).toMatchObject(stale);
  expect(await project.gate("api")).toMatchObject(stale);
});

test("a check of one type does not call another's waiver stale", async () => {
  const project = enterProject({
    "schemas/a/1.0.json": order(),
    "schemas/a/1.1.json": order(["new"]),
    "schemas/b/1.0.json": order(),
  });
  project.run(["init", "--no-contract"]);
  expect(readLock(project.root).waivers).toHaveLength(1);
  expect((await project.check({ paths: ["b"] })).problems).toEqual([]);
});

test("the stale waivers of one reason are one warning", async () => {
  const project = committed({ "order.json": order() });
  const waiver = (digit, reason) => ({ accepted: digit.repeat(12), reason });
  await acceptFinding(project.root, waiver("1", "Announced"), waiver("2", "Announced"), waiver("3", "Unused"));
  const named = (await project.gate()).problems.map(({ message }) =>
    message
      .match(/\d{12}/g)
      .sort()
      .join(),
  );
  expect(named.sort()).toEqual([`${"1".repeat(12)},${"2".repeat(12)}`, "3".repeat(12)]);
});
