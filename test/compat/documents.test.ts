import { describe, expect, test } from "vitest";
import { compareDocuments } from "../../src/compat/documents.js";
import { compare } from "../../src/compat/index.js";
import { blockingChanges, rolloutOrder, toleratedChanges } from "../../src/compat/policy.js";
import { closed, compareFiles, integer, line, open, ref, side, string } from "./support.js";

function statusOf(comparisons, mode) {
  const severities = comparisons.flatMap((each) => blockingChanges(each, mode)).map(({ severity }) => severity);
  return severities.includes("breaking") ? "fail" : severities.length > 0 ? "undecided" : "pass";
}

const outline = (comparisons) => comparisons.map(({ name, bump, changes }) => [name, bump, ...changes.map(line)]);

test("files that cannot be compared are refused", () => {
  expect(() => compareFiles({ name: "app" }, {})).toThrow("file.json: this holds no JSON Schema");
  expect(() => compareFiles({}, { tools: [] })).toThrow("holds a schema and file.json holds a list of tools");
});

describe("bundles", () => {
  const bundle = (Id, more) => ({
    $defs: { Alias: ref("Id"), Id, User: open({ id: ref("Id") }), Same: string, ...more },
  });
  const [old, next] = [bundle(string, { Gone: string }), bundle({ ...string, minLength: 1 }, { New: string })];

  test("go definition by definition", () => {
    expect(outline(compareFiles(old, next))).toEqual([
      ["file.json#/$defs/Alias", "major", "breaking backward length-narrowed"],
      ["file.json#/$defs/Gone", "major", "breaking both definition-removed"],
      ["file.json#/$defs/Id", "major", "breaking backward length-narrowed"],
      ["file.json#/$defs/New", "minor", "info both definition-added"],
      ["file.json#/$defs/Same", "none"],
      ["file.json#/$defs/User", "major", "breaking backward length-narrowed /id"],
    ]);
  });

  test("a definition's users repeat its finding under the same fingerprint", () => {
    const [alias, , id, , , user] = compareFiles(old, next).map(({ changes }) => changes[0]);
    expect(id).toMatchObject({ uses: ["Alias", "User/id"], witness: "" });
    expect(id.inheritedFrom).toBeUndefined();
    expect(alias).toMatchObject({ inheritedFrom: "Id", fingerprint: id.fingerprint });
    expect(user).toMatchObject({ inheritedFrom: "Id", fingerprint: id.fingerprint, witness: { id: "" } });
  });

  test("a removed definition has lost its reader, and leaves the verdict of the rest alone", () => {
    const [before, after] = [{ $defs: { Gone: string, Same: string } }, { $defs: { Same: string } }];
    expect(compareFiles(before, after)[0]).toMatchObject({
      presence: "removed",
      backward: { verdict: "breaking", witness: expect.any(String) },
    });
    expect(compare(before, after)).toMatchObject({ backward: { verdict: "compatible" }, bump: "major" });
    expect(compare(before, {})).toMatchObject({ backward: { verdict: "compatible" }, bump: "major" });
  });

  test.each([
    ["as its members", (Id) => ({ "a%#/b": Id }), "v2/a%#/b"],
    ["under $defs", (Id) => ({ $defs: { Id } }), "v2/$defs/Id"],
  ])("a definition may group others %s", (_name, group, definition) => {
    const { changes } = compare(
      { $defs: { v2: group(string) } },
      { $defs: { v2: group({ ...string, minLength: 1 }) } },
    );
    expect(changes).toMatchObject([{ rule: "length-narrowed", definition }]);
  });

  test("compare gives the gravest verdict and no repeats", () => {
    const { backward, bump, changes } = compare(old, next);
    expect([backward.verdict, bump, ...changes.map(({ definition }) => definition)]).toEqual([
      "breaking",
      "major",
      "Gone",
      "Id",
      "New",
    ]);
  });

  test("definitions that use each other still have one original", () => {
    const cycle = (name) => ({ $defs: { A: open({ b: ref("B") }), B: open({ a: ref("A"), name }) } });
    expect(compare(cycle(string), cycle({ ...string, minLength: 1 })).changes).toMatchObject([
      { definition: "B", path: "/name" },
    ]);
  });

  test("a fragment names one schema", () => {
    const at = (value) => ({ ...side(value), fragment: "/$defs/User" });
    expect(outline(compareDocuments(at(old), at(next)))).toEqual([
      ["file.json#/$defs/User", "major", "breaking backward length-narrowed /id"],
    ]);
  });

  test("a bundle that gains a root is compared at the root too", () => {
    expect(outline(compareFiles({ $defs: { A: string } }, { ...ref("A"), $defs: { A: string } }))[0]).toEqual([
      "file.json",
      "major",
      "breaking backward type-narrowed",
    ]);
  });
});

