import { describe, expect, test } from "vitest";
import { defineContract, refuse } from "../../src/index.js";
import { assertVerified, verify } from "../../src/testing/index.js";
import { between, choice, closed, integer, list, map, open, text, word } from "./support/schemas.js";
import { contractOf, type Migration } from "./support/upgraders.js";

const runs = 20;
const verified = (...migration: Migration) => verify(contractOf(...migration), { runs });
const warningsOf = async (...migration: Migration) => {
  const { failures, warnings } = await verified(...migration);
  expect(failures).toEqual([]);
  return warnings.map(({ kind, path }) => `${kind} ${path}`.trim());
};

describe("a failure", () => {
  const order = closed({ id: word, "note?": text, lines: list(closed({ count: between(1, 5000) })) });
  const overflowing = contractOf(order, order, (p) => {
    if (p.lines.some(({ count }) => count * 7 >= 4900)) throw new RangeError("too many");
    return p;
  });

  test("has a shrunk artifact, the place and the upgrader", async () => {
    expect((await verify(overflowing, { runs })).failures).toMatchObject([
      {
        kind: "total",
        version: "1.0.0",
        upgrader: "1.0.0",
        artifact: { id: "a", lines: [{ count: 700 }] },
        path: "/lines/*/count",
        message: expect.stringContaining("RangeError: too many"),
      },
    ]);
  });

  test("is the same on every run", async () => {
    expect(await verify(overflowing, { runs })).toEqual(await verify(overflowing, { runs }));
  });

  test("makes assertVerified reject, with the artifact in the message", async () => {
    await expect(assertVerified(overflowing, { runs })).rejects.toThrow('Artifact: {"id":"a","lines":[{"count":700}]}');
    await expect(assertVerified(contractOf(order, order), { runs })).resolves.toBeUndefined();
  });

  test("of a cut has two artifacts, shrunk to the length of the cut", async () => {
    const [loss] = (await verified(closed({ a: text }), closed({ a: text }), ({ a }) => ({ a: a.slice(0, 500) })))
      .failures;
    expect([loss?.artifact, loss?.other]).toEqual([{ a: "a".repeat(500) }, { a: "a".repeat(501) }]);
  });

  test.each([
    ["text", text, (s) => s.toLowerCase(), ["a", "A"]],
    ["a line break", text, (s) => s.replaceAll("\r\n", "\n"), ["\n", "\r\n"]],
    ["a sign", integer, Math.abs, [1, -1]],
    ["an item", list(integer), (items) => items.filter(Boolean), [[], [0]]],
    ["a long list", list(integer), (items) => items.slice(0, 40), [Array(40).fill(0), Array(41).fill(0)]],
  ])("that loses %s has both artifacts shrunk", async (_, a, convert, pair) => {
    const schema = closed({ id: word, a });
    const { failures } = await verified(schema, schema, (p) => ({ ...p, a: convert(p.a) }));
    expect(failures).toHaveLength(1);
    expect([failures[0]?.artifact, failures[0]?.other]).toEqual(
      expect.arrayContaining(pair.map((a) => ({ id: "a", a }))),
    );
  });
});

describe("a chain of steps", () => {
  const [v1, v2, v3] = [closed({ a: text, memo: text }), closed({ b: text, note: text }), closed({ c: text })];
  const chain = (second: object, first: object = {}) =>
    verify(
      defineContract({
        type: "thing",
        normalized: v3,
        versions: {
          "1": { schema: v1, to: "2", upgrade: (p) => ({ b: p.a, note: p.memo }), ...first },
          "2": { schema: v2, to: "3", upgrade: (p) => ({ c: p.b }), ...second },
          "3": { schema: v3 },
        },
      }),
      { runs },
    );
  const loses = { "/note": "Unused" };

  test("blames the step that loses, under the name that it knows", async () => {
    expect((await chain({})).failures).toMatchObject([
      {
        version: "1",
        path: "/memo",
        upgrader: "2",
        fix: expect.stringContaining('"/note": "the reason" }` on version 2'),
      },
      { version: "2", path: "/note", upgrader: "2" },
    ]);
  });

  test("lets a later step's declarations cover the versions before it", async () => {
    const upgrade = (p) => (p.b === "" ? refuse("empty") : { c: p.b });
    expect(await chain({ loses, upgrade, refuses: "Needs a name" })).toMatchObject({ ok: true, warnings: [] });
  });

  test("does not let them cover an earlier step's loss", async () => {
    const { failures } = await chain({ loses }, { upgrade: (p) => ({ b: p.a, note: "" }) });
    expect(failures).toMatchObject([{ kind: "lossless", version: "1", path: "/memo", upgrader: "1" }]);
  });

  test("blames the step that hands on an invalid payload", async () => {
    const { failures } = await chain(
      { loses, upgrade: (p) => ({ c: p.b.concat() }) },
      { upgrade: (p) => ({ note: p.memo }) },
    );
    expect(failures).toMatchObject([{ kind: "total", version: "1", upgrader: "1" }]);
  });
});

