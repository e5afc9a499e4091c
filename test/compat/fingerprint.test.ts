import { expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { compareFiles, integer, open, ref, string, tagged } from "./support.js";

const prints = (old, next, rule = "enum-narrowed") =>
  compare(old, next)
    .changes.filter((change) => change.rule === rule)
    .map(({ fingerprint }) => fingerprint);
const [wide, narrow] = [{ enum: ["a", "b", "c"] }, { enum: ["a"] }];
const [original] = prints(open({ level: wide }), open({ level: narrow }));

test("fingerprints are stored in lock files, so they do not change between releases", () => {
  expect(original).toMatchInlineSnapshot(`"b97d8d79ada7"`);
});

test.each([
  ["reordered values", open({ level: { enum: ["c", "b", "a"] } }), open({ level: narrow })],
  [
    "prose and other fields",
    open({ id: string, level: wide }),
    open({ id: integer, level: { ...narrow, title: "Level" } }),
  ],
  ["a definition extracted", open({ level: wide }), { ...open({ level: ref("Level") }), $defs: { Level: narrow } }],
  ["a definition inlined", { ...open({ level: ref("L") }), $defs: { L: wide } }, open({ level: narrow })],
  [
    "a nullable object",
    { anyOf: [open({ level: wide }), { type: "null" }] },
    { anyOf: [{ type: "null" }, open({ level: narrow })] },
  ],
])("it survives %s", (_name, old, next) => expect(prints(old, next)).toEqual([original]));

test("it survives another use of the definition, and reordered branches", () => {
  const using = (Level, ...names) => ({
    ...open(Object.fromEntries(names.map((name) => [name, ref("Level")]))),
    $defs: { Level },
  });
  expect(prints(using(wide, "z"), using(narrow, "a", "z"))).toEqual(prints(using(wide, "z"), using(narrow, "z")));
  const names = Array.from({ length: 40 }, (_, index) => `p${index}`);
  const [first, second] = [names, names.toReversed()].map((all) => prints(using(wide, ...all), using(narrow, ...all)));
  expect(first).toEqual(second);
  const union = (level) => [tagged("x", { level }), tagged("y")];
  expect(prints({ oneOf: union(wide).reverse() }, { oneOf: union(narrow) })).toEqual(
    prints({ oneOf: union(wide) }, { oneOf: union(narrow) }),
  );
});

test("a new branch is known by what it holds, not by where it is written", () => {
  const [old, branch] = [{ anyOf: [string, open({ a: string }, ["a"])] }, open({ b: string }, ["b"])];
  const inline = prints(old, { anyOf: [...old.anyOf, branch] }, "union-widened");
  expect(inline).toHaveLength(1);
  expect(prints(old, { anyOf: [ref("B"), ...old.anyOf], $defs: { B: branch } }, "union-widened")).toEqual(inline);
});

test("it differs where a bound is loosened further", () => {
  const loosened = (maximum) => prints({ maximum: 1 }, { maximum }, "range-widened");
  expect(loosened(2)).not.toEqual(loosened(3));
});

test("it differs for another loss, place, branch or scope", () => {
  const union = (level) => ({ oneOf: [tagged("x", { level }), tagged("y", { level: { ...level } })] });
  const all = [
    original,
    ...prints(open({ level: wide }), open({ level: { enum: ["b"] } })),
    ...prints(open({ grade: wide }), open({ grade: narrow })),
    ...prints(union(wide), union(narrow)),
    compareFiles(open({ level: wide }), open({ level: narrow }), { scope: "other.json" })[0].changes[0].fingerprint,
  ];
  expect(new Set(all).size).toBe(6);
});
