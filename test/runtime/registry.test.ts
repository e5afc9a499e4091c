import { describe, expect, test } from "vitest";
import { createRegistry, defineContract, refuse } from "../../src/index.js";
import { ADA, artifact, closed, person, v1, v3, versions } from "./people.js";

const registry = createRegistry([person()]);
const withUpgrader = (upgrade, normalized = v3) =>
  person({ normalized, versions: { "1.0.0": { schema: v1, upgrade } } }).normalize(artifact("1.0.0", { name: "Ada" }));

describe("normalize", () => {
  test.each([
    ["1.0.0", { name: "Ada" }],
    ["2.0.0", { names: ["Ada"] }],
    ["3.0.0", ADA],
  ])("reads %s from a value, text or bytes", (version, payload) => {
    const value = Object.freeze(artifact(version, Object.freeze(payload)));
    for (const input of [value, JSON.stringify(value), Buffer.from(JSON.stringify(value, null, 2))]) {
      expect(registry.normalize(input)).toEqual({ ok: true, value: ADA, type: "person", version, readAs: version });
    }
  });

  test.each([
    ["missing_version", undefined],
    ["malformed_version", null],
    ["malformed_version", 1],
    ["malformed_version", "latest"],
    ["malformed_version", "__proto__"],
    ["unsupported_version", "1.0"],
    ["unsupported_version", "3.1.0"],
  ])("gives %s for %j, and lists the versions", (code, version) => {
    const message = expect.stringContaining("1.0.0, 2.0.0, 3.0.0");
    expect(registry.normalize(artifact(version, ADA))).toMatchObject({
      code,
      fault: "input",
      issues: [{ path: "/schemaVersion", code, message }],
    });
  });

  test.each([
    ["missing_type", null],
    ["missing_type", []],
    ["not_json", undefined],
    ["unknown_type", { type: "constructor" }],
    ["missing_payload", artifact("3.0.0")],
    ["not_json", { ...artifact("3.0.0", ADA), sent: new Date() }],
    ["duplicate_key", '{"type":"person","schemaVersion":"3.0.0","schemaVersion":"9.0.0","payload":{}}'],
    ["duplicate_key", '{"type":"person","schemaVersion":"1.0.0","payload":{"name":"a","name":"b"}}'],
    ["inexact_number", '{"type":"person","schemaVersion":"3.0.0","payload":{"names":[],"age":9007199254740993}}'],
    ["inexact_number", '{"id":1e400,"type":"person","schemaVersion":"1.0.0","payload":{"name":"a"}}'],
  ])("gives %s for %j", (code, input) => {
    expect(registry.normalize(input).code).toBe(code);
  });

  test("coerces, defaults and strips nothing", () => {
    const { issues } = registry.normalize(artifact("3.0.0", { age: "3", extra: 1 }));
    expect(issues.map(({ path, code }) => `${code} ${path}`)).toEqual([
      "required /names",
      "type /age",
      "additionalProperties /extra",
    ]);
  });

  test("reads newer minor versions only within `accepts`, and never another major", () => {
    const read = (accepts, version) => {
      const result = person({ accepts }).normalize(artifact(version, ADA));
      return result.ok ? `${result.version} as ${result.readAs}` : result.code;
    };
    expect(read("^3.0.0", "3.4.1")).toBe("3.4.1 as 3.0.0");
    const refused = [read("~3.0.0", "3.4.1"), read("*", "4.0.0"), read("*", "0.9.0"), read("*", "3.4")];
    expect(new Set(refused)).toEqual(new Set(["unsupported_version"]));
  });

  test("names the option for a format that real data misses", () => {
    const schema = { type: "string", format: "date-time" };
    const read = (formats) =>
      defineContract({ type: "at", normalized: true, versions: { 1: { schema, formats } } }).normalize(
        '"2025-01-01T10:00:00"',
        { version: "1" },
      );
    expect(read(undefined).advice).toContain('formats: { annotate: ["date-time"] } on version 1');
    expect(JSON.stringify(read(undefined).issues)).not.toContain("annotate");
    expect(read({ annotate: ["date-time"] }).ok).toBe(true);
  });

  test("is not misled by a polluted prototype", () => {
    const texts = ["{}", '{"name":"a"}', '{"name":"a","name":"a"}'];
    Object.prototype.name = "Eve";
    let codes: unknown[];
    try {
      codes = texts.map((text) => registry.normalize(text, { version: "1.0.0" }).code);
    } finally {
      delete Object.prototype.name;
    }
    expect(codes).toEqual(["invalid_payload", undefined, "duplicate_key"]);
  });
});

