import { describe, expect, test } from "vitest";
import { z } from "zod/v4";
import pydantic from "./pydantic/schemas.json";
import { findings } from "./support.js";

test.each([
  ["optional field added", ["conditional backward field-added /coupon"]],
  ["no longer nullable", ["breaking backward type-narrowed /note", "warning both default-changed /note"]],
  ["bound within a nullable", ["breaking backward length-narrowed /note"]],
  ["enum value removed", ["breaking backward enum-narrowed /priority", "breaking forward enum-widened /priority"]],
  ["branch added", ["breaking forward union-widened /payment"]],
  ["field added to a branch", ["conditional backward field-added /payment/iban"]],
  ["field renamed", ["breaking both field-renamed /note"]],
  ["model renamed", []],
  ["unit changed", ["breaking both meaning-changed /timeout"]],
])("pydantic: %s", (name, expected) => expect(findings(pydantic.base, pydantic[name])).toEqual(expected));

describe("zod", () => {
  const card = z.object({ kind: z.literal("card"), last4: z.string() });
  const transfer = z.object({ kind: z.literal("transfer"), iban: z.string() });
  const payment = (...branches) => z.discriminatedUnion("kind", branches);
  const base = z.object({
    email: z.email(),
    count: z.int(),
    note: z.string().nullable(),
    address: z.object({ city: z.string() }).nullable(),
    priority: z.enum(["low", "high"]).nullable(),
    payment: payment(card, transfer),
  });
  const edited = (shape, options = { io: "input" }) =>
    findings(z.toJSONSchema(base, options), z.toJSONSchema(base.extend(shape), options));

  test.each([
    ["optional field added", { coupon: z.string().optional() }, ["conditional backward field-added /coupon"]],
    ["field with a default added", { coupon: z.string().default("") }, ["conditional backward field-added /coupon"]],
    ["nullable field added", { coupon: z.string().nullable() }, ["breaking backward required-added /coupon"]],
    ["no longer nullable", { note: z.string() }, ["breaking backward type-narrowed /note"]],
    ["made nullable", { email: z.email().nullable() }, ["breaking forward type-widened /email"]],
    ["bound within a nullable", { note: z.string().max(9).nullable() }, ["breaking backward length-narrowed /note"]],
    ["integer made positive", { count: z.int().positive() }, ["breaking backward range-narrowed /count"]],
    ["enum value removed", { priority: z.enum(["high"]).nullable() }, ["breaking backward enum-narrowed /priority"]],
    [
      "field of a nullable object renamed",
      { address: z.object({ town: z.string() }).nullable() },
      ["breaking both field-renamed /address/city"],
    ],
    [
      "branch added",
      { payment: payment(card, transfer, z.object({ kind: z.literal("cash") })) },
      ["breaking forward union-widened /payment"],
    ],
    ["branch removed", { payment: payment(card) }, ["breaking backward union-narrowed /payment"]],
    [
      "field added to a branch",
      { payment: payment(transfer, card.extend({ cvc: z.string() })) },
      ["breaking backward required-added /payment/cvc"],
    ],
    ["refinement added", { note: z.string().refine(Boolean).nullable() }, []],
  ])("%s", (_name, shape, expected) => expect(edited(shape)).toEqual(expected));

  test("the output mode closes objects and requires fields with defaults", () => {
    expect(edited({ coupon: z.string().default("") }, { io: "output" })).toEqual([
      "breaking backward required-added /coupon",
      "breaking forward field-added /coupon",
    ]);
  });

  test("moving reused schemas into $defs changes nothing", () => {
    const twice = z.object({ first: card, second: card });
    expect(findings(z.toJSONSchema(twice), z.toJSONSchema(twice, { reused: "ref" }))).toEqual([]);
  });
});
