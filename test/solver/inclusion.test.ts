import { expect, test } from "vitest";
import { checkInclusion } from "../../src/compat/inclusion.js";
import { documentOf } from "../../src/schema/document.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { compileVersions } from "../../src/schema/versions.js";
import { Solver } from "../../src/solver/solver.js";
import { Random } from "../support/random.js";
import { DRAFT_04, DRAFT_07 } from "../support/schemas.js";

const VERDICTS = { found: "breaking", empty: "compatible" };
const ref = ($ref) => ({ $ref });
const holding = (a, rest) => ({ ...rest, properties: { a } });

test("an unchanged part is one stand-in, whatever its annotations, and a witness still gets its examples", () => {
  const version = (title, maximum) => ({
    type: "object",
    properties: { id: ref("#/$defs/id"), n: { maximum, type: "integer" } },
    required: ["id"],
    $defs: { id: { title, type: "string", examples: ["o-1"] } },
  });
  const [old, next] = compileVersions(documentOf(version("A", 2)), documentOf(version("B", 1)), {});
  expect(old.properties.get("id")).toBe(next.properties.get("id"));
  expect(old.properties.get("id").source).toBeUndefined();
  expect(checkInclusion(version("A", 2), version("B", 1)).witness).toEqual({ id: "o-1", n: 2 });
});

test("an unchanged part that applies to the same value is compiled once", () => {
  const version = (maximum) => ({
    allOf: [ref("#/$defs/base"), { maximum }],
    $defs: { base: holding({ minimum: 0 }) },
  });
  const [old, next] = compileVersions(documentOf(version(2)), documentOf(version(1)), {});
  expect(old.allOf[0]).toBe(next.allOf[0]);
  expect(old.allOf[0].ref.properties.has("a")).toBe(true);
});

test("an unread keyword is met even where it has not changed, and a property of that name is none", () => {
  const met = (leaf) => compileVersions(documentOf(holding(holding(leaf))), documentOf(holding(holding(leaf))), {})[2];
  expect([met({ divisibleBy: 2 }), met({ properties: { divisibleBy: {} } })]).toEqual([true, false]);
});

test.each([
  ["a target", (leaf) => holding(ref("#/$defs/a"), { $defs: { a: { items: ref("#/$defs/b") }, b: leaf } })],
  ["a target with an escaped name", (leaf) => holding(ref("#/$defs/a%20b"), { $defs: { "a b": leaf, "a%20b": {} } })],
  ["a target under no keyword", (leaf) => holding(ref("#/x/y"), { x: { y: leaf } })],
  ["an anchor", (leaf) => holding(ref("#n"), { $defs: { a: { $anchor: "n", ...leaf } } })],
  ["an id", (leaf) => holding(ref("urn:a"), { $defs: { a: { $id: "urn:a", ...leaf } } })],
  ["a target under an id", (leaf) => holding({ $id: "urn:a", items: ref("#/x"), x: leaf }, { x: {} })],
  ["a cycle", (leaf) => ({ $ref: "#/$defs/a", $defs: { a: holding(ref("#/$defs/b")), b: holding(ref("#"), leaf) } })],
  [
    "a dynamic anchor",
    (leaf) =>
      holding(ref("#/$defs/list"), {
        $defs: {
          item: { $dynamicAnchor: "T", ...leaf },
          list: { $id: "urn:list", items: { $dynamicRef: "#T" }, $defs: { any: { $dynamicAnchor: "T" } } },
        },
      }),
  ],
  ["unevaluatedProperties", (leaf) => holding({ allOf: [holding({})], unevaluatedProperties: leaf })],
  ["a dependency", (leaf) => holding({ dependencies: { b: leaf.maxItems ? ["c"] : [] } }, { $schema: DRAFT_07 })],
  ["the draft", (leaf) => holding({ const: 1 }, { $schema: leaf.maxItems ? DRAFT_07 : DRAFT_04 })],
  ["a new id", (leaf) => holding({ ...(leaf.maxItems && { $id: "urn:a" }), items: ref("#/x"), x: false }, { x: {} })],
])("a change in %s reaches the text that did not change", (_, version) => {
  expect(checkInclusion(version({}), version({ maxItems: 1 })).verdict).toBe("breaking");
  expect(checkInclusion(version({ maxItems: 1 }), version({})).verdict).toBe("compatible");
});

