import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import Type from "typebox";
import * as v from "valibot";
import { expect, test } from "vitest";
import { z } from "zod4";
import { checkInclusion, compare } from "../../src/compat/index.js";
import { defineContract } from "../../src/index.js";

const within = (schema) => z.object({ items: z.array(z.object({ a: schema })) });
const below = (limit) => (value) => value < limit;

test.each([
  ["a refinement's closed-over limit", (n) => within(z.number().refine(below(n)))],
  ["a refinement behind optional()", (n) => within(z.number().refine(below(n)).min(0).optional().describe("A"))],
  ["a superRefine", (n) => within(z.number().superRefine((value, context) => value < n || context.addIssue("no")))],
  ["a set that a refinement reads", (n, set = new Set([n])) => z.number().refine((value) => set.has(value))],
  [
    "a model that a refinement runs",
    (n, inner = z.number().max(n)) => z.number().refine((it) => inner.safeParse(it).success),
  ],
  ["a default under a refinement", (n) => z.object({ a: z.number().default(n) }).refine(({ a }) => a < 2)],
  ["the keys that a refinement sees", (n) => (n === 1 ? z.looseObject({}) : z.object({})).refine((it) => "a" in it)],
  ["a check that metadata hides", (n) => z.string().max(n).meta({ maxLength: 9 })],
  ["a pattern's u flag", (n) => z.string().regex(n === 1 ? /^.$/u : /^.$/)],
  ["a transform", (n) => within(z.number().transform((value) => value * n))],
  ["a preprocess", (n) => within(z.preprocess((value) => value * n, z.number()))],
  ["the far end of a pipe", (n) => within(z.string().pipe(z.string().max(n)))],
  ["a pattern's flags", (n) => within(z.string().regex(n === 1 ? /a/i : /a/m))],
  ["a URL's protocol", (n) => within(z.url({ protocol: n === 1 ? /^https?$/ : /^https$/ }))],
  ["a refinement of a record's keys", (n) => z.record(z.string().refine(below(n)), z.number())],
  [
    "a refinement in an intersection",
    (n) =>
      z
        .object({ a: z.number() })
        .refine(below(n))
        .and(z.object({ b: z.number() })),
  ],
  ["a TypeBox refinement", (n) => Type.Object({ a: Type.Array(Type.Refine(Type.Number(), below(n))) })],
  [
    "a Valibot transform behind lazy()",
    (n) => toStandardJsonSchema(v.lazy(() => v.pipe(v.string(), v.transform(Number), v.minValue(n)))),
  ],
  [
    "a refinement in a contract",
    (n, schema = z.number().refine(below(n))) =>
      defineContract({ type: "n", normalized: schema, versions: { "1.0.0": { schema } } }),
  ],
  ["an ArkType narrow", (n) => type({ a: type("number").narrow(below(n)) })],
  ["a default under an ArkType narrow", (n) => type({ a: `number = ${n}` }).narrow(({ a }) => a < 2)],
  ["a narrow after an ArkType morph", (n) => type("string").pipe(Number).narrow(below(n))],
  ["a bound after an ArkType morph", (n) => type("string").pipe(Number).to(`number < ${n}`)],
  ["an ArkType morph", (n) => type({ a: type("number").pipe((value) => value * n) })],
  [
    "a Valibot check after a transform",
    (n) => toStandardJsonSchema(v.object({ a: v.pipe(v.string(), v.transform(Number), v.minValue(n)) })),
  ],
])("a change to %s is undecided, and no change is compatible", (_, model) => {
  expect(compare(model(1), model(2))).toMatchObject({
    backward: { verdict: "unknown" },
    forward: { verdict: "unknown" },
  });
  expect(checkInclusion(model(1), model(2)).verdict).toBe("unknown");
  expect(compare(model(1), model(1))).toMatchObject({ backward: { verdict: "compatible" }, bump: "none" });
});

test("a new refinement puts only old writers in doubt, and a lost coercion does too", () => {
  expect(compare(within(z.number()), within(z.number().refine(below(1)))).backward.verdict).toBe("unknown");
  expect(compare(within(z.coerce.number()), within(z.number())).backward.verdict).toBe("unknown");
});

test("what the export shows is decided beside an unchanged refinement, whatever its message", () => {
  const model = (most, message) => within(z.number().max(most).refine(below(1), message));
  expect(compare(model(5, "Too large"), model(9, "Too big")).backward.verdict).toBe("compatible");
  expect(
    compare(z.object({ a: z.number(), b: z.email() }), z.object({ a: z.string(), b: z.email() })).backward.verdict,
  ).toBe("breaking");
});

test("a tool or a map whose schemas z.toJSONSchema wrote is not taken for a schema that accepts anything", () => {
  const [wide, narrow] = [z.string(), z.string().max(3)].map((id) => z.toJSONSchema(z.object({ id })));
  expect(compare({ User: wide }, { User: narrow }).backward.verdict).toBe("breaking");
  expect(compare({ name: "a", inputSchema: wide }, { name: "a", inputSchema: narrow }).backward.verdict).toBe(
    "breaking",
  );
});
