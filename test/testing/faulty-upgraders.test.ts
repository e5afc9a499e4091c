import { expect, test } from "vitest";
import { refuse } from "../../src/index.js";
import { type FailureKind, verify } from "../../src/testing/index.js";
import { between, boolean, choice, closed, integer, list, map, number, open, text, word } from "./support/schemas.js";
import { contractOf, type Migration, type Upgrade } from "./support/upgraders.js";

const HUNDRED = Array.from({ length: 100 }, (_, index) => `code-${index}`);
const RARE = HUNDRED[73];
const LIMIT = 4096;
const dateTime = { type: "string", format: "date-time" };
const shape = (kind: string, members = {}) => closed({ kind: { const: kind }, ...members });

/** One field, converted by `convert`. */
const field = (from: unknown, to: unknown, convert: Upgrade): Migration => [
  closed({ id: word, old: from }),
  closed({ id: word, now: to }),
  ({ id, old }) => ({ id, now: convert(old) }),
];

/** The same, behind an optional object, a list and a map. */
function deep(from: unknown, to: unknown, convert: Upgrade): Migration {
  const nest = (leaf: unknown) => closed({ id: word, "a?": closed({ b: list(closed({ c: map(leaf) })) }) });
  const entries = (c: object) => Object.fromEntries(Object.entries(c).map(([key, leaf]) => [key, convert(leaf)]));
  return [nest(from), nest(to), (p) => (p.a ? { ...p, a: { b: p.a.b.map(({ c }) => ({ c: entries(c) })) } } : p)];
}
const DEEP = "/a/b/*/c/*";

const same = (members, upgrade: Upgrade): Migration => [closed(members), closed(members), upgrade];
const optional = (schema: unknown, upgrade: Upgrade) => same({ "x?": schema }, upgrade);
const fail = (): never => {
  throw new Error("unexpected");
};
let counter = 0;
const shared: string[] = [];

