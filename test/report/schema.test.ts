import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import schema from "../../src/report/schemas/report.json" with { type: "json" };
import { createProject } from "../support/cli.js";
import { reportQuoting } from "./samples.js";

// The published schema leaves room for later properties. Closing it shows those that it does not describe.
const closed = JSON.parse(JSON.stringify(schema), (_, value) =>
  value?.type === "object" ? { ...value, additionalProperties: false } : value,
);
const validate = new Ajv2020({ allErrors: true }).compile(closed);
const faultsOf = (report) => (validate(report) ? [] : validate.errors);

test("the published schema describes every optional part", () => {
  expect(faultsOf(reportQuoting("x"))).toEqual([]);
});

test("the published schema describes what diff prints", () => {
  const object = (properties) => ({ type: "object", properties });
  const user = object({ level: { $ref: "#/$defs/Level" } });
  const project = createProject({
    "old.json": {
      $defs: {
        Level: { enum: [1, 2] },
        User: user,
        Open: object({ a: {} }),
        Gone: {},
        Twice: { pattern: "^(a+)\\1$" },
      },
    },
    "new.json": {
      $defs: {
        Level: { enum: [1] },
        User: user,
        Open: object({ a: {}, b: { type: "null" } }),
        Twice: { pattern: "^(a+)\\1$|^(b)\\2$" },
      },
    },
  });
  expect(faultsOf(JSON.parse(project.run(["diff", "old.json", "new.json", "--format", "json"]).stdout))).toEqual([]);
});

test("the published schema describes what check prints", () => {
  const project = createProject({ "api/a/1.0.0.json": { enum: [1, 2] }, "api/gone.json": { type: "null" } });
  project.commit();
  project.remove("api/gone.json");
  project.write({ "api/a/1.1.0.json": { enum: [1] } });
  const report = JSON.parse(project.run(["check", "api", "--against", "main", "--format", "json"]).stdout);
  expect(report.problems).not.toEqual([]);
  expect(faultsOf(report)).toEqual([]);
});
