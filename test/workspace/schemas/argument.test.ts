import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../src/json/input-error.js";
import { loadSchema } from "../../../src/workspace/schemas/argument.js";
import { openProject } from "../../../src/workspace/settings/project.js";
import { enterProject } from "../../gate/support.js";

const load = (argument) => loadSchema(argument, openProject());

test("a # may be part of a file's name", () => {
  enterProject({ "c#/a.json": { maxLength: 1, $defs: { "a/b": { maxLength: 2 } } } });
  expect(["c#/a.json", "c#/a.json#", "c#/a.json#/$defs/a~1b"].map((each) => load(each).maxLength)).toEqual([1, 1, 2]);
  expect(() => load("gone.json#/a")).toThrow("Cannot read gone.json: no such file");
});

test("an id means the nearest file that has it, and never one of two", () => {
  const part = (maxLength) => ({ $id: "urn:example:part", maxLength });
  const whole = { $ref: "urn:example:part" };
  const project = enterProject({
    "schemas/a/whole.json": whole,
    "schemas/a/part.json": part(1),
    "schemas/b/part.json": part(2),
  });
  expect(load("schemas/a/whole.json").ref.maxLength).toBe(1);
  project.write({ "schemas/whole.json": whole });
  expect(() => load("schemas/whole.json")).toThrow("the id of both");
});

test("any reference gives a schema or a clear error", () => {
  const project = enterProject({ "schemaferry.json": { resources: { "https://a.example/": "." } }, "b.json": {} });
  const unit = fc.constantFrom(
    ..."/#%.:b ~\\",
    "..",
    "%00",
    "%2F",
    "b.json",
    "file:",
    "https://a.example/",
    "x".repeat(300),
  );
  const property = fc.property(fc.string({ unit, maxLength: 5 }), ($ref) => {
    project.write({ "a.json": { $id: "https://b.example/a", $ref } });
    try {
      expect(load("a.json").ref).toBeDefined();
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