test("declared refusals are counted by reason", async () => {
  const level = closed({ level: choice("old", "new") });
  const { ok, versions } = await verified(level, level, (p) => (p.level === "old" ? refuse("too old") : p), {
    refuses: "Gone",
  });
  expect(ok).toBe(true);
  expect(versions[0]?.refusals).toEqual([{ reason: "too old", count: expect.any(Number) }]);
  expect(versions[0]?.refusals[0]?.count).toBeLessThan(versions[0]?.artifacts ?? 0);
});

describe("new writers against old readers", () => {
  const claimed = (old: object, next: object, claim: object, accepts?: string) =>
    verify(
      defineContract({
        type: "thing",
        normalized: next,
        accepts,
        versions: { "1.0.0": { schema: old }, "1.1.0": { schema: next, ...claim } },
      }),
      { runs },
    );
  const [narrow, wide] = [closed({ level: choice("low") }), closed({ level: choice("low", "high") })];
  const broken = [{ kind: "forward", version: "1.1.0", artifact: { level: "high" }, path: "/level" }];

  test("fails a claim that does not hold, and only a claim", async () => {
    expect((await claimed(narrow, wide, { forwardCompatible: true })).failures).toMatchObject(broken);
    expect((await claimed(narrow, wide, {}, "^1.0.0")).failures).toMatchObject(broken);
    expect((await claimed(narrow, wide, {})).failures).toEqual([]);
  });

  test("passes a new field on an open object", async () => {
    expect((await claimed(open({ a: text }), open({ a: text, "b?": text }), { forwardCompatible: true })).ok).toBe(
      true,
    );
  });
});

test("a version inside the payload is a label, not data", async () => {
  const normalized = closed({ v: text, b: text });
  const contract = defineContract({
    type: "thing",
    normalized,
    layout: { type: false, version: "/v", payload: "" },
    versions: {
      "1": { schema: closed({ "v?": text, a: text }), upgrade: ({ a }) => ({ v: "2", b: a }) },
      "2": { schema: normalized },
    },
  });
  expect((await verify(contract, { runs })).failures).toEqual([]);
});

test("artifacts beyond the contract's own limits are not held against its upgraders", async () => {
  const schema = closed({ a: text });
  const versions = { "1": { schema, upgrade: ({ a }) => ({ a: a.slice(0, 100) }) } };
  expect(
    (await verify(defineContract({ type: "thing", normalized: schema, limits: { maxBytes: 100 }, versions }), { runs }))
      .ok,
  ).toBe(true);
});

test("what is not always wrong is a warning", async () => {
  const [a, items] = [closed({ a: text }), closed({ a: list(integer) })];
  const sorted = closed({ a: list(integer, { description: "Sorted" }) });
  expect(await warningsOf(open({ a: open({ b: text }) }), a, (p) => ({ a: p.a.b }))).toEqual(["undeclared-keys"]);
  expect(await warningsOf(items, sorted, (p) => ({ a: p.a.toSorted((x, y) => x - y) }))).toEqual(["order /a"]);
  expect(
    await warningsOf(closed({ "o?": closed({ "a?": text }) }), closed({ "a?": text }), (p) => ({ ...p.o })),
  ).toEqual(["default /o"]);
  expect(await warningsOf(closed({ "a?": text }), a, (p) => ({ a: p.a ?? "" }))).toEqual(["default /a"]);
  const oneOrMany = closed({ a: { anyOf: [integer, list(integer)] } });
  expect(await warningsOf(oneOrMany, items, (p) => ({ a: [p.a].flat() }))).toEqual(["shorthand /a"]);
  expect(await warningsOf(a, a, (p) => p, { loses: { "/b": "Unused" } })).toEqual(["unused-loss /b"]);
  expect(await warningsOf(a, a, () => refuse("no"), { refuses: "Always" })).toEqual(["all-refused"]);
  expect(await warningsOf(closed({ a: choice("x") }), a, (p) => p, { downgrade: (value) => value })).toEqual([
    "downgrade /a",
  ]);
  expect(await warningsOf(closed({ a: { ...text, maxLength: 1e9 } }), a)).toEqual(["uncovered /a"]);
});