test.each([{ type: "strnig" }, { pattern: "(" }, { anyOf: [] }, ref("#/gone"), { id: String }, { enum: [Number.NaN] }])(
  "an unchanged %j is still refused",
  (fault) => {
    expect(() => checkInclusion(holding(holding(fault)), holding(holding(fault)))).toThrow(
      /^writer#\/properties\/a\/properties/,
    );
    expect(() => checkInclusion({ $defs: { "5%": fault } }, { $defs: { "5%": fault } })).toThrow(
      /^writer#\/\$defs\/5%/,
    );
    expect(() => checkInclusion({ $defs: { fault } }, { $defs: { fault } })).toThrow(/^writer#\/\$defs\/fault/);
  },
);

test("a definition that only one version has is checked, though nothing uses it", () => {
  const [sound, faulty] = [{ $defs: { a: {} } }, { $defs: { b: holding({ type: "strnig" }), a: {} } }];
  expect(() => checkInclusion(sound, faulty)).toThrow(/^reader#\/\$defs\/b/);
  expect(() => checkInclusion(faulty, sound)).toThrow(/^writer#\/\$defs\/b/);
});

test.each(["__proto__", "constructor", "title"])("a new keyword is seen where the key %s was", (key) => {
  const old = holding(JSON.parse(`{ "${key}": "a", "type": "number" }`));
  expect(checkInclusion(old, holding({ maximum: 1, type: "number" })).verdict).toBe("breaking");
});

test("a random edit gets the answer that compiling both versions whole gives", () => {
  const random = new Random(1);
  const names = ["a", "b", "c"];
  const schemaOf = (depth) => {
    const child = () => schemaOf(depth - 1);
    const target = () => ref(random.pick(["#", ...names.map((name) => `#/$defs/${name}`)]));
    const member = () => (random.below(3) === 0 ? target() : child());
    const leaves = [{}, { type: "null" }, { type: "object" }, { enum: [1, 2] }, { required: ["a"] }, { maxItems: 1 }];
    if (depth === 0) return structuredClone(random.pick(leaves));
    return random.pick([
      () => ({ properties: { a: member(), b: member() }, ...child() }),
      () => ({ items: member() }),
      () => ({ oneOf: [child(), child()] }),
      () => ({ not: child() }),
      () => ({ allOf: [{ anyOf: [child(), child()], unevaluatedItems: member() }], unevaluatedProperties: member() }),
      () => ({ anyOf: [holding(member()), child()], unevaluatedProperties: member() }),
    ])();
  };
  const placesIn = (value) =>
    Object.entries(value).flatMap(([key, part]) => [
      ...(/^(?:[abc01]|items|not)$/.test(key) && typeof part === "object" ? [[value, key]] : []),
      ...(typeof part === "object" ? placesIn(part) : []),
    ]);
  const verdicts = new Set();
  for (let run = 0; run < 400; run++) {
    const old = { ...schemaOf(2), $defs: Object.fromEntries(names.map((name) => [name, schemaOf(2)])) };
    const next = structuredClone(old);
    const [holder, key] = random.pick(placesIn(next));
    holder[key] = schemaOf(random.below(2));
    const [written, read] = [old, next].map((schema) => compileSchema(schema));
    const whole = new Solver([written, read]);
    const { verdict, witness } = checkInclusion(old, next);
    verdicts.add(verdict);
    expect(verdict, JSON.stringify([old, next])).toBe(VERDICTS[whole.solve([written], [read]).status]);
    if (verdict === "breaking")
      expect([whole.accepts(written, witness), whole.accepts(read, witness)]).toEqual([true, false]);
  }
  expect([...verdicts].sort()).toEqual(["breaking", "compatible"]);
});

test("a witness that nests too deep names that limit", () => {
  expect(checkInclusion({ const: JSON.parse("[".repeat(600) + "]".repeat(600)) }, false).reason).toMatch(
    /more than 500 deep$/,
  );
});
