import { describe, expect, it } from "vitest";
import { measureImpact } from "../../src/bulk/impact.js";
import { replay } from "../../src/bulk/replay/replay.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { projectAt } from "../../src/workspace/settings/project.js";
import { createProject } from "../support/cli.js";
import { current, lines, old, PROJECT, V2 } from "./fixture.js";

const jsonLines = (values) => lines(...values.map((value) => JSON.stringify(value)));

function replayed(schema, data, selection = {}) {
  const { root, path } = createProject({ "schema.json": schema, data });
  return replay(projectAt(root, {}), path("schema.json"), {
    paths: [path("data")],
    selection: { pointer: [], ...selection },
  });
}

describe("replay", () => {
  it("counts by place, cause and version, for the type whose folder holds the schema", () => {
    const next = { ...V2, properties: { name: { maxLength: 1 } } };
    const data = lines(old("a"), current("b"), current("cc"), old("d"), '{"type":"ping"}', "{");
    const project = createProject({ ...PROJECT, "schemas/note/next.json": next, "in.jsonl": data });
    const { status, stdout } = project.run(["replay", "schemas/note/next.json", "in.jsonl"]);
    expect(stdout).toMatch(
      /^3 of 4 would fail.*, and 1 more could not be read\n\n2 {2}required {2}\/name\n {2}in.jsonl:1 .*\n {2}in.jsonl:4 /,
    );
    expect(stdout).toMatch(/note 2.0.0 +1 would fail, 1 pass\n {2}ping +1 of another type/);
    expect(status).toBe(1);
  });

  it("makes one group of a list's items and a map's entries, and counts an artifact once in it", async () => {
    const schema = { type: "object", properties: { map: { additionalProperties: { items: { type: "string" } } } } };
    const { groups } = await replayed(schema, jsonLines([{ map: { a: [1, 2] } }, { map: { b: ["", 3] } }]));
    expect(groups).toMatchObject([{ path: "/map/*/*", code: "type", count: 2 }]);
    expect(groups[0].examples.map(({ line, path }) => [line, path])).toEqual([
      [1, "/map/a/0"],
      [2, "/map/b/1"],
    ]);
  });

  it.each([
    ["a bare document with a type", V2, { type: "memo", name: "a" }],
    ["a bare document with a payload", V2, { payload: 1, name: "a" }],
    [
      "an envelope, under a schema of envelopes",
      { properties: { schemaVersion: {}, payload: {} }, required: ["payload"] },
      JSON.parse(old("a")),
    ],
    ["an array, under a schema of arrays", { type: "array" }, [1, 2]],
    ["an array, under a union of arrays", { anyOf: [{ type: "array", maxItems: 0 }, { type: "array" }] }, [1, 2]],
    ["an array, under keywords for arrays", { items: { type: "number" } }, [1, 2]],
  ])("validates %s whole", async (_, schema, record) => {
    expect(await replayed(schema, jsonLines([record]))).toMatchObject({ checked: 1, failed: 0 });
  });

  it("does not guess whether an array is one record", async () => {
    await expect(replayed({ anyOf: [V2, { type: "array" }] }, "[{}]")).rejects.toThrow("--input-format");
    expect(await replayed({ required: ["a"] }, "[{},{}]")).toMatchObject({ checked: 2, failed: 2 });
  });

  it("does not take a bare document's stray type field for another type's label", async () => {
    const schema = { type: "object", properties: { amount: {} }, additionalProperties: false };
    const data = jsonLines([{ amount: 2, type: "card" }, { type: "ping" }]);
    const { root, path } = createProject({ "schemas/pay/1.0.0.json": schema, data });
    const request = { paths: [path("data")], selection: { pointer: [] } };
    const report = await replay(projectAt(root, {}), path("schemas/pay/1.0.0.json"), request);
    expect(report).toMatchObject({ failed: 1, skipped: 1, groups: [{ path: "/type" }] });
  });

  it("counts apart a record that a double would change", async () => {
    const report = await replayed(V2, '{"name":"a","id":9007199254740993}');
    expect(report).toMatchObject({ failed: 0, unreadable: 1, groups: [{ code: "inexact_number" }] });
  });

  it("reads a string at the pointer as JSON, unless the schema is one of strings", async () => {
    const data = jsonLines([{ body: current("a") }]);
    for (const schema of [V2, { type: "string" }]) {
      expect(await replayed(schema, data, { pointer: ["body"] })).toMatchObject({ passed: 1 });
    }
  });

  it("names the option that would accept a null or a string", async () => {
    const text = { type: "string" };
    const schema = { properties: { a: { ...text, nullable: true }, b: text, c: { format: "date" } } };
    const { groups } = await replayed(schema, jsonLines([{ a: null }, { b: null }, { c: "" }]));
    const options = groups.map(({ examples }) => /--\w+ [\w-.]*\w/.exec(examples[0].message)?.[0]);
    expect(options).toEqual(["--dialect openapi-3.0", undefined, "--formats annotate"]);
  });

  it("never passes by checking nothing", async () => {
    await expect(replayed(V2, "\n")).rejects.toThrow("holds no record");
    await expect(replayed(V2, old("a"), { type: "memo" })).rejects.toThrow("--type chooses among note");
  });
});

describe("the impact of findings", () => {
  it("counts the artifacts of the old version that each touches, and keeps those that contradict it", async () => {
    const before = { properties: { size: { type: "string" }, gone: {} } };
    const after = { properties: { size: { type: "string", maxLength: 2, pattern: "^a" }, added: { type: "string" } } };
    const change = (fingerprint, path, more) => ({
      fingerprint,
      path,
      direction: "backward",
      severity: "breaking",
      ...more,
    });
    const changes = [
      change("long", "/size", { new: { pointer: "/properties/size/maxLength" } }),
      change("pattern", "/size", { new: { pointer: "/properties/size/pattern" } }),
      change("added", "/added", { severity: "conditional" }),
      change("gone", "/gone", { direction: "both" }),
      change("forward", "/size", { direction: "forward" }),
    ];
    const payloads = [{ size: "aaa" }, { size: "bbb", gone: null }, { added: 1 }, { added: "fine" }, { size: 1 }];
    const records = payloads.map((payload) => ({ type: "note", schemaVersion: "1", payload }));
    const { path } = createProject({ data: `${jsonLines([...records, { ...records[0], schemaVersion: "2" }])}{` });
    const question = { type: "note", version: "1", old: compileSchema(before), new: compileSchema(after), changes };

    const { artifacts, unreadable, answers } = await measureImpact([question], [path("data")], []);
    const [{ stored, impacts, evidence }] = answers;
    expect([artifacts, unreadable.count, stored]).toEqual([6, 1, 4]);
    expect([...impacts].map(([name, { count }]) => `${name} ${count}`)).toEqual([
      "long 2",
      "pattern 1",
      "added 1",
      "gone 1",
    ]);
    expect(evidence).toContainEqual({ source: `stored artifact ${path("data")}:3`, value: { added: 1 } });
  });
});
