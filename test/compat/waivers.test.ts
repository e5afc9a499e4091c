import { expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { closed, integer, open, ref, string, tagged } from "./support.js";
import { furtherLoss, history, unwaived } from "./waivers.js";

const short = (maxLength) => ({ ...string, maxLength });
const deep = (leaf) => open({ a: open({ b: open({ c: open({ d: leaf }, ["d"]) }, ["c"]) }, ["b"]) }, ["a"]);
const object = { type: "object" };
const ends = (start) => ({ ...string, pattern: `${start}$` });
const twice = (a, b, $defs) => ({ ...open({ a, b }), $defs });
const branching = (more) => ({ ...string, if: { minLength: 3 }, ...more });

test.each([
  ["an enum on a string", string, { ...string, enum: ["a", "b", "c"] }, { ...string, enum: ["a"] }],
  ["patternProperties", object, ...["^a", "^[ab]"].map((key) => ({ ...object, patternProperties: { [key]: string } }))],
  [
    "a second pattern",
    object,
    { ...object, patternProperties: { "^a": false } },
    { ...object, patternProperties: { "^a": false, "^b": false } },
  ],
  ["a new anyOf", string, ...["abc", "ab"].map((letters) => ({ anyOf: [...letters].map(ends) }))],
  [
    "unevaluatedProperties",
    open({ a: string }),
    { allOf: [open({ a: string }), { patternProperties: { "^x-": true } }], unevaluatedProperties: false },
    { allOf: [open({ a: string })], unevaluatedProperties: false },
  ],
  [
    "a oneOf overlap",
    {
      anyOf: [
        { ...integer, maximum: 0 },
        { ...integer, minimum: 1 },
      ],
    },
    ...[0, -9].map((minimum) => ({
      oneOf: [
        { ...integer, maximum: 0 },
        { ...integer, minimum },
      ],
    })),
  ],
  ["a change deep inside not", object, ...[{ const: 1 }, integer].map((leaf) => ({ ...object, not: deep(leaf) }))],
  ["a field of a map", object, open({ a: string }), open({ a: short(3) })],
  ["a removed field", open({ a: string, b: string }), open({ a: string }), open({ a: string, b: false })],
  ["a closed object", open({ a: string }), closed({ a: string, b: true }), closed({ a: string })],
  [
    "a rename",
    open({ due_date: string }, ["due_date"]),
    open({ dueDate: string }),
    open({ dueDate: string }, ["dueDate"]),
  ],
  [
    "a demand that leaves its else",
    branching({ else: { pattern: "." } }),
    branching({ else: { pattern: "^a" } }),
    branching({ else: { pattern: "." }, pattern: "^a" }),
  ],
  [
    "another use of a new definition",
    twice(string, string, {}),
    twice(ref("Short"), string, { Short: short(3) }),
    twice(ref("Short"), ref("Short"), { Short: short(3) }),
  ],
  [
    "a bound that moves into a shared definition",
    twice(ref("Text"), ref("Text"), { Text: string }),
    twice({ ...ref("Text"), maxLength: 3 }, ref("Text"), { Text: string }),
    twice(ref("Text"), ref("Text"), { Text: short(3) }),
  ],
])("a waiver does not cover a further loss: %s", (_name, old, first, second) => {
  expect(furtherLoss(old, first, second)).toBeDefined();
  expect(unwaived(old, first, first)).toEqual([]);
  expect(unwaived(old, first, second)).not.toEqual([]);
});

test.each([
  ["not", ...[["a", "b", "c"], ["a", "b"], ["a"]].map((values) => ({ ...string, not: { enum: values } }))],
  ["an enum", { ...string, enum: ["a"] }, short(3), string],
  ["a bound of the other kind", { maximum: 1 }, { exclusiveMaximum: 2 }, { exclusiveMaximum: 3 }],
])("nor a further widening of %s", (_name, old, first, second) => {
  expect(unwaived(old, first, second, "forward")).not.toEqual([]);
});

test("nor any further edit of what is undecided", () => {
  const twin = (letters) => ({ ...string, pattern: `^([${letters}]+)-\\1$` });
  expect(unwaived(twin("a-z"), twin("a-z0-9"), twin("a-z0-8"))).not.toEqual([]);
});

test("wherever the solver finds that a second edit loses more, some fingerprint is new", () => {
  let losses = 0;
  for (let seed = 0; seed < Number(process.env.WAIVER_RUNS ?? 400); seed++) {
    const versions = history(seed);
    if (!furtherLoss(...versions)) continue;
    losses++;
    expect(unwaived(...versions), `seed ${seed}`).not.toEqual([]);
  }
  expect(losses).toBeGreaterThan(40);
});

/** As the first release gave them. */
const STORED = {
  "a closed object": ["316cd21057f2"],
  "a removed field": ["f602a12c2f99"],
  "a map's values": ["1528f5feb2a0"],
  "a shallow not": ["0066e46b8bc5"],
  items: ["4caf8d0729dc"],
  "a lost branch": ["ca3c1deb279a"],
  "a nullable": ["dca19e6d2010"],
  "a shared definition": ["ffbd24380924"],
};

test.each([
  ["a closed object", open({ a: string }), closed({ a: string })],
  ["a removed field", closed({ a: string, b: integer }), closed({ a: string })],
  ["a map's values", { ...object, additionalProperties: string }, { ...object, additionalProperties: short(3) }],
  ["a shallow not", string, { ...string, not: { const: "root" } }],
  ["items", { type: "array" }, { type: "array", items: string }],
  ["a lost branch", { oneOf: [tagged("x"), tagged("y"), tagged("z")] }, { oneOf: [tagged("x"), tagged("y")] }],
  ["a nullable", ...[string, short(3)].map((text) => ({ anyOf: [text, { type: "null" }] }))],
  ["a shared definition", ...[string, short(3)].map((Text) => twice(ref("Text"), ref("Text"), { Text }))],
])("a fingerprint that says all that is lost stays as it was stored: %s", (name, old, next) => {
  expect(compare(old, next).changes.map(({ fingerprint }) => fingerprint)).toEqual(STORED[name]);
});
