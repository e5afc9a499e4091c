import { describe, expect, test } from "vitest";
import { cover } from "../../src/testing/cover/cover.js";
import { drawOf } from "../../src/testing/generate/draw.js";
import { seeded } from "../../src/testing/generate/random.js";
import { verify } from "../../src/testing/index.js";
import { unmetExpectations } from "../../src/testing/verify/expectations/index.js";
import { readersOf } from "../../src/testing/verify/reader.js";
import { traceStep } from "../../src/testing/verify/trace/bases.js";
import { Survey } from "../../src/testing/verify/trace/survey.js";
import { CONVERSIONS } from "./support/conversions.js";
import { between, boolean, choice, closed, integer, list, map, text, word } from "./support/schemas.js";
import { contractOf, type Migration } from "./support/upgraders.js";

/** The tracing alone, which takes a fraction of the time of all properties. */
function objectionsTo(...migration: Migration) {
  const [reader] = readersOf(contractOf(...migration));
  const random = seeded(1);
  const starts = { stored: [], directed: cover(reader.space).artifacts, draw: () => drawOf(reader.space)(random, 12) };
  return [...unmetExpectations(new Survey(reader, traceStep(reader, starts, () => [], random).traces))];
}

const verified = (...migration: Migration) => verify(contractOf(...migration), { runs: 5, explain: true });
const failuresOf = async (...migration: Migration) => (await verified(...migration)).failures;

test.each(Object.entries(CONVERSIONS))("tells right from wrong for %s", (_, [old, now, right, ...wrong]) => {
  expect(objectionsTo(old, now, right)).toEqual([]);
  expect(wrong.filter((upgrade) => objectionsTo(old, now, upgrade).length === 0).map(String)).toEqual([]);
});

describe("a function that keeps all the data", () => {
  const [old, now] = [closed({ id: word, timeoutSeconds: between(1, 600) }), closed({ id: word, timeoutMs: integer })];
  const forgetful = ({ id, timeoutSeconds }) => ({ id, timeoutMs: timeoutSeconds });

  test("fails with a small artifact, the right value and the declaration", async () => {
    const [failure, ...more] = await failuresOf(old, now, forgetful);
    expect(more).toEqual([]);
    expect(failure).toMatchObject({ kind: "conversion", path: "/timeoutSeconds", artifact: { id: "a" } });
    expect(failure.message).toContain(`gives ${failure.artifact.timeoutSeconds * 1000}`);
    expect(failure.fix).toContain('converts: { "/timeoutSeconds": "the reason" }');
  });

  test("passes where the contract declares it", async () => {
    expect(await failuresOf(old, now, forgetful, { converts: { "/timeoutSeconds": "Always was ms" } })).toEqual([]);
  });
});

test("a declared loss does not excuse rounding the wrong way", async () => {
  const old = closed({ waitMs: between(0, 99_999) });
  const now = closed({ waitSeconds: { ...integer, description: "Rounded up" } });
  const [right, wrong] = [Math.ceil, Math.floor].map((round) => (p) => ({ waitSeconds: round(p.waitMs / 1000) }));
  const settings = { loses: { "/waitMs": "Whole seconds are enough" } };
  expect(await failuresOf(old, now, right, settings)).toEqual([]);
  expect(await failuresOf(old, now, wrong, settings)).toMatchObject([
    { kind: "conversion", path: "/waitMs", message: expect.stringContaining("its description rounds up") },
  ]);
});

describe("a large schema", () => {
  const fields = (count, schema) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, schema]));

  test("has a field traced whose unit changes, though its value and place stay", () => {
    const timed = (unit) => closed({ ...fields(130, boolean), wait: { ...between(1, 9999), "x-unit": unit } });
    expect(objectionsTo(timed("s"), timed("ms"), (p) => ({ ...p }))).toMatchObject([{ path: "/wait" }]);
  });

  test("has the fields named that are left when the effort is spent", () => {
    const either = { anyOf: [list({}), closed({ late: boolean })] };
    const [reader] = readersOf(contractOf(either, either, (p) => p));
    const starts = { stored: [], directed: [[], { late: true }], draw: () => [fields(3000, 0)] };
    expect(traceStep(reader, starts, () => [], seeded(1)).untraced).toEqual(["/late"]);
  });
});