describe("a faulty upgrader is told from bad input", () => {
  test("it throws", () => {
    const cause = new Error("secret");
    const result = withUpgrader(() => {
      throw cause;
    });
    expect(result).toMatchObject({ code: "upgrader_threw", fault: "contract", cause });
    expect(JSON.stringify(result.issues)).not.toContain("secret");
  });

  test("it is asynchronous", () => {
    expect(withUpgrader(() => Promise.reject(new Error("late"))).code).toBe("upgrader_threw");
  });

  test("its result is invalid, or is not JSON", () => {
    expect(withUpgrader(() => ({ names: [] }))).toMatchObject({ code: "invalid_upgrade", issues: [{ path: "/age" }] });
    expect(withUpgrader(() => ({ at: new Date() }), true)).toMatchObject({
      issues: [{ path: "/at", code: "not_json" }],
    });
    expect(withUpgrader(() => undefined, true).code).toBe("invalid_upgrade");
    expect(withUpgrader(undefined).code).toBe("invalid_upgrade");
    expect(withUpgrader(() => ({}), v1).code).toBe("invalid_upgrade");
  });

  test("it spoils one of the strings that a pattern passed on the way in", () => {
    const schema = { items: { pattern: "^[a-z]+$" } };
    const upgrade = (words) => words.map((word) => (word === "b" ? "B" : word));
    const words = defineContract({ type: "words", normalized: schema, versions: { 1: { schema, upgrade } } });
    const codes = [
      ["a", "c"],
      ["a", "b", "c"],
      ["a", "B"],
    ].map((list) => words.normalize(list, { version: "1" }).code);
    expect(codes).toEqual([undefined, "invalid_upgrade", "invalid_payload"]);
  });

  test("a refusal is the input's fault", () => {
    expect(withUpgrader(() => refuse("No surname.", "/name"))).toMatchObject({
      code: "refused",
      fault: "input",
      issues: [{ path: "/name", message: "No surname." }],
    });
  });
});

describe("emit and convert", () => {
  test("write the version that is named", () => {
    expect(registry.emit("person", "2.0.0", ADA).value).toEqual(artifact("2.0.0", { names: ["Ada"] }));
    expect(registry.emit("person", "3.0.0", ADA).payload).toEqual(ADA);
    expect(person().convert({ name: "Ada" }, "1.0.0", "2.0.0").value).toEqual({ names: ["Ada"] });
    expect(person().convert({ name: "Ada" }, "1.0.0", "3.0.0").value).toEqual(ADA);
  });

  test("say why they cannot", () => {
    const broken = person({ versions: { ...versions, "2.0.0": { ...versions["2.0.0"], downgrade: () => ({}) } } });
    expect([
      registry.emit("person", "1.0.0", ADA).code,
      registry.emit("person", "4.0.0", ADA).code,
      registry.emit("person", undefined, ADA).code,
      registry.emit("animal", "1.0.0", ADA).code,
      registry.emit("person", "2.0.0", { names: [] }).code,
      broken.emit("2.0.0", ADA).code,
    ]).toEqual([
      "no_downgrader",
      "unsupported_version",
      "missing_version",
      "unknown_type",
      "invalid_value",
      "invalid_downgrade",
    ]);
  });
});

