import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readFixtures } from "../../src/gate/fixtures/read.js";
import { runTests, type TestRun } from "../../src/gate/fixtures/run.js";
import { refuse } from "../../src/index.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { createProject } from "../support/cli.js";
import { closed, integer, text } from "./support/schemas.js";
import { contractOf } from "./support/upgraders.js";

const AT = "compat-fixtures/thing/1.0.0";
const [OLD, NEW] = [closed({ s: integer }), closed({ ms: integer })];
const contract = contractOf(OLD, NEW, ({ s }) => (s < 0 ? refuse("negative", "/s") : { ms: s * 1000 }), {
  refuses: "No past",
});

function projectWith(files: Record<string, unknown>) {
  const project = createProject(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [`${AT}/${name}`, content])),
  );
  const types = [
    {
      type: "thing",
      schemas: new Map(),
      files: { policyOf: () => ({}) },
      migration: { contract, file: "migrations/thing.ts", path: "" },
    },
  ];
  const report = (options: Partial<TestRun> = {}) =>
    runTests({ root: project.root, types, fixtures: readFixtures(project.root), runs: 0, ...options });
  const problems = async (options?: Partial<TestRun>) =>
    (await report(options)).problems.map(({ severity, message }) => `${severity}: ${message}`);
  return { ...project, report, problems };
}

test("fixtures that are read as recorded pass, however they were saved", async () => {
  const { report } = projectWith({
    "valid/a.json": { s: 2 },
    "valid/a.normalized.json": '\ufeff{\r\n"ms": 2e3\r\n}\r\n\r\n',
    "valid/März/b.json": '\ufeff{"s":0}',
    "valid/März/b.normalized.json": { ms: 0 },
    "invalid/c.json": { s: "2", more: 1 },
    "invalid/c.issues.json": [{ path: "/s", code: "type" }],
    "refused/d.json": { s: -1 },
    "README.md": "Not a fixture",
  });
  expect(await report()).toMatchObject({ ok: true, fixtures: 4, problems: [] });
});

test.each([
  [
    { "valid/a.json": { s: 2 }, "valid/a.normalized.json": { ms: 20 } },
    /^error: .*no longer normalizes as recorded, first at \/ms/,
  ],
  [{ "valid/a.json": { s: 2 } }, /^warning: .*is not recorded/],
  [{ "valid/a.json": { s: "2" } }, /^error: .*schema rejects the fixture at \/s/],
  [{ "valid/a.json": { s: -1 } }, /^error: The fixture is refused: at \/s: negative/],
  [{ "invalid/a.json": { s: 2 } }, /^error: .*stored as invalid, but/],
  [
    { "invalid/a.json": {}, "invalid/a.issues.json": [{ path: "/s", code: "type" }] },
    /^error: .*not for the recorded reason/,
  ],
  [{ "invalid/a.json": '{"s": "2",}' }, /^error: .*not readable JSON.*line 1/],
  [{ "refused/a.json": { s: 2 } }, /^error: .*no upgrader refuses it/],
  [{ "../1.0/valid/a.json": { s: 2 } }, /^error: .*The versions of thing are 1\.0\.0/],
  [{ "../../other/1/valid/a.json": { s: 2 } }, /^error: .*no contract of the fixture's type/],
])("%j is reported", async (files, problem) => {
  expect(await projectWith(files).problems()).toEqual([expect.stringMatching(problem)]);
});

test.each([
  [{ "a.json": {} }, /1\.0\.0\/a\.json: Fixtures lie in/],
  [{ "vaild/a.json": {} }, /vaild\/a\.json: Fixtures lie in/],
  [{ "valid/a.normalized.json": {} }, /a\.normalized\.json: this records the result of a fixture, but none/],
  [{ "valid/a.json": '{"s":1,\n"s":2}' }, /valid\/a\.json: .*line 2/],
])("%j would not run, and is an error", (files, message) => {
  expect(() => readFixtures(projectWith(files).root)).toThrow(message);
});

test("an update records results, and never changes a fixture or what is expected of it", async () => {
  const project = projectWith({
    "valid/a.json": '{"s":2}',
    "valid/a.normalized.json": "<<<<<<< ours",
    "valid/b.json": { s: "2" },
    "invalid/c.json": '{"s":1,"s":2}',
  });
  const rejected = [expect.stringContaining("schema rejects the fixture")];
  expect(await project.problems({ update: true })).toEqual(rejected);
  expect(project.read(`${AT}/valid/a.json`)).toBe('{"s":2}');
  expect(project.read(`${AT}/valid/a.normalized.json`)).toBe('{\n  "ms": 2000\n}\n');
  expect(JSON.parse(project.read(`${AT}/invalid/c.issues.json`))).toEqual([{ path: "/s", code: "duplicate_key" }]);
  expect(await project.problems()).toEqual(rejected);
  expect((await project.report({ update: true })).written).toEqual([]);
});

test("with schemas alone, fixtures are accepted or rejected", async () => {
  const types = [{ type: "thing", schemas: new Map([["1.0.0", compileSchema(OLD)]]) }];
  const { problems } = projectWith({ "valid/a.json": { s: 1 }, "invalid/b.json": {}, "invalid/c.json": { s: 1 } });
  expect(await problems({ types })).toEqual([expect.stringContaining("stored as invalid")]);
});

test("the command finds a loss, saves it, and passes once it is mended", () => {
  const migration = (expression: string) => `import { defineContract } from "schemaferry";
    const schema = ${JSON.stringify(closed({ name: text }))};
    export default defineContract({
      type: "thing",
      normalized: schema,
      versions: { "1.0.0": { schema, upgrade: ({ name }) => ({ name: ${expression} }) } },
    });`;
  const project = createProject({ "migrations/thing.ts": migration("name.trim()") });

  const failed = project.run(["test", "--runs", "5", "--save"]);
  expect(failed.status).toBe(1);
  expect(failed.stdout).toMatch(/^error {2}lossless {2}\/name +migrations\/thing\.ts\n/);
  expect(failed.stdout).toMatch(/Artifact +\{"name":""\}\n +Other +\{"name":" "\}/);
  expect(failed.stdout).toContain("schemaferry test thing --seed 1 --runs 5");
  expect(readdirSync(project.path(`${AT}/valid`))).toEqual(
    ["a", "b"].map((side) => expect.stringMatching(`^lossless-\\w{8}-${side}.json$`)),
  );

  project.write({ "migrations/thing.ts": migration("name") });
  const mended = project.run(["test", "thing", "--runs", "5", "--format", "json"]);
  expect(mended.status).toBe(0);
  expect(JSON.parse(mended.stdout)).toMatchObject({ ok: true, fixtures: 2, problems: [] });
});

test("the command never passes by testing nothing", () => {
  expect(createProject().run(["test"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Nothing to test"),
  });
});
