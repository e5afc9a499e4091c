import { expect, test } from "vitest";
import { compileSchema } from "../../src/schema/schema-set.js";
import { coveringSamples, randomSamples } from "../../src/testing/samples.js";
import { createProject } from "../support/cli.js";
import { oracleFor } from "../support/hyperjump.js";
import { between, choice, closed, integer, list, map, open, text } from "./support/schemas.js";
import { unvisited } from "./support/visited.js";

const covering = (schema: unknown) => coveringSamples(compileSchema(schema));

function invalidSamples(schema: unknown, count: number) {
  const samples = [];
  for (const sample of randomSamples(compileSchema(schema), 1, true)) if (samples.push(sample) === count) break;
  return samples;
}

test("the directed pass visits what lies deep behind optionals, lists, maps and branches", async () => {
  const codes = choice(...Array.from({ length: 100 }, (_, index) => `code${index}`));
  const leaf = {
    oneOf: [closed({ kind: { const: "a" }, "code?": codes }), closed({ kind: { const: "b" }, size: between(3, 9) })],
  };
  const schema = closed({ "a?": list(closed({ "b?": map(closed({ "c?": closed({ "d?": leaf }) })) })) });
  const root = compileSchema(schema);
  const { artifacts, coverage } = coveringSamples(root);

  expect(unvisited(root, artifacts)).toEqual({ written: 114, missed: [] });
  expect(artifacts.every(await oracleFor(schema))).toBe(true);
  expect(JSON.stringify(artifacts)).toMatch(/"size":3.*"size":9/);
  expect(coverage).toEqual({
    counts: {
      value: { covered: 102, reachable: 102 },
      branch: { covered: 2, reachable: 2 },
      property: { covered: 10, reachable: 10 },
      bound: { covered: 2, reachable: 2 },
    },
    gaps: [],
  });
});

test("it adds what a value needs elsewhere in the artifact", () => {
  const schema = {
    ...closed({ kind: choice("cash", "card"), "number?": integer }),
    if: { properties: { kind: { const: "card" } } },
    then: { required: ["number"] },
  };
  expect(covering(schema).artifacts).toContainEqual({ kind: "card", number: 0 });
});

test("a shared definition is visited in each place", () => {
  const schema = {
    ...closed({ "from?": { $ref: "#/$defs/c" }, "to?": { $ref: "#/$defs/c" } }),
    $defs: { c: choice("x", "y") },
  };
  expect(covering(schema).artifacts).toEqual(expect.arrayContaining([{ from: "y" }, { to: "y" }]));
});

test("definitions that double the places at every level do not double the work", () => {
  const level = (index: number) =>
    closed({ "a?": { $ref: `#/$defs/${index + 1}` }, "b?": { $ref: `#/$defs/${index + 1}` } });
  const $defs = { ...Array.from({ length: 30 }, (_, index) => level(index)), 30: choice("end") };
  const { artifacts, coverage } = covering({ $ref: "#/$defs/0", $defs });
  expect(coverage.counts.value).toEqual({ covered: 1, reachable: 1 });
  expect(artifacts.length).toBeLessThan(3000);
});

test("what cannot occur is not counted, and what was not built is named", () => {
  const { coverage } = covering(
    closed({ a: { enum: [1, "x"], type: "string" }, b: { type: "string", maxLength: 2 ** 31 } }),
  );
  expect(coverage.counts.value).toEqual({ covered: 1, reachable: 1 });
  expect(coverage.gaps).toMatchObject([{ kind: "bound", path: "/b", target: "maxLength 2147483648" }]);
});

test("invalid samples miss each keyword by as little as they can", async () => {
  const schema = closed({
    count: between(5, 9),
    code: { type: "string", minLength: 3, maxLength: 4 },
    level: choice("low"),
  });
  const samples = invalidSamples(schema, 200) as Record<string, never>[];
  expect(samples.filter(await oracleFor(schema))).toEqual([]);

  const faults = samples.map(({ count, code, level, ...rest }) =>
    [
      (!Number.isInteger(count) && "count type") || ((count < 5 || count > 9) && `count ${count}`),
      typeof code === "string" ? ![3, 4].includes([...code].length) && `length ${[...code].length}` : "code type",
      level !== "low" && "level",
      Object.keys(rest).length > 0 && "undeclared",
    ].filter(Boolean),
  );
  expect(new Set(faults.filter((found) => found.length === 1).flat())).toEqual(
    new Set(["count type", "count 4", "count 10", "code type", "length 2", "length 5", "level", "undeclared"]),
  );
});

test("a schema that accepts everything has no invalid samples", () => {
  expect(() => invalidSamples({ description: "anything" }, 1)).toThrow(/accepts every JSON value/);
});

test("the command prints one artifact a line, and refuses an unsatisfiable schema", () => {
  const project = createProject({ "a.json": { $defs: { Name: open({ name: text }), None: { not: {} } } } });
  const { status, stdout } = project.run(["sample", "a.json#/$defs/Name", "--count", "3"]);
  expect(status).toBe(0);
  expect(
    stdout
      .trimEnd()
      .split("\n")
      .map((line) => typeof JSON.parse(line).name),
  ).toEqual(["string", "string", "string"]);
  expect(project.run(["sample", "a.json#/$defs/None"])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/a\.json:\d+:\d+: the schema is unsatisfiable/),
  });
});