describe("further keys that additionalProperties invites", () => {
  const inviting = (members) => ({ ...open(members), additionalProperties: true });
  const [old, now] = [inviting({ a: integer }), inviting({ b: integer })];
  const picking = ({ a }) => ({ b: a });

  test("are lost where the next schema has room for them, unless that is declared", async () => {
    expect((await verified(old, now, picking)).failures).toMatchObject([
      { kind: "lossless", path: "/x-undeclared", fix: expect.stringContaining('"/x-undeclared": "the reason"') },
    ]);
    expect(await warningsOf(old, now, picking, { loses: { "/x-undeclared": "Never sent" } })).toEqual([]);
    expect(await warningsOf(old, now, ({ a, ...rest }) => ({ ...rest, b: a }))).toEqual([]);
  });

  test("are a warning where it has none, or where they were only tolerated", async () => {
    expect(await warningsOf(old, closed({ b: integer }), picking)).toEqual(["undeclared-keys"]);
    expect(await warningsOf(open({ a: integer }), now, picking)).toEqual(["undeclared-keys"]);
  });
});

describe("a map's entries, in an object that only tolerates them", () => {
  const record = open({ "k?": {} });
  const lost = async (...migration: Migration) =>
    (await verified(...migration)).failures.map(({ kind, path }) => `${kind} ${path}`);

  test("are a warning where they arrive unchanged", async () => {
    expect(await warningsOf(map({}), record, (p) => p)).toEqual(["undeclared-keys /*"]);
    expect(await warningsOf(map({}), record)).toEqual(["undeclared-keys /*"]);
    expect(await warningsOf(list(closed({ a: map({}) })), list(record), (p) => p.map(({ a }) => a))).toEqual([
      "undeclared-keys /*/a/*",
    ]);
    expect(await warningsOf(closed({ "a?": map({}) }), record, (p) => p.a ?? {})).toContain("undeclared-keys /a/*");
  });

  test("are not mistaken for those of another map", async () => {
    const [old, normalized] = [closed({ a: map({}), b: map({}) }), closed({ a: map({}), b: record })];
    expect(await warningsOf(old, normalized, (p) => p)).toEqual(["undeclared-keys /b/*"]);
  });

  test("are lost where they are changed or dropped", async () => {
    const entries = (convert) => (p) => Object.fromEntries(Object.entries(p).flatMap(convert));
    expect(
      await lost(
        map({}),
        record,
        entries(([key, value]) => [[`x${key}`, value]]),
      ),
    ).toEqual(["lossless /*"]);
    expect(
      await lost(
        map({}),
        record,
        entries((entry) => (entry[1] ? [entry] : [])),
      ),
    ).toEqual(["lossless /*"]);
  });

  test("are lost where the map gave them a type", async () => {
    expect(await lost(map(text), open({ "all?": map(text) }))).toContain("lossless /*");
  });

  test("do not excuse a forgotten rename", async () => {
    expect(await lost(closed({ a: map({}) }), open({ "b?": map({}) }), (p) => p)).toEqual(["lossless /a/*"]);
    expect(await lost({ ...map({}), properties: { a: text } }, record, (p) => p)).toEqual(["lossless /a"]);
    expect(await lost(map(closed({ a: text })), record, (p) => p)).toEqual(["lossless /*/a"]);
  });
});

