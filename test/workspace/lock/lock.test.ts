import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { acceptFinding } from "../../../src/gate/waivers.js";
import { DIALECTS } from "../../../src/schema/dialects.js";
import { documentOf } from "../../../src/schema/document.js";
import { SchemaError } from "../../../src/schema/error.js";
import { SchemaSet } from "../../../src/schema/schema-set.js";
import { digestOf } from "../../../src/workspace/lock/digest.js";
import { updateLock } from "../../../src/workspace/lock/file.js";
import { formatLock, parseLock } from "../../../src/workspace/lock/format.js";
import { createProject } from "../../support/cli.js";

const HEADER = '{"lockfileVersion":1}\n';
const hex = (length) =>
  fc.string({ unit: fc.constantFrom(..."0123456789abcdef"), minLength: length, maxLength: length });
const text = fc.string({ unit: "binary", minLength: 1 }).filter((each) => each.trim() !== "");
const plain = (model, requiredKeys) => fc.record(model, { requiredKeys, noNullPrototype: true });
const locks = fc.record({
  releases: fc.uniqueArray(
    plain({ released: text, version: text, digest: hex(64).map((digits) => `sha256:${digits}`) }),
    {
      selector: ({ released, version }) => JSON.stringify([released, version]),
    },
  ),
  retirements: fc.uniqueArray(plain({ retired: text, version: text, reason: text }), {
    selector: (each) => JSON.stringify(each),
  }),
  waivers: fc.uniqueArray(
    plain({ accepted: hex(12), reason: text, expires: fc.constant("2030-02-28") }, ["accepted", "reason"]),
    {
      selector: ({ accepted }) => accepted,
    },
  ),
});
const linesOf = (lock) => formatLock(lock).split("\n").sort();