const FAULTS: Record<string, [FailureKind, string, Migration]> = {
  "reads an absent optional": ["total", "/x", optional(text, (p) => ({ x: p.x.concat() }))],
  "reads the first item of an empty list": ["total", "/old", field(list(text), text, (items) => items[0].concat())],
  "reads a member of null": ["total", "/old", field({ type: ["string", "null"] }, text, (value) => value.concat())],
  "reduces an empty list": ["total", "/old", field(list(integer), integer, (items) => items.reduce((a, b) => a + b))],
  "parses free text as a date": ["total", "/old", field(text, text, (value) => new Date(value).toISOString())],
  "decodes a stray percent sign": ["total", "/old", field(text, text, decodeURIComponent)],
  "encodes only Latin-1": ["total", "/old", field(text, text, btoa)],
  "forgets a branch": [
    "total",
    "/old",
    field({ oneOf: [shape("a", { size: integer }), closed({ at: text })] }, integer, (v) => v.size ?? fail()),
  ],
  "throws on one enum value in a hundred": [
    "total",
    "/old",
    field(choice(...HUNDRED), text, (code) => (code === RARE ? fail() : code)),
  ],
  "throws on one number in a hundred": ["total", "/old", field(integer, integer, (n) => (n % 100 === 37 ? fail() : n))],
  "throws on one value in a hundred, deep down": [
    "total",
    DEEP,
    deep(between(0, 99), integer, (n) => (n * 3 === 219 ? fail() : n)),
  ],
  "throws on one string in a hundred, deep down": [
    "total",
    DEEP,
    deep(text, text, (value) =>
      Buffer.from(value).reduce((sum, byte) => sum + byte, 0) % 100 === 41 ? fail() : value,
    ),
  ],
  "throws on one word": ["total", "/x", optional(text, (p) => (p.x === "administrator" ? fail() : p))],
  "is asynchronous": ["total", "", [closed({}), closed({}), async (p) => p]],

  "leaves out a required field": ["valid", "/b", [closed({ a: text }), closed({ a: text, b: text }), (p) => p]],
  "leaves an old key in a closed object": [
    "valid",
    "/a",
    [closed({ a: text }), closed({ b: text }), (p) => ({ ...p, b: p.a })],
  ],
  "spreads undeclared keys into a closed object": [
    "valid",
    "/x-undeclared",
    [open({ a: text }), closed({ a: text }), (p) => ({ ...p })],
  ],
  "maps one enum value to nothing, deep down": [
    "valid",
    DEEP,
    deep(choice(...HUNDRED), word, (code) => (code === RARE ? "" : code)),
  ],
  "overshoots a bound": ["valid", "/now", field(between(0, 5000), between(0, 5000), (n) => n + 1)],
  "divides into a fraction": ["valid", "/now", field(integer, integer, (ms) => ms / 1000)],
  "divides by zero": ["valid", "/now", field(between(0, 1e6), {}, (n) => 1 / n)],
  "returns a Date": ["valid", "/now", field(between(0, 1e12), {}, (ms) => new Date(ms))],
  "puts undefined in a list": [
    "valid",
    "/y/*",
    [closed({ "x?": text }), closed({ y: list({}) }), (p) => ({ y: [p.x] })],
  ],
  "passes on a longer text than fits": ["valid", "/now", field(text, { ...text, maxLength: 80_000 }, (value) => value)],
  "passes on duplicates": ["valid", "/now", field(list(word), list(word, { uniqueItems: true }), (items) => items)],
  "has no upgrader for a narrower pattern": [
    "valid",
    "/a",
    [closed({ a: text }), closed({ a: { ...text, not: { pattern: "^zq-\\d{4}$" } } })],
  ],

  "deletes from its input": ["pure", "/x", optional(text, (p) => [{ ...p }, delete p.x][0])],
  "reverses its input in place": ["pure", "/old/*", field(list(integer), list(integer), (items) => items.reverse())],
  "changes its input deep down": [
    "pure",
    `${DEEP}/seen`,
    deep(closed({}), closed({ seen: boolean }), (leaf) => Object.assign(leaf, { seen: true })),
  ],
  "stamps today's date": ["pure", "/now", field({ const: 1 }, text, () => new Date().toISOString().slice(0, 10))],
  "makes a random id": ["pure", "/now", field({ const: 1 }, text, () => crypto.randomUUID())],
  "counts its calls": ["pure", "/now", field({ const: 1 }, integer, () => counter++)],
  "hands out a list that it keeps changing": [
    "pure",
    "/now/*",
    field({ const: 1 }, list(text), () => (shared.length > 5 ? shared.splice(0) : shared.push("a")) && shared),
  ],

  "drops a field": [
    "lossless",
    "/note",
    [closed({ id: word, "note?": text }), closed({ id: word }), ({ id }) => ({ id })],
  ],
  "drops a field deep down": [
    "lossless",
    `${DEEP}/y`,
    deep(closed({ x: text, "y?": boolean }), closed({ x: text }), ({ x }) => ({ x })),
  ],
  "drops a field for one enum value in a hundred": [
    "lossless",
    "/note",
    [
      closed({ code: choice(...HUNDRED), "note?": text }),
      closed({ code: text, "note?": text }),
      (p) => (p.code === RARE ? { code: p.code } : p),
    ],
  ],
  "forgets a rename on an open object": [
    "lossless",
    "/mail",
    [open({ "mail?": text }), open({ "email?": text }), (p) => ({ ...p })],
  ],
  "has no upgrader for a rename": [
    "lossless",
    "/mail",
    [open({ id: word, "mail?": text }), open({ id: word, "email?": text })],
  ],
  "misspells the new name": [
    "lossless",
    "/a",
    [closed({ a: text }), open({ "title?": text }), (p) => ({ titel: p.a })],
  ],
  "copies one field twice": [
    "lossless",
    "/b",
    [closed({ a: text, b: text }), closed({ a: text, b: text }), ({ a }) => ({ a, b: a })],
  ],
  "merges two enum values": [
    "lossless",
    "/old",
    field(choice("low", "medium", "high"), boolean, (level) => level === "high"),
  ],
  "merges two of a hundred, deep down": [
    "lossless",
    DEEP,
    deep(choice(...HUNDRED), text, (code) => (code === RARE ? HUNDRED[12] : code)),
  ],
  "merges two branches": [
    "lossless",
    "/old/kind",
    field({ oneOf: [shape("gross", { n: number }), shape("net", { n: number })] }, number, ({ n }) => n),
  ],
  "takes 0 for absent": ["lossless", "/x", optional(integer, (p) => (p.x ? p : {}))],
  "takes false for absent": ["lossless", "/x", optional(boolean, (p) => (p.x ? p : {}))],
  "takes null for absent": ["lossless", "/x", optional({ type: ["string", "null"] }, (p) => (p.x === null ? {} : p))],
  "takes an empty list for absent": ["lossless", "/x", optional(list(text), (p) => (p.x?.length ? p : {}))],
  "replaces 0 by the default": ["lossless", "/x", optional({ ...integer, default: 3 }, (p) => ({ x: p.x || 3 }))],
  "rounds to cents": ["lossless", "/old", field(number, integer, (price) => Math.round(price * 100))],
  "rounds to seconds": ["lossless", "/old", field(integer, integer, (ms) => Math.floor(ms / 1000))],
  "cuts to 32 bits": ["lossless", "/old", field(integer, integer, (n) => n | 0)],
  "drops the sign": ["lossless", "/old", field(number, number, Math.abs)],
  "clamps large numbers": ["lossless", "/old", field(integer, integer, (n) => Math.min(n, LIMIT ** 2))],
  "reads digits as a number": ["lossless", "/old", field({ ...text, pattern: "^\\d{1,9}$" }, integer, Number)],
  "cuts a long string": ["lossless", "/old", field(text, text, (value) => value.slice(0, LIMIT))],
  "cuts a long list": ["lossless", "/old", field(list(integer), list(integer), (items) => items.slice(0, 1000))],
  "cuts the time off a date": ["lossless", "/old", field(dateTime, text, (value) => value.slice(0, 10))],
  "trims, deep down": ["lossless", DEEP, deep(text, text, (value) => value.trim())],
  "folds case": ["lossless", "/old", field(text, text, (value) => value.toLowerCase())],
  "strips astral characters": ["lossless", "/old", field(text, text, (value) => value.replace(/[\ud800-\udfff]/g, ""))],
  "keeps two words of a name": ["lossless", "/old", field(text, list(text), (name) => name.split(" ", 2))],
  "removes duplicates": ["lossless", "/old", field(list(word), list(word), (items) => [...new Set(items)])],
  "filters out falsy items": [
    "lossless",
    "/old",
    field(list(integer), list(integer), (items) => items.filter(Boolean)),
  ],
  "keys a list by an id that repeats": [
    "lossless",
    "/old",
    field(list(closed({ id: word, n: integer })), map(integer), (items) =>
      Object.fromEntries(items.map(({ id, n }) => [id, n])),
    ),
  ],
  "drops a map's keys": ["lossless", "/old/*", field(map(integer), list(integer), Object.values)],
  "drops one map key": [
    "lossless",
    "/*",
    [map(text), map(text), (p) => Object.fromEntries(Object.entries(p).filter(([key]) => key !== "internal"))],
  ],
  "loses more than it declares": [
    "lossless",
    "/b",
    [closed({ a: text, b: text }), closed({}), () => ({}), { loses: { "/a": "Unused" } }],
  ],
  "merges two branches that differ in their keys": [
    "lossless",
    "/old/add",
    field({ oneOf: [closed({ add: integer }), closed({ subtract: integer })] }, integer, (v) => v.add ?? v.subtract),
  ],
  "spreads a text into its characters": [
    "lossless",
    "/old",
    field({ oneOf: [word, list(word)] }, list(word), (command) => [...command]),
  ],
  "drops whole days": [
    "lossless",
    "/old",
    field(between(0, 1e7), text, (s) => new Date(s * 1000).toISOString().slice(11)),
  ],
  "guesses seconds or milliseconds": [
    "lossless",
    "/old",
    field(between(0, 4e12), integer, (t) => (t < 1e10 ? t * 1000 : t)),
  ],
  "reads an amount into 32 bits": [
    "lossless",
    "/old",
    field({ ...text, pattern: "^(0|[1-9]\\d{0,8})\\.\\d\\d$" }, integer, (amount) => amount.replace(".", "") >>> 0),
  ],
  "merges two of 500 status codes": [
    "lossless",
    "/old",
    field(between(100, 599), integer, (n) => (n === 308 ? 301 : n)),
  ],
  "cuts characters to bytes": ["lossless", "/old", field(text, text, (s) => Buffer.from(s, "latin1").toString("hex"))],
  "uses text as a replacement pattern": ["lossless", "/old", field(text, text, (s) => "<X>".replace("X", s))],
  "strips a prefix by a regular expression": [
    "lossless",
    "/old",
    [closed({ old: text }), closed({ now: text }), (p) => ({ now: p.old.replace(/^Bearer /, "") })],
  ],
  "writes a field over a map's entry": [
    "lossless",
    "/labels/*",
    [
      closed({ labels: map(text), "name?": text }),
      map(text),
      ({ labels, name }) => ({ ...labels, ...(name !== undefined && { name }) }),
    ],
  ],
  "cuts an optional text for one kind alone": [
    "lossless",
    "/body",
    same({ kind: choice("a", "b", "c", "d"), "body?": text }, (p) =>
      p.kind === "d" && p.body ? { ...p, body: p.body.slice(0, LIMIT) } : p,
    ),
  ],
  "falls back on a sibling, among many optional fields": [
    "lossless",
    "/code-7",
    same(Object.fromEntries(HUNDRED.slice(0, 24).map((name) => [`${name}?`, text])), (p) =>
      p["code-7"] === "" && p["code-2"] ? { ...p, "code-7": p["code-2"] } : p,
    ),
  ],

  "cuts an id that starts at 1 to 32 bits": [
    "lossless",
    "/old",
    field({ ...integer, minimum: 1 }, integer, (n) => n | 0),
  ],
  "uses a twelve-hour clock": [
    "lossless",
    "/old",
    field(between(0, 2 ** 40), list(integer), (ms) => [
      Math.floor(ms / 864e5),
      new Date(ms).getUTCHours() % 12,
      ms % 36e5,
    ]),
  ],
  "rounds a price in text down to cents": [
    "lossless",
    "/old",
    field({ ...text, pattern: "^(0|[1-9]\\d{0,6})\\.\\d\\d$" }, integer, (price) => Math.floor(price * 100)),
  ],
  "caps a value for one sibling, behind lists and a null": [
    "lossless",
    "/a/*/*/n",
    same(
      { a: list(list({ anyOf: [{ type: "null" }, closed({ unit: choice("x", "y", "z"), n: integer })] })) },
      (p) => ({
        a: p.a.map((row) => row.map((cell) => (cell?.unit === "z" ? { ...cell, n: Math.min(cell.n, LIMIT) } : cell))),
      }),
    ),
  ],

  "has a downgrader that changes its input": [
    "round-trip",
    "/x",
    [closed({ x: integer }), closed({ x: integer }), (p) => ({ x: p.x + 1 }), { downgrade: (v) => ({ x: --v.x }) }],
  ],
  "refuses without saying that it may": [
    "refusals",
    "/old",
    field(integer, integer, (n) => (n < 0 ? refuse("negative") : n)),
  ],
  "has a downgrader that forgets a field": [
    "round-trip",
    "/x",
    [closed({ "x?": text }), closed({ "x?": text }), (p) => p, { downgrade: () => ({}) }],
  ],
  "has a downgrader with the wrong unit": [
    "round-trip",
    "/ms",
    [
      closed({ s: number }),
      closed({ ms: number }),
      (p) => ({ ms: p.s * 1000 }),
      { downgrade: (v) => ({ s: v.ms / 100 }) },
    ],
  ],
  "swaps two fields": [
    "invariants",
    "/b",
    [
      closed({ a: text, b: text }),
      closed({ a: text, b: text }),
      ({ a, b }) => ({ a: b, b: a }),
      { invariants: { keepsA: (old, now) => old.a === now.a } },
    ],
  ],
};

test.each(Object.entries(FAULTS))("catches an upgrader that %s", async (_, [kind, path, migration]) => {
  const { ok, failures } = await verify(contractOf(...migration));
  expect(ok).toBe(false);
  expect(failures.map((failure) => `${failure.kind} ${failure.path}`)).toContain(`${kind} ${path}`);
});