test("a map whose few keys are drawn again is traced", () => {
  const groups = {
    ...map({ anyOf: [integer, closed({ inner: closed({ tags: list(word) }) })] }),
    minProperties: 1,
    propertyNames: { pattern: "^a$" },
  };
  expect(objectionsTo(groups, groups, (p) => ({ ...p }))).toEqual([]);
});

test.each([
  ["time zone", (at) => new Date(at).toISOString()],
  ["locale", (at) => `${at} ${(1234.5).toLocaleString()}`],
  ["locale", (at) => `${at} ${new Intl.NumberFormat().format(0.5)}`],
])("a result that depends on the host's %s fails", async (setting, convert) => {
  const [zone, NumberFormat] = [process.env.TZ, Intl.NumberFormat];
  const clock = { ...text, pattern: "^2024-0[1-9]-1\\dT0\\d:00:00$" };
  const failures = await failuresOf(closed({ at: clock }), closed({ at: text }), (p) => ({ at: convert(p.at) }));
  expect(failures).toMatchObject([{ kind: "pure", path: "/at", message: expect.stringContaining(setting) }]);
  expect([process.env.TZ, Intl.NumberFormat]).toEqual([zone, NumberFormat]);
});

test("entries of a map that share a field's value must not collapse", async () => {
  const byEmail = (users) => Object.fromEntries(Object.entries(users).map(([id, { email }]) => [email, { id }]));
  const failures = await failuresOf(map(closed({ email: word })), map(closed({ id: text })), byEmail);
  expect(failures).toMatchObject([{ kind: "lossless" }]);
});

test("zero in two units, and one instant at two offsets, may normalize alike", async () => {
  const wait = closed({ value: between(0, 9), unit: choice("s", "min") });
  expect(await failuresOf(wait, integer, (p) => p.value * (p.unit === "s" ? 1 : 60))).toEqual([]);
  expect(await failuresOf(wait, integer, (p) => p.value)).toMatchObject([{ kind: "lossless", path: "/unit" }]);
  const time = { ...text, format: "date-time" };
  const examples = { "1.0.0": ["2024-01-01T01:00:00+01:00", "2024-01-01T00:00:00Z"] };
  const inUtc = contractOf(time, time, (at) => new Date(at).toISOString());
  expect((await verify(inUtc, { runs: 5, examples })).failures).toEqual([]);
});

test.each([
  ["valid", ({ size }) => ({ size: size + 1 })],
  ["lossless", ({ size }) => ({ size: size >> 1 })],
  ["conversion", ({ size }) => ({ size: 99 - size })],
])("one fault in a recursive definition is one failure: %s", async (kind, change) => {
  const tree = closed({ size: between(0, 99), "left?": { $ref: "#" }, kids: list({ $ref: "#" }) });
  const walk = (p) => ({ ...change(p), left: p.left && walk(p.left), kids: p.kids.map(walk) });
  expect(await failuresOf(tree, tree, walk)).toMatchObject([{ kind }]);
});

test("explain lists what a function was seen to do", async () => {
  const { versions } = await verified(
    closed({ name: text, seconds: between(0, 99), off: boolean, level: choice("low", "high"), memo: text }),
    closed({ title: text, ms: integer, on: boolean, level: integer, kind: text }),
    (p) => ({ title: p.name, ms: p.seconds * 1000, on: !p.off, level: p.level === "low" ? 1 : 2, kind: "job" }),
  );
  expect(versions[0]?.observed?.toSorted((a, b) => `${a.from}`.localeCompare(`${b.from}`))).toEqual([
    { from: "/level", to: "/level", how: '"high" → 2, "low" → 1' },
    { from: "/memo", how: "dropped" },
    { from: "/name", to: "/title", how: "copied" },
    { from: "/off", to: "/on", how: "negated" },
    { from: "/seconds", to: "/ms", how: "× 1000" },
    { to: "/kind", how: 'set to "job"' },
  ]);
});
