import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readYamlLines } from "../../../src/schema/text/yaml-lines.js";
import { disagreement, yamlLike } from "./yaml-like.js";

const RUNS = Number(process.env.YAML_RUNS ?? 1);

test("the usual forms need no second reading", () => {
  const text = `# An order
---
title: An order # with a comment
"200": 'it''s'
tags: [a, "b c", 1.5]
list:
- a: 1
  b: |
    two

      lines
-   - null
    - { x: [1] }
folded: one
  two
example: {
  "a": 1
}
`;
  for (const each of [text, text.replaceAll("\n", "\r\n"), text.trimEnd()]) {
    expect(readYamlLines(each, "a.yaml")?.value).toEqual({
      title: "An order",
      200: "it's",
      tags: ["a", "b c", 1.5],
      list: [{ a: 1, b: "two\n\n  lines\n" }, [null, { x: [1] }]],
      folded: "one two",
      example: { a: 1 },
    });
    expect(disagreement(each)).toBeUndefined();
  }
});

test.each([
  "a: &x 1\nb: *x",
  "a: 1\na: 2",
  "a: 1\n---\nb: 2",
  "<<: {a: 1}",
  "a: b: c",
  "a:\n  b: 1\n c: 2",
  "a: \u0001",
])("%j is left to the library", (text) => expect(readYamlLines(text, "a.yaml")).toBeUndefined());

test("whatever it reads, the library reads alike, with the same places", () => {
  const written = fc
    .tuple(fc.jsonValue({ maxDepth: 3 }), fc.boolean())
    .map(([a, indentSeq]) => stringify({ a }, { indentSeq }));
  const texts = [
    ...fc.sample(yamlLike, { seed: RUNS, numRuns: 1500 * RUNS }),
    ...fc.sample(written, { seed: RUNS, numRuns: 100 * RUNS }),
  ];
  const read = texts.filter((text) => readYamlLines(text, "a.yaml"));
  expect(read.length).toBeGreaterThan(texts.length / 10);
  expect(read.flatMap((text) => disagreement(text) ?? []).slice(0, 5)).toEqual([]);
});
