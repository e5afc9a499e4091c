import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod4";
import { arbitraryFor, verify } from "../../src/testing/index.js";
import { contractOf, type Migration } from "./support/upgraders.js";

const verified = (...migration: Migration) => verify(contractOf(...migration), { runs: 20 });
const even = z.object({
  n: z
    .int()
    .min(0)
    .max(999)
    .refine((n) => n % 2 === 0),
});

test("what a refinement turns away is no fault of the upgrader", async () => {
  const { failures, versions } = await verified(even, z.object({ half: z.int() }), ({ n }) => ({ half: n / 2 }));
  expect(failures).toEqual([]);
  expect(versions[0]?.turnedAway).toBeGreaterThan(0);
});

test("few artifacts getting through is a warning, and none a failure", async () => {
  const only = (test) => z.object({ n: z.int().refine(test) });
  const few = await verified(
    only((n) => n === 0),
    z.object({ n: z.int() }),
    (p) => p,
  );
  expect(few.warnings).toMatchObject([{ kind: "few-admitted" }]);
  const none = await verified(
    only(() => false),
    z.object({ n: z.int() }),
    (p) => p,
  );
  expect(none).toMatchObject({ ok: false, failures: [{ kind: "untested" }] });
});

test("what a model strips or tidies is no loss, and its output need not be JSON", async () => {
  const old = z.object({ name: z.string().trim(), at: z.iso.date() });
  const now = z.object({ name: z.string(), on: z.iso.date().transform((text) => new Date(text)) });
  const invariants = { "is a date": (_, value) => value.on instanceof Date };
  const { failures, warnings } = await verified(old, now, ({ name, at }) => ({ name, on: at }), { invariants });
  expect([failures, warnings]).toEqual([[], []]);
});

test("a literal in the function's source is tried, although a model wraps it", async () => {
  const named = z.object({ name: z.string() });
  const { failures } = await verified(named, named, (p) => (p.name === "administrator" ? p.boom.boom : p));
  expect(failures).toMatchObject([{ kind: "total", artifact: { name: "administrator" } }]);
});

test("operations between models are proved only where the exports show everything", async () => {
  const rename = [{ op: "move", from: "/n", to: "/m" }] as const;
  const plain = z.object({ n: z.int() });
  expect((await verified(plain, z.object({ m: z.int() }), rename)).versions[0]?.step.assurance).toBe("proved");
  const { failures, versions } = await verified(plain, z.object({ m: z.int().refine((m) => m !== 7) }), rename);
  expect([versions[0]?.step.assurance, failures]).toMatchObject(["tested", [{ kind: "valid", artifact: { n: 7 } }]]);
});

test("arbitraryFor gives, and shrinks to, only what the model takes", () => {
  const { counterexample } = fc.check(
    fc.property(arbitraryFor(even), ({ n }) => n < 41),
    { seed: 1 },
  );
  expect(counterexample?.[0].n % 2).toBe(0);
  expect(fc.sample(arbitraryFor(even), { seed: 1 }).filter(({ n }) => n % 2)).toEqual([]);
  expect(() => fc.sample(arbitraryFor(z.int().refine(() => false)), 1)).toThrow("rejected 5000 values");
});

test.each([() => crypto.randomUUID(), () => new Date().toISOString()])(
  "a computed default is not the function's doing",
  async (make) => {
    const [old, now] = ["a", "b"].map((name) => z.object({ [name]: z.boolean(), id: z.string().default(make) }));
    const downgrade = ({ b, id }) => ({ a: b, id });
    expect((await verified(old, now, ({ a, id }) => ({ b: a, id }), { downgrade })).failures).toEqual([]);
    expect((await verified(z.object({ a: z.boolean() }), now, ({ a }) => ({ b: a }), { downgrade })).failures).toEqual(
      [],
    );
  },
);