describe("limits", () => {
  test("a contract's own win over the registry's", () => {
    const other = defineContract({ type: "any", normalized: true, versions: { 1: { schema: true } } });
    const both = createRegistry([person({ limits: { maxBytes: 70, maxIssues: 2 } }), other], {
      limits: { maxDepth: 3 },
    });
    const text = (type, schemaVersion, payload) => JSON.stringify({ type, schemaVersion, payload });
    expect(both.normalize(text("person", "1.0.0", { name: "a".repeat(50) })).code).toBe("too_large");
    expect(both.normalize(text("any", "1", [["a".repeat(50)]])).ok).toBe(true);
    expect(both.normalize(text("any", "1", [[[]]])).code).toBe("too_deep");
    expect(both.normalize(artifact("2.0.0", { names: [1, 2, 3] })).issues).toHaveLength(2);
  });

  test("depth is counted through recursive schemas", () => {
    const schema = closed({ next: { anyOf: [{ type: "null" }, { type: "array", items: { $ref: "#" } }] } });
    const list = defineContract({ type: "list", normalized: schema, versions: { 1: { schema } } });
    const read = (links, end) => list.normalize('{"next":['.repeat(links) + end + "]}".repeat(links), { version: "1" });
    expect([read(64, "").code, read(64, '{"next":null}').code, read(50_000, "").code]).toEqual([
      undefined,
      "too_deep",
      "too_deep",
    ]);
  });
});

test("schemas are compiled on first use, or at once on request", () => {
  const broken = defineContract({
    type: "broken",
    normalized: true,
    versions: { 1: { schema: { $ref: "gone.json" } } },
  });
  expect(createRegistry([broken, person()]).normalize(artifact("3.0.0", ADA)).ok).toBe(true);
  expect(() => createRegistry([broken], { compile: "eager" })).toThrow(/broken 1.*gone\.json/);
});

test("a contract is a Standard Schema", () => {
  const { version, validate } = person()["~standard"];
  expect([version, validate(artifact("1.0.0", { name: "Ada" }))]).toEqual([1, { value: ADA }]);
  expect(validate(artifact("1.0.0", { name: 1 })).issues).toEqual([
    { path: ["payload", "name"], message: "Must be a string, not a number." },
  ]);
  expect(validate(JSON.stringify(artifact("3.0.0", ADA))).issues).toHaveLength(1);
});

test.each([
  [{ versions: {} }, "at least one version"],
  [{ versions: { one: { schema: v1 } } }, '"one" is not a version'],
  [{ versions: { "1.0": { schema: v1 }, "1.0.0": { schema: v1 } } }, "two spellings of one version"],
  [{ versions: { 1: { schema: v1, to: "2" } } }, "steps to 2, which is not registered"],
  [{ versions: { 1: { schema: v1, to: "2" }, 2: { schema: v1, to: "1" } } }, "no cycle"],
  [{ versions: { 1: { schema: v1, upgrader: () => 1 } } }, 'no setting "upgrader"'],
  [{ versions: { 1: {} } }, 'version 1 needs "schema"'],
  [{ versions: { 1: { schema: v1, loses: { name: "Unused" } } } }, "JSON Pointers"],
  [{ normalized: undefined }, 'needs "normalized"'],
  [{ accepts: "newer" }, "semver range"],
  [{ unversioned: "0.1.0" }, "not registered"],
  [{ layout: { version: "v" } }, "JSON Pointer"],
  [{ limits: { maxDepth: 1e6 } }, "at most 1000"],
])("the definition %j fails at once", (settings, message) => {
  expect(() => person(settings)).toThrow(message);
});

test("two versions may have one $id", () => {
  const [schema, newer] = [v1, v3].map((each) => ({ $id: "https://example.com/person", ...each }));
  const contract = person({ versions: { 1: { schema, upgrade: () => ADA }, 3: { schema: newer } } });
  expect(["1", "3"].map((version) => contract.normalize(ADA, { version }).ok)).toEqual([false, true]);
});

test("a misspelt option of the registry is an error", () => {
  expect(() => createRegistry([], { limit: { maxDepth: 2 } })).toThrow('no setting "limit"');
  expect(() => createRegistry([], { compile: "eagerly" })).toThrow('"lazy" or "eager"');
});

describe("a consequential contract", () => {
  const input = artifact("3.0.0", ADA);

  test("is not read without a policy, unless the caller asks for its structure only", () => {
    const contract = person({ consequential: true });
    for (const reader of [contract, createRegistry([contract])]) {
      expect(reader.normalize(input)).toMatchObject({ code: "policy_missing", fault: "contract" });
      expect(reader.normalize(input, { structureOnly: true }).value).toEqual(ADA);
    }
    expect(() => contract["~standard"].validate(input)).toThrow("policy_missing");
  });

  test("cannot be defined with an open object", () => {
    expect(() => person({ consequential: true, normalized: { type: "object" } })).toThrow(/"person".*normalized.*root/);
  });
});