describe("tools", () => {
  const list = (tool) => ({
    result: {
      tools: [{ name: "find", inputSchema: open({ q: string }), outputSchema: open({ n: integer }), ...tool }],
    },
  });
  const status = (old, next) => statusOf(compareFiles(list(old), list(next)), "backward");
  const [optional, required] = [open({ n: integer }), open({ n: integer }, ["n"])];

  test("callers write the input and read the output", () => {
    expect(status({ inputSchema: optional }, { inputSchema: required })).toBe("fail");
    expect(status({ inputSchema: required }, { inputSchema: optional })).toBe("pass");
    expect(status({ outputSchema: optional }, { outputSchema: required })).toBe("pass");
    expect(status({ outputSchema: required }, { outputSchema: optional })).toBe("fail");
    expect(outline(compareFiles(list({ outputSchema: required }), list({ outputSchema: optional })))[1]).toEqual([
      "file.json: output of find",
      "major",
      "breaking forward required-removed /n",
    ]);
  });

  test("references start from the schema, and locations from the file", () => {
    const input = (Q) => ({ inputSchema: { ...open({ q: ref("Q") }), $defs: { Q } } });
    const [{ changes }] = compareFiles(list(input(string)), list(input({ ...string, minLength: 1 })));
    expect(changes[0].new.pointer).toBe("/result/tools/0/inputSchema/$defs/Q/minLength");
  });

  test.each([
    [{ idempotentHint: true }, {}, 1],
    [{ destructiveHint: false, openWorldHint: false }, { destructiveHint: true }, 2],
    [{ destructiveHint: false }, { readOnlyHint: true }, 0],
    [{}, { readOnlyHint: false, openWorldHint: true }, 0],
  ])("hints %j to %j give %i warnings", (old, next, warnings) => {
    const [{ changes }] = compareFiles(list({ annotations: old }), list({ annotations: next }));
    expect(changes.map(line)).toEqual(Array(warnings).fill("warning both safety-weakened"));
  });

  test("a single tool's hints are compared too", () => {
    const tool = (annotations) => ({ name: "find", inputSchema: {}, annotations });
    expect(compareFiles(tool({ readOnlyHint: true }), tool({}))[0].changes.map(line)).toEqual([
      "breaking both read-only-lost",
    ]);
  });

  test("two tools of one name are refused", () => {
    const tools = { tools: [0, 1].map(() => ({ name: "a", inputSchema: {} })) };
    expect(() => compareFiles(tools, tools)).toThrow('file.json#/tools/1/name: another tool is named "a" too');
  });
});

describe("task contracts", () => {
  const task = (policy, acceptance = []) => ({
    taskType: "plan",
    inputSchema: {},
    outputSchema: {},
    policy,
    acceptance,
  });
  const strict = task({ allowedTools: ["a"], sideEffectMode: "none", approverRole: "lead" }, [
    { id: "x", severity: "block" },
    { id: "y", severity: "warn" },
  ]);
  const loose = task({ allowedTools: ["b", "a", "c"], sideEffectMode: "proposal" });

  test("grown authority fails in every mode, and shrunk authority in none", () => {
    const grown = compareFiles(strict, loose);
    expect(grown[0].changes.map(({ rule }) => rule)).toEqual([
      "approval-weakened",
      "check-weakened",
      "side-effects-raised",
      "tool-allowed",
      "tool-allowed",
    ]);
    expect([grown[0].bump, statusOf(grown, "forward")]).toEqual(["major", "fail"]);
    expect(outline(compareFiles(loose, strict))).toEqual([
      ["file.json: input of plan", "patch"],
      ["file.json: output of plan", "none"],
    ]);
  });

  test("a policy that cannot be read is refused", () => {
    expect(() => compareFiles(strict, task({ sideEffectMode: "always" }))).toThrow("#/policy/sideEffectMode");
    expect(() => compareFiles(strict, task({ allowedTools: "*" }))).toThrow('"allowedTools" must be a list');
  });
});

test.each([
  ["either", open({ a: string }), open({ a: string, b: string }), ["pass", "pass", "pass"], 0],
  ["readers-first", closed({ a: string }), closed({ a: string, b: string }), ["pass", "fail", "fail"], 1],
  ["writers-first", open({ a: string }), open({ a: string }, ["a"]), ["fail", "pass", "fail"], 0],
  ["side-by-side", open({ a: string }), open({ a: integer }), ["fail", "fail", "fail"], 1],
])("rollout %s", (order, old, next, statuses, tolerated) => {
  const comparison = compare(old, next);
  expect(rolloutOrder([comparison])).toBe(order);
  expect(["backward", "forward", "full"].map((mode) => statusOf([comparison], mode))).toEqual(statuses);
  expect(toleratedChanges(comparison, "backward")).toHaveLength(tolerated);
});