describe("a map's key that a later schema declares", () => {
  const reserving = (k: object) => ({ ...map(text), properties: { k } });
  const crowd = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`p${index}?`, text]));
  const failures = async (...migration: Migration) => (await verified(...migration)).failures;

  test.each([
    ["name", reserving({ type: "null" }), { k: "" }],
    ["bound", reserving({ maxLength: 500 }), { k: "a".repeat(501) }],
    ["pattern", { ...map(text), patternProperties: { "^x-y$": integer } }, { "x-y": "" }],
    ["branch", { anyOf: [integer, reserving({ type: "null" })] }, { k: "" }],
  ])("is tried for its %s, wherever the map goes", async (_, later, entries) => {
    expect(await failures(map(text), later, (p) => p)).toMatchObject([{ kind: "valid", artifact: entries }]);
    const old = list(closed({ "a?": { anyOf: [integer, map(text)] } }));
    const upgrade = (p) => ({ b: p.map(({ a = null }) => (typeof a === "number" ? [a] : a)) });
    const normalized = closed({ ...crowd, b: list({ anyOf: [{ type: ["null", "array"] }, later] }) });
    expect(await failures(old, normalized, upgrade)).toMatchObject([{ kind: "valid", artifact: [{ a: entries }] }]);
  });

  test("is not tried in a union of open records", async () => {
    const union = (more) => ({ anyOf: [open({ a: text, ...more }), open({ b: text })] });
    expect(await failures(union({}), union({ "k?": integer }), (p) => ({ ...p, ...("k" in p && { k: p.k }) }))).toEqual(
      [],
    );
  });

  test("is tried where only the next step declares it", async () => {
    const versions = {
      "1": { schema: map(text), to: "2", upgrade: (p) => p },
      "2": { schema: reserving(list(text)), upgrade: (p) => (p.k ? { ...p, k: p.k.map(String) } : p) },
    };
    const found = await verify(defineContract({ type: "thing", normalized: map({}), versions }), { runs });
    expect(found.failures).toMatchObject([{ kind: "total", version: "1", upgrader: "1" }]);
  });

  test("may be refused or given a default, but not overwritten or dropped", async () => {
    const upgrade = (p) => (Object.hasOwn(p, "k") ? refuse("Reserved") : p);
    expect(await failures(map(text), reserving({ type: "null" }), upgrade, { refuses: "Reserved" })).toEqual([]);
    expect(await warningsOf(map(text), reserving(text), (p) => ({ k: "", ...p }))).toEqual(["default /*"]);
    for (const lossy of [(p) => ({ ...p, k: "" }), ({ k, ...p }) => p, ({ k, ...p }) => (k === "" ? p : { ...p, k })]) {
      expect(await failures(map(text), reserving(text), lossy)).toMatchObject([{ kind: "lossless", path: "/*" }]);
    }
  });
});

test("examples are held to the properties, alone and in pairs", async () => {
  const secret = ["open", "sesame"].join(" ");
  const schema = closed({ a: text });
  const contract = contractOf(schema, schema, ({ a }) => ({ a: a === secret ? "a closed door".concat(secret) : a }));
  const examples = { "1.0.0": [{ a: secret }, { a: `a closed door${secret}` }] };
  expect((await verify(contract, { runs })).ok).toBe(true);
  expect((await verify(contract, { runs, examples })).failures).toMatchObject([
    { kind: "lossless", artifact: { a: secret } },
  ]);
});

test("a fault or a doubt in a recursive schema is reported once, not at every depth", async () => {
  const node = (count) => closed({ [count]: integer, kids: list({ $ref: "#" }) });
  const walk = (convert) => (p) => ({ n: convert(p.n), kids: p.kids.map(walk(convert)) });
  expect(
    (
      await verified(
        node("n?"),
        node("n"),
        walk((n) => n ?? 0),
      )
    ).warnings,
  ).toMatchObject([{ path: "/n" }]);
  expect((await verified(node("n"), node("n"), walk(Math.abs))).failures).toMatchObject([{ path: "/n" }]);
});

test("a cut deep in a recursive schema is found", async () => {
  const tree = closed({ kids: list({ $ref: "#" }) });
  const cut = ({ kids }, depth) => ({ kids: depth < 10 ? kids.map((kid) => cut(kid, depth + 1)) : [] });
  expect((await verified(tree, tree, (p) => cut(p, 0))).failures).toMatchObject([{ kind: "lossless" }]);
});

test("an invariant must answer true", async () => {
  const schema = closed({ a: text });
  const { failures } = await verified(schema, schema, undefined, {
    invariants: { later: (async () => false) as never },
  });
  expect(failures).toMatchObject([{ kind: "invariants", message: expect.stringContaining("neither true nor false") }]);
});