describe("the format", () => {
  test("keeps every fact, whatever the lines' order, repeats and endings", () => {
    const property = fc.property(locks, (lock) => {
      const lines = formatLock(lock).split("\n");
      expect(linesOf(parseLock([...lines.toReversed(), ...lines].join("\r\n"), "lock"))).toEqual(linesOf(lock));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test("gives a lock or an error with a line, for any damage", () => {
    const damage = fc.oneof(fc.string(), fc.json(), fc.constantFrom("\n", '{"lockfileVersion":[]}', '"__proto__":1,'));
    const property = fc.property(locks, fc.nat(), fc.nat(20), damage, (lock, place, cut, insert) => {
      const whole = formatLock(lock);
      const at = place % whole.length;
      try {
        const read = parseLock(whole.slice(0, at) + insert + whole.slice(at + cut), "lock");
        expect(linesOf(parseLock(formatLock(read), "lock"))).toEqual(linesOf(read));
      } catch (error) {
        expect(error).toBeInstanceOf(SchemaError);
        expect(error.message).toMatch(/^lock:\d+:1: /);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  const release = (digit) => `{"released":"a","version":"1","digest":"sha256:${digit.repeat(64)}"}\n`;
  test.each([
    ['anything new\n{"lockfileVersion":2,"more":true}', "lock:2:1: this lock file has the newer format 2"],
    ["", "is missing"],
    [`${HEADER}<<<<<<< HEAD\n`, "lock:2:1: a merge conflict"],
    [HEADER + release("1") + release("2"), "line 2 freezes another schema as a 1"],
    [`${HEADER}{"accepted":"0123456789ab","reason":"x","expire":"2030-01-01"}`, 'unknown field "expire"'],
    [`${HEADER}{"accepted":"0123456789ab","reason":"x","expires":"2030-02-30"}`, '"expires" is not valid'],
  ])("refuses %j", (content, message) => {
    expect(() => parseLock(content, "lock")).toThrow(message);
  });
});

test("two branches' lines merge with no help from .gitattributes", async () => {
  const project = createProject({ ".gitattributes": "" });
  const edit = async (type, newType, digit) => {
    const digest = `sha256:${digit.repeat(64)}`;
    await acceptFinding(project.root, { accepted: digit.repeat(12), reason: "Harmless" });
    await updateLock(project.root, (lock) => {
      lock.releases.push({ released: type, version: digit, digest }, { released: newType, version: "0", digest });
      lock.retirements.push({ retired: type, version: `0.${digit}`, reason: "Old" });
    });
    project.commit();
  };
  await edit("a", "b", "1");
  project.git("branch", "other");
  await edit("a", "c", "2");
  project.git("switch", "--quiet", "other");
  await edit("b", "d", "3");
  project.git("merge", "--quiet", "main");
  const { releases, retirements, waivers } = parseLock(project.read("schemaferry.lock"), "lock");
  expect([releases, retirements, waivers].map(({ length }) => length)).toEqual([6, 3, 3]);
});

test("a type's next release is one new line, however the file is laid out", () => {
  const line = (type, version) => JSON.stringify({ released: type, version, digest: `sha256:${"0".repeat(64)}` });
  const textOf = (...lines) => `${HEADER}\n${lines.join("\n")}\n`;
  const later = textOf(line("a", "1"), line("a", "2"), line("b", "1"));
  expect(formatLock(parseLock(later, "lock"), textOf(line("a", "1"), line("b", "1")))).toBe(later);
});

describe("a digest", () => {
  const digest = (schema) => digestOf({ set: new SchemaSet(), document: documentOf(structuredClone(schema)) });
  const ref = (name) => ({ $ref: `#/$defs/${name}` });
  const link = (next) => ({ type: "object", properties: { next } });

  test("stays the same for as long as the lock format lasts", () => {
    const schema = { ...link({ anyOf: [{ $ref: "#" }, { enum: [1, "a"] }] }), required: ["next"], "x-unit": "m" };
    expect(digest(schema)).toMatchInlineSnapshot(
      `"sha256:69a60fe729c468d5ef1478bd0685799f54d99d73572fee2e4e0db0c067ff967c"`,
    );
  });

  test.each([
    ["prose, ids and unknown keywords", link(true), { ...link({ title: "x" }), $id: "urn:a:b", "x-owner": "ops" }],
    ["order", { anyOf: [{ enum: [1, 2] }, { type: "null" }] }, { anyOf: [{ type: ["null"] }, { enum: [2, 1] }] }],
    [
      "an extracted definition",
      link({ type: "null" }),
      { ...link(ref("A")), $defs: { A: { type: "null" }, B: false } },
    ],
    ["an unrolled cycle", link({ $ref: "#" }), { ...ref("A"), $defs: { A: link(link(ref("A"))) } }],
  ])("leaves out %s", (_, one, other) => {
    expect(digest(one)).toBe(digest(other));
  });

  test.each([
    [{ properties: { title: true } }, { properties: {} }],
    [{ const: { description: "a" } }, { const: { description: "b" } }],
    [{ const: { enum: [1, 2] } }, { const: { enum: [2, 1] } }],
    [{ $schema: "http://json-schema.org/draft-07/schema#", items: false }, { items: false }],
    [{ "x-unit": "ms" }, { "x-unit": "s" }],
    [{ prefixItems: [true, false] }, { prefixItems: [false, true] }],
    [{ oneOf: [true] }, { oneOf: [true, true] }],
    [{ $defs: { A: { type: "null" } } }, { $defs: { B: { type: "null" } } }],
    [link({ $ref: "#" }), link(link(link(true)))],
    [{ tools: [{ name: "a", inputSchema: {} }] }, { tools: [{ name: "b", inputSchema: {} }] }],
  ])("tells %j from %j", (one, other) => {
    expect(digest(one)).not.toBe(digest(other));
  });

  test("changes with every keyword that the front end knows, references apart", () => {
    const keywords = new Set([...DIALECTS.values()].flatMap(({ keywords }) => [...keywords.keys()]));
    const digestOrNone = (schema) => {
      try {
        return digest({ $schema: DIALECTS.get("2020-12").uri, minimum: -1, ...schema });
      } catch {
        return digest({ minimum: -1 });
      }
    };
    const values = [1, true, "null", ["a"], [false], { a: false }, { a: ["b"] }];
    const unseen = [...keywords].filter((key) =>
      values.every((it) => digestOrNone({ [key]: it }) === digestOrNone({})),
    );
    expect(unseen.sort()).toEqual(["$dynamicRef", "$recursiveRef", "$ref"]);
  });
});
