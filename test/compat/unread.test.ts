import { expect, test } from "vitest";
import { compareDocuments } from "../../src/compat/documents.js";
import { compare } from "../../src/compat/index.js";
import { documentOf } from "../../src/schema/document.js";
import { closed, compareFiles, side as fileOf, findings, integer, open, ref, string, tagged } from "./support.js";

const verdicts = (old, next, options?) => {
  const { backward, forward } = compare(old, next, options);
  return `${backward.verdict} ${forward.verdict}`;
};
const cel = (...rules) => ({ "x-kubernetes-validations": rules.map((rule) => ({ rule })) });

test.each([
  ["the root", (more) => ({ ...open({ a: string }), ...more })],
  ["a field", (more) => open({ a: { ...string, ...more } })],
  ["a definition", (more) => ({ ...open({ a: ref("A") }), $defs: { A: { ...string, ...more } } })],
  ["a branch", (more) => ({ oneOf: [tagged("x", { a: { ...string, ...more } }), tagged("y")] })],
  ["a consequence", (more) => ({ if: { required: ["a"] }, then: { maxProperties: 5, ...more } })],
  ["items that had no schema", (more) => ({ type: "array", ...(more && { items: more }) })],
  ["a new part", (more) => ({ ...open({ a: string }), ...(more && { allOf: [{ properties: { a: more } }] }) })],
  [
    "a new consequence",
    (more) => ({ ...open({ a: string }), ...(more && { if: true, then: { properties: { a: more } } }) }),
  ],
])("a constraint that is not read, on %s, is undecided for the reader that has it", (_name, place) => {
  for (const more of [
    cel("size(self) > 1"),
    { "x-refinements": ["refinement 1a2b"] },
    { formatMinimum: "2020-01-01" },
    { dependencies: { a: ["b"] } },
  ]) {
    expect(verdicts(place(undefined), place(more))).toBe("unknown compatible");
    expect(verdicts(place(more), place(undefined))).toBe("compatible unknown");
    expect(findings(place(more), { ...place(more), title: "Edited" })).toEqual([]);
  }
  const coerced = place({ "x-refinements": ["coercion 1a2b"] });
  expect([verdicts(place(undefined), coerced), verdicts(coerced, place(undefined))]).toEqual([
    "unknown unknown",
    "unknown unknown",
  ]);
});

test("a changed rule is undecided both ways, and a new message is no change", () => {
  const [old, next] = ["self > 1", "self > 2"].map((rule) => open({ a: { ...integer, ...cel(rule) } }));
  expect(findings(old, next)).toEqual(["unknown backward undecided /a", "unknown forward undecided /a"]);
  expect(compare(old, next).changes[0].message).toContain('"x-kubernetes-validations" gains "self > 2"');
  const worded = { ...integer, "x-kubernetes-validations": [{ rule: "self > 1", message: "Too small" }] };
  expect(findings(old, open({ a: worded }))).toEqual([]);
});

test("under not it cuts either way, and on a new field of a closed object it hurts no old writer", () => {
  expect(verdicts({ not: { ...string, ...cel("a") } }, { not: string })).toBe("unknown unknown");
  expect(verdicts(closed({}), closed({ a: { ...string, ...cel("a") } }))).toBe("compatible breaking");
});

test("a definition that uses an undecided one is undecided too, under the same fingerprint", () => {
  const bundle = (more) => ({
    $defs: { A: { ...string, ...more }, B: open({ a: ref("A") }), C: { items: ref("B") }, D: string },
  });
  const comparisons = compareFiles(bundle({}), bundle(cel("a")));
  expect(comparisons.map(({ backward }) => backward.verdict)).toEqual(["unknown", "unknown", "unknown", "compatible"]);
  expect(new Set(comparisons.flatMap(({ changes }) => changes.map(({ fingerprint }) => fingerprint))).size).toBe(1);
});

test.each([
  ["a field", (more) => open({ a: { ...string, ...more } })],
  ["a reference", (more) => ({ ...open({ a: { ...ref("A"), ...more } }), $defs: { A: string } })],
  ["a test", (more) => ({ not: { properties: { a: { ...string, ...more } } } })],
])("a change to nullable on %s is undecided outside its dialect", (_name, place) => {
  const [flagged, plain] = [place({ nullable: true }), place({})];
  expect([verdicts(flagged, plain), verdicts(plain, flagged)]).toEqual(["unknown unknown", "unknown unknown"]);
  expect(compare(flagged, plain).changes[0].message).toContain("openapi-3.0");
  expect(findings(place({ nullable: false }), plain)).toEqual([]);
});

test("nullable is judged in its dialect, and may give way to a type list", () => {
  const flagged = { ...string, nullable: true };
  expect(findings(flagged, string, { dialect: "openapi-3.0" })).toEqual(["breaking backward type-narrowed"]);
  expect(findings(flagged, { type: ["string", "null"] })).toEqual(["breaking forward type-widened"]);
});

test.each([
  ["$anyOf", "anyOf"],
  ["requierd", "required"],
  ["maxlength", "maxLength"],
  ["additionalProperty", undefined],
  ["additional_properties", "additionalProperties"],
  ["tpye", "type"],
  ["ref", "$ref"],
  ["note", undefined],
  ["when", undefined],
  ["x-required", undefined],
])("the key %s resembles %s", (key, keyword) => {
  const messages = (old, next) =>
    compare(old, next).changes.flatMap(({ rule, message }) => (rule === "keyword-ignored" ? message : []));
  const expected = keyword
    ? [expect.stringContaining(`"${key}" changes no verdict: it is no keyword, but resembles "${keyword}"`)]
    : [];
  expect(messages(string, { ...string, [key]: ["a"] })).toEqual(expected);
  expect(messages(closed({}), closed({ a: { items: { [key]: ["a"] } } }))).toEqual(expected);
});

test("a pattern that cannot be matched does not stop a comparison", () => {
  const beside = (...values) => ({ ...open({ a: { enum: values } }), patternProperties: { "^x++$": string } });
  expect(findings(beside(1, 2), beside(1))).toContain("unknown both undecided");
  const listed = (...values) => ({ enum: values, pattern: "^x++$" });
  expect(verdicts(listed("x", "y"), listed("x"))).toMatch(/^unknown/);
});

test("a constraint in a referenced file is seen", () => {
  const side = (more) => {
    const own = fileOf(open({ a: { $ref: "https://example.com/a" } }));
    own.set.add(documentOf({ $id: "https://example.com/a", ...string, ...more }));
    return own;
  };
  expect(compareDocuments(side({}), side(cel("a")))[0].backward.verdict).toBe("unknown");
});
