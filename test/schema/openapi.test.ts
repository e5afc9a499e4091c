import { expect, test } from "vitest";
import { documentOf } from "../../src/schema/document.js";
import { compileSchema, SchemaSet } from "../../src/schema/schema-set.js";
import { Solver } from "../../src/solver/solver.js";
import { accepted } from "../support/schemas.js";

const OPENAPI = { dialect: "openapi-3.0" };

test("nullable adds null to the type beside it, and does no more", () => {
  const values = [null, "a", 1];
  expect(accepted({ nullable: true, type: "string" }, values, OPENAPI)).toEqual([null, "a"]);
  expect(accepted({ nullable: false, type: "string" }, values, OPENAPI)).toEqual(["a"]);
  expect(accepted({ nullable: true, allOf: [{ type: "string" }] }, values, OPENAPI)).toEqual(["a"]);
  expect(accepted({ nullable: true, type: "string", enum: ["a"] }, values, OPENAPI)).toEqual(["a"]);
  expect(accepted({ nullable: true, type: "string" }, values)).toEqual(["a"]);
  expect(() => compileSchema({ nullable: "true" }, OPENAPI)).toThrow(/"nullable" must be true or false/);
});

test("Swagger spells it x-nullable", () => {
  const schema = { type: "string", "x-nullable": true };
  expect(accepted(schema, [null], { dialect: "swagger-2.0" })).toEqual([null]);
  expect(accepted(schema, [null], OPENAPI)).toEqual([]);
});

test("the siblings of $ref and a stray $id do not count", () => {
  const components = { schemas: { Name: { type: "string" } } };
  const name = { $ref: "#/components/schemas/Name", nullable: true, type: "string", maxLength: 1 };
  const schema = { components, items: { $id: "urn:a", items: name } };
  expect(accepted(schema, [[["ab"]], [[null]]], OPENAPI)).toEqual([[["ab"]]]);
});

test("an exclusive bound is a flag or a number", () => {
  expect(accepted({ minimum: 1, exclusiveMinimum: true, exclusiveMaximum: 3 }, [1, 2, 3], OPENAPI)).toEqual([2]);
});

test("OpenAPI 3.1's dialect is 2020-12", () => {
  const schema = { $schema: "https://spec.openapis.org/oas/3.1/dialect/base", prefixItems: [false] };
  expect(accepted(schema, [[], [1]])).toEqual([[]]);
});

test("a marked property leaves one direction, with its required in any part of an allOf", () => {
  const at = (name) => ({ $ref: `#/schemas/${name}` });
  const document = documentOf({
    schemas: {
      Id: { type: "string", readOnly: true },
      Base: { properties: { id: at("Id"), secret: { type: "string", writeOnly: true } }, required: ["secret"] },
      HasId: { required: ["id"] },
      User: { allOf: [at("Base"), at("HasId")] },
    },
  });
  const values = [{ secret: "a" }, { id: "a" }, { id: 1, secret: "a" }];
  const acceptedIn = (omit, ...names) => {
    const set = new SchemaSet({ ...OPENAPI, omit });
    const node = names.map((name) => set.compile(document, `/schemas/${name}`)).at(-1);
    return values.filter((value) => new Solver([node]).accepts(node, value));
  };
  expect(acceptedIn("readOnly", "User")).toEqual([values[0], values[2]]);
  expect(acceptedIn("readOnly", "Base", "User")).toEqual([values[0], values[2]]);
  expect(acceptedIn("readOnly", "User", "HasId")).toEqual([values[1], values[2]]);
  expect(acceptedIn("writeOnly", "User")).toEqual([values[1]]);
  expect(acceptedIn(undefined, "User")).toEqual([]);
});

test("x-extensible-enum is closed only where that is asked for", () => {
  const document = documentOf({ "x-extensible-enum": ["a"] });
  expect(new SchemaSet({ closesExtensibleEnums: true }).compile(document).values).toEqual(["a"]);
  expect(new SchemaSet().compile(document).values).toBeUndefined();
});

test.each([
  ["openapi-3.0", ["a"]],
  ["swagger-2.0", ["a"]],
  ["2020-12", undefined],
])("in %s, a readOnly beside $ref leaves %j required", (dialect, required) => {
  const schema = { required: ["a"], properties: { a: { $ref: "#/$defs/A", readOnly: true } }, $defs: { A: {} } };
  expect(new SchemaSet({ dialect, omit: "readOnly" }).compile(documentOf(schema)).required).toEqual(required);
});