describe("the clock", () => {
  const [empty, stamped] = [closed({}), closed({ at: text })];

  test("is put back, also after a throw", async () => {
    const clock = Date;
    await verified(empty, empty, (p) => (Date === clock ? p : refuse("late")));
    expect(Date).toBe(clock);
  });

  test("tells the true time through every reference that an upgrader keeps", async () => {
    const kept = new Set<() => number>();
    await verified(empty, empty, (p) => {
      const Kept = Date;
      kept.add(Date.now).add(() => new Kept().getTime());
      return p;
    });
    for (const now of kept) expect(Math.abs(now() - Date.now())).toBeLessThan(60_000);
  });

  test("fails an upgrader that reads it, and none that only uses dates", async () => {
    expect((await verified(empty, stamped, () => ({ at: Date().slice(0, 15) }))).failures).toMatchObject([
      { kind: "pure", message: expect.stringContaining("reads the clock") },
    ]);
    expect((await verified(empty, stamped, () => ({ at: String(new Date(0).constructor === Date) }))).ok).toBe(true);
  });
});

describe("a narrowing on a version with no upgrader", () => {
  const [wide, narrow] = [closed({ level: choice("low", "high") }), closed({ level: choice("high") })];

  test("fails, unless the version declares that it refuses", async () => {
    expect((await verified(wide, narrow)).failures).toMatchObject([
      { kind: "valid", artifact: { level: "low" }, fix: expect.stringContaining("refuses") },
    ]);
    expect(await verified(wide, narrow, undefined, { refuses: "Never sent" })).toMatchObject({
      ok: true,
      versions: [{ refusals: [{ reason: "Never sent" }] }],
    });
  });

  test("is not blamed on an earlier upgrader", async () => {
    const versions = { "1": { schema: wide, to: "2", upgrade: (p) => p }, "2": { schema: wide } };
    const { failures } = await verify(defineContract({ type: "thing", normalized: narrow, versions }), { runs });
    expect(failures.map(({ upgrader }) => upgrader)).toEqual([undefined, undefined]);
  });

  test("is no excuse for an upgrader's invalid result", async () => {
    expect((await verified(wide, narrow, (p) => p, { refuses: "Never sent" })).ok).toBe(false);
  });
});

describe("a wide artifact", () => {
  const schema = closed(Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`p${i}`, i % 2 ? text : integer])));
  const found = async (change: (p) => object) =>
    (await verified(schema, schema, (p) => ({ ...p, ...change(p) }))).failures.map(({ kind, path }) => kind + path);

  test("is varied in all places at once", async () => {
    const { ok, versions } = await verified(schema, schema, (p) => ({ ...p, p2: p.p2 * 1000 }), {
      converts: { "/p2": "Now in thousandths" },
    });
    expect(ok).toBe(true);
    expect(versions[0]?.artifacts).toBeLessThan(600);
  });

  test("still shows a fault in one place", async () => {
    expect(await found((p) => ({ p41: p.p41.trim() }))).toEqual(["lossless/p41"]);
    expect(await found((p) => ({ p41: p.p43 }))).toEqual(["lossless/p41"]);
    expect(await found((p) => (p.p40 % 100 === 73 ? refuse("rare") : {}))).toEqual(["refusals/p40"]);
  });
});

test("bad arguments are named", async () => {
  const contract = contractOf(closed({}), closed({}));
  await expect(verify({} as never)).rejects.toThrow("verify takes a contract");
  await expect(verify(contract, { run: 9 } as never)).rejects.toThrow('no setting "run"');
  await expect(verify(contract, { runs: -1 })).rejects.toThrow('"runs" must be a whole number');
  await expect(verify(contract, { examples: { "2": [] } })).rejects.toThrow("names 2, which is no version of thing");
  await expect(verify(contract, { examples: { "1.0.0": [[]] } })).rejects.toThrow("Example 1 of 1.0.0 is not valid");
  await expect(verify(contractOf({ not: {} }, {}))).rejects.toThrow("thing 1.0.0: the schema is unsatisfiable");
});

test("where writers may send any property, an upgrader must cover a newly declared one", async () => {
  const contract = contractOf(open({ id: text }), open({ id: text, "note?": { type: "null" } }), (payload) => payload);
  expect((await verify(contract, { runs: 0 })).failures).toEqual([]);
  expect((await verify(contract, { runs: 0, writers: "any" })).failures).toMatchObject([
    { kind: "valid", path: "/note" },
  ]);
});
