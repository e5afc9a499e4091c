import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import { Type } from "typebox";
import * as v from "valibot";
import { describe, expect, it, vi } from "vitest";
import { z as z3 } from "zod";
import { z } from "zod4";
import { defineContract } from "../../src/index.js";

const artifact = (schemaVersion, payload) => JSON.stringify({ type: "order", schemaVersion, payload });
const only = (schema, rest) =>
  defineContract({ type: "order", normalized: schema, versions: { 1: { schema } }, ...rest });

it.each([
  ["Zod", z.object({ id: z.string() })],
  ["ArkType", type({ id: "string" })],
  ["Valibot", toStandardJsonSchema(v.object({ id: v.string() }))],
  ["TypeBox", Type.Object({ id: Type.String() })],
])("a model of %s judges payloads", (_, model) => {
  const contract = only(model);
  expect(contract.normalize(artifact("1", { id: "a" }))).toMatchObject({ ok: true, value: { id: "a" } });
  expect(contract.normalize(artifact("1", { id: 5 }))).toMatchObject({
    code: "invalid_payload",
    issues: [{ path: "/id" }],
  });
});

it("refuses a model with no export, and says the way forward", () => {
  expect(() => only(z3.object({}))).toThrow("Use Zod 4.2 or later");
});

describe("a contract of Zod models", () => {
  const V1 = z.object({ qty: z.number().default(1), euros: z.number() }).refine(({ qty }) => qty !== 13, "Unlucky");
  const V2 = z.object({ quantity: z.number().default(2), euros: z.number() });
  const V3 = z.object({ count: z.number().refine((n) => n < 100), euros: z.number().transform((n) => n * 100) });
  const order = defineContract({
    type: "order",
    normalized: V3,
    versions: {
      1: { schema: V1, to: "2", upgrade: ({ qty, euros }) => (qty === 0 ? { euros } : { quantity: qty, euros }) },
      2: {
        schema: V2,
        upgrade: ({ quantity, euros }) => ({ count: quantity, euros }),
        downgrade: ({ count, euros }) => ({ quantity: count, euros: euros / 100 }),
      },
      3: { schema: V3 },
    },
  });

  it.each([
    ["1", { euros: 1 }, 1],
    ["1", { qty: 0, euros: 1 }, 2],
    ["3", { count: 3, euros: 1 }, 3],
  ])("applies each default and transform once: %s %j", (version, payload, count) => {
    expect(order.normalize(artifact(version, payload)).value).toEqual({ count, euros: 100 });
  });

  it("tells the sender's fault from the upgrader's", () => {
    const read = (qty) => order.normalize(artifact("1", { qty, euros: 1 }));
    expect(read(13)).toMatchObject({ code: "invalid_payload", issues: [{ code: "custom", message: "Unlucky" }] });
    expect(read(100)).toMatchObject({ code: "invalid_upgrade", fault: "contract", issues: [{ path: "/count" }] });
  });

  it("keeps the lossless parse and the limits", () => {
    const text = (payload) => `{"type":"order","schemaVersion":"3","payload":${payload}}`;
    expect(order.normalize(text('{"count":1,"count":2,"euros":1}')).code).toBe("duplicate_key");
    expect(order.normalize(text('{"count":1,"euros":9007199254740993}')).code).toBe("inexact_number");
    expect(order.normalize(text(`${"[".repeat(200)}${"]".repeat(200)}`)).code).toBe("too_deep");
  });

  it("never writes a transformed value as if it were input", () => {
    const value = { count: 1, euros: 100 };
    expect(order.emit("2", value).payload).toEqual({ quantity: 1, euros: 1 });
    expect(order.emit("3", value).code).toBe("no_downgrader");
    expect(order.emit("2", { ...value, count: 100 }).code).toBe("invalid_value");
    expect(order.convert({ quantity: 1, euros: 1 }, "2", "3").value).toEqual({ count: 1, euros: 1 });
    expect(order.convert({ count: 1, euros: 1 }, "3", "2").value).toEqual({ quantity: 1, euros: 1 });
  });
});

it("validates once, by the model and not by its export", () => {
  const refinement = vi.fn(() => true);
  expect(only(z.coerce.number().refine(refinement)).normalize(artifact("1", "5")).value).toBe(5);
  expect(refinement).toHaveBeenCalledTimes(1);
});

it("gives operations the payload as it was written, once the model has accepted it", () => {
  const date = z.string().transform((text) => new Date(text));
  const V2 = z.object({ due: date });
  const upgrade = [{ op: "move", from: "/at", to: "/due" }];
  const versions = { 1: { schema: z.object({ at: date.refine((at) => at > 0) }), upgrade }, 2: { schema: V2 } };
  const order = defineContract({ type: "order", normalized: V2, versions });
  expect(order.normalize(artifact("1", { at: "2020-01-01" })).value).toEqual({ due: new Date("2020-01-01") });
  expect(order.normalize(artifact("1", { at: "never" }))).toMatchObject({
    code: "invalid_payload",
    issues: [{ path: "/at" }],
  });
});

it("reads a key that the old model strips as absent, where a later version would reject it", () => {
  const V2 = z.object({ items: z.array(z.object({ id: z.string(), owner: z.string().optional() })) });
  const versions = { 1: { schema: z.object({ items: z.array(z.object({ id: z.string() })) }) }, 2: { schema: V2 } };
  const order = defineContract({ type: "order", normalized: V2, versions });
  expect(order.normalize(artifact("1", { items: [{ id: "a", owner: 0 }] })).value).toEqual({ items: [{ id: "a" }] });
  expect(order.normalize(artifact("1", { items: [{ id: 1, owner: 0 }] })).code).toBe("invalid_payload");
});

it("counts an asynchronous model as the contract's fault", () => {
  const result = only(z.string().refine(async () => true)).normalize(artifact("1", "a"));
  expect(result).toMatchObject({ ok: false, fault: "contract" });
});

describe("a contract's JSON Schema", () => {
  const schema = { type: "object", properties: { id: { type: "string" } } };
  const exported = (contract, side = "input") => contract["~standard"].jsonSchema[side]({ target: "draft-07" });
  const constant = (value) => ({ type: "string", const: value });

  it("describes the newest artifact in its layout, and the normalized form", () => {
    expect(exported(only(schema))).toEqual({
      type: "object",
      properties: { payload: schema, type: constant("order"), schemaVersion: constant("1") },
      required: ["payload", "type", "schemaVersion"],
      additionalProperties: false,
    });
    expect(exported(only(schema), "output")).toEqual(schema);
    expect(
      exported(only(schema, { layout: { type: false, version: "/v", payload: "", numericVersion: true } })),
    ).toEqual({
      type: "object",
      properties: { ...schema.properties, v: { type: "integer", const: 1 } },
      required: ["v"],
    });
    expect(exported(only(schema, { layout: { type: false, version: false, payload: "" }, unversioned: "1" }))).toEqual(
      schema,
    );
  });

  it("refuses a layout or a target that it cannot state", () => {
    expect(() => exported(only(schema, { layout: { payload: (it) => it.body } }))).toThrow("JSON Pointer");
    expect(() => only(schema)["~standard"].jsonSchema.input({ target: "openapi-3.0" })).toThrow("draft-2020-12");
  });
});
