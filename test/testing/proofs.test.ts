import { describe, expect, test } from "vitest";
import { z } from "zod4";
import { verify } from "../../src/testing/index.js";
import { between, choice, closed, integer, open, text } from "./support/schemas.js";
import { contractOf, type Migration } from "./support/upgraders.js";

async function outcomeOf(...migration: Migration) {
  const { failures, warnings, versions } = await verify(contractOf(...migration), { runs: 40 });
  return { failures, warnings, ...versions[0], ...versions[0]?.step };
}

const [old, now] = [closed({ a: text, n: integer }), closed({ b: text, n: integer })];
const rename = { op: "move", from: "/a", to: "/b" } as const;

test("a proved step gets no random artifacts", async () => {
  const outcome = await outcomeOf(old, now, [rename]);
  expect(outcome).toMatchObject({ failures: [], warnings: [], assurance: "proved", to: "normalized" });
  expect(outcome.artifacts).toBeLessThan(5);
});

test("a function is only tested, and no upgrader is proved", async () => {
  expect(await outcomeOf(old, now, ({ a, n }) => ({ b: a, n }))).toMatchObject({ assurance: "tested" });
  expect(await outcomeOf(open({ a: text }), open({ a: text, "b?": text }))).toMatchObject({ assurance: "proved" });
  expect(await outcomeOf(old, old)).toMatchObject({ assurance: "identical" });
});

describe("a version with no upgrader, whose artifacts do not all fit", () => {
  const matching = (pattern) => closed({ code: { ...text, pattern } });

  test("is reported undecided where neither the solver nor a test finds the misfit", async () => {
    expect(await outcomeOf(matching("^(a+)b\\1$"), matching("^(a{1,400})b\\1$"))).toMatchObject({
      assurance: "tested",
      reason: expect.stringContaining("undecided"),
    });
  });

  test("fails where the solver gives up and a test finds it", async () => {
    const contract = contractOf(matching("^[a-z]{12}$"), matching("^(?!.{5}q)"));
    expect(await verify(contract, { runs: 40, budget: 1 })).toMatchObject({
      failures: [{ kind: "valid", path: "/code" }],
      versions: [{ step: { assurance: "tested", reason: expect.stringContaining("undecided") } }],
    });
  });

  test.each([1, 4, 5])("fails where a refinement rejects a rare value in a deep field, with seed %i", async (seed) => {
    const deep = (model) => [..."edcba"].reduce((inner, name) => z.object({ [name]: inner.optional() }), model);
    const [written, read] = [z.string().regex(/^[a-z]{12}$/), z.string().refine((code) => !/^.{5}q[a-e]/.test(code))];
    const { failures } = await verify(contractOf(deep(written), deep(read)), { seed });
    expect(failures).toMatchObject([{ kind: "valid", path: "/a/b/c/d/e" }]);
  });
});

test("the invariants of a proved step are still tested", async () => {
  const { assurance, failures } = await outcomeOf(old, now, [rename], { invariants: { small: ({ n }) => n < 99 } });
  expect([assurance, failures]).toMatchObject(["proved", [{ kind: "invariants" }]]);
});

test("a failed proof shows the document and the operation", async () => {
  const merge = { op: "map", path: "", values: [["b", "a"]] } as const;
  expect(await outcomeOf(choice("a", "b"), choice("a"), [merge])).toMatchObject({
    assurance: "disproved",
    failures: [{ kind: "lossless", operation: merge, artifact: expect.any(String), other: expect.any(String) }],
  });
  expect((await outcomeOf(old, closed({ b: text, n: between(0, 9) }), [rename])).failures).toMatchObject([
    { kind: "valid", path: "/n" },
  ]);
});

test("a function at one path is tested, and the rest proved", async () => {
  const call = (upgrade) => ({ op: "call", path: "/n", upgrade }) as const;
  const later = closed({ b: text, n: text });
  expect(await outcomeOf(old, later, [rename, call(String)])).toMatchObject({
    failures: [],
    assurance: "tested",
    reason: "all is proved but the function at /n",
  });
  const { failures } = await outcomeOf(old, later, [rename, call((n) => `${Math.abs(n)}`)]);
  expect(failures).toMatchObject([{ kind: "lossless", path: "/n" }]);
});

test("what an operation declares counts as a declared loss or refusal", async () => {
  const outcome = await outcomeOf(closed({ a: text, n: integer, s: text }), closed({ n: between(0, 9), s: text }), [
    { op: "remove", path: "/a", reason: "Unused" },
    { op: "refuse", path: "/n", unless: between(0, 9), reason: "One digit" },
    { op: "call", path: "/s", upgrade: (s) => s },
  ]);
  expect(outcome).toMatchObject({ failures: [], warnings: [], assurance: "tested" });
  expect(outcome.refusals).toHaveLength(1);
});
