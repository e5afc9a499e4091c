import { expect, test } from "vitest";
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
