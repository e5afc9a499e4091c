import { expect, test } from "vitest";
import { refuse } from "../../src/index.js";
import { verify } from "../../src/testing/index.js";
import { between, boolean, choice, closed, integer, list, map, number, open, text, word } from "./support/schemas.js";
import { contractOf, type Migration } from "./support/upgraders.js";

const format = (name: string) => ({ type: "string", format: name });
const one = (from: unknown, to: unknown, up: (value) => unknown, down?: (value) => unknown): Migration => [
  closed({ old: from }),
  closed({ now: to }),
  ({ old }) => ({ now: up(old) }),
  down && { downgrade: ({ now }) => ({ old: down(now) }) },
];
const tree = (label: string, children: string) => closed({ [label]: text, [children]: list({ $ref: "#" }) });
const relabel = ({ name, kids }) => ({ title: name, children: kids.map(relabel) });
const LEVELS = ["low", "medium", "high"];

const CORRECT: Record<string, Migration> = {
  "a rename": [
    closed({ a: text, "b?": integer }),
    closed({ c: text, "b?": integer }),
    ({ a, ...rest }) => ({ ...rest, c: a }),
  ],
  "a rename on an open object": [
    open({ "mail?": text }),
    open({ "email?": text }),
    ({ mail, ...rest }) => (mail === undefined ? rest : { ...rest, email: mail }),
  ],
  "a rename through a recursive schema": [tree("name", "kids"), tree("title", "children"), relabel],
  "a split at the first space": one(text, closed({ first: text, "rest?": text }), (name) => {
    const [first, ...rest] = name.split(" ");
    return rest.length === 0 ? { first } : { first, rest: rest.join(" ") };
  }),
  "a split into all its parts": one(
    text,
    list(text),
    (path) => path.split("/"),
    (parts) => parts.join("/"),
  ),
  "a split of a date": one(format("date"), list(integer), (date) => date.split("-").map(Number)),
  "a join": [closed({ first: text, last: text }), closed({ name: text }), (p) => ({ name: `${p.first} ${p.last}` })],
  "a join of numbers": one(list(integer), text, (items) => items.join(",")),
  "seconds to milliseconds": one(
    number,
    number,
    (s) => s * 1000,
    (ms) => ms / 1000,
  ),
  "whole seconds, with a safe integer's bounds": one(between(-(2 ** 53 - 1), 2 ** 53 - 1), number, (s) => s * 1000),
  "Fahrenheit to Celsius": one(
    { ...number, exclusiveMinimum: -459.67 },
    number,
    (f) => ((f - 32) * 5) / 9,
    (c) => (c * 9) / 5 + 32,
  ),
  "a price to cents": one({ ...number, multipleOf: 0.01, minimum: 0 }, integer, (price) => Math.round(price * 100)),
  "a percentage to a share": one(between(0, 100), { ...number, minimum: 0, maximum: 1 }, (percent) => percent / 100),
  "a time to its upper-case spelling": one(format("date-time"), format("date-time"), (time) => time.toUpperCase()),
  "a UUID to lower case": one(format("uuid"), format("uuid"), (id) => id.toLowerCase()),
  "a date to a time": one(format("date"), format("date-time"), (date) => `${date}T00:00:00Z`),
  "milliseconds to a time": one(between(0, 4e12), format("date-time"), (ms) => new Date(ms).toISOString(), Date.parse),
  "an enum to numbers": one(
    choice(...LEVELS),
    between(0, 2),
    (level) => LEVELS.indexOf(level),
    (index) => LEVELS[index],
  ),
  "a flag to its opposite": one(boolean, boolean, (flag) => !flag),
  "a number to text": one(number, text, String),
  "a value to a list of one": one(text, list(text, { minItems: 1 }), (value) => [value]),
  "a map to entries": one(map(integer), list(closed({ key: text, value: integer })), (entries) =>
    Object.entries(entries).map(([key, value]) => ({ key, value })),
  ),
  "a set to a map": one(list(word, { uniqueItems: true }), map({ const: true }), (tags) =>
    Object.fromEntries(tags.map((tag) => [tag, true])),
  ),
  "a tuple to an object": one(
    { type: "array", prefixItems: [number, number], items: false, minItems: 2 },
    closed({ x: number, y: number }),
    ([x, y]) => ({ x, y }),
  ),
  "a union to tagged branches": one(
    { type: ["string", "integer"] },
    { oneOf: [closed({ name: text }), closed({ id: integer })] },
    (v) => (typeof v === "string" ? { name: v } : { id: v }),
  ),
  "a step up or down to a signed number": one(
    { oneOf: [closed({ add: between(0, 99) }), closed({ subtract: between(0, 99) })] },
    integer,
    (v) => v.add ?? 0 - v.subtract,
  ),
  "minutes or seconds to seconds": one(
    { oneOf: [closed({ minutes: integer }), closed({ seconds: integer })] },
    integer,
    (v) => v.seconds ?? v.minutes * 60,
  ),
  "one file or several to a list": one(
    { oneOf: [closed({ file: text }), closed({ files: list(text) })] },
    list(text),
    (v) => v.files ?? [v.file],
  ),
  "two flags that are on by default": one(closed({ "a?": boolean, "b?": boolean }), list(boolean), (v) => [
    v.a ?? true,
    v.b ?? true,
  ]),
  "a flag or options to options": one(
    { anyOf: [boolean, closed({ "ttl?": integer })] },
    open({ on: boolean, "ttl?": integer }),
    (v) => ({ on: v !== false, ...v }),
  ),
  "a default for a whole object": [
    closed({ "retry?": closed({ times: integer, ms: integer }) }),
    closed({ times: integer, ms: integer }),
    (p) => p.retry ?? { times: 1, ms: 1 },
  ],
  "a default from a sibling": [
    closed({ name: text, "nick?": text }),
    closed({ name: text, nick: text }),
    (p) => ({ ...p, nick: p.nick ?? p.name }),
  ],
  "an escape by a regular expression": [text, text, (s) => s.replace(/[\\"]/g, "\\$&")],
  "free-form data, passed on": one({}, {}, (data) => data),
  "a default for a new field": [
    closed({ a: text }),
    closed({ a: text, tags: list(text), level: choice(...LEVELS) }),
    (p) => ({ ...p, tags: [], level: "low" }),
  ],
  "a declared default, spelt out": [
    closed({ "n?": { ...integer, default: 3 } }),
    closed({ n: integer }),
    (p) => ({ n: p.n ?? 3 }),
  ],
  "an absent field, passed on as undefined": [closed({ "a?": text }), closed({ "b?": text }), (p) => ({ b: p.a })],
  "absent to null": [closed({ "a?": text }), closed({ a: { type: ["string", "null"] } }), (p) => ({ a: p.a ?? null })],
  "null to absent": [
    closed({ a: { type: ["string", "null"] } }),
    closed({ "a?": text }),
    (p) => (p.a === null ? {} : p),
  ],
  "a constant, dropped": [closed({ kind: { const: "x" }, a: text }), closed({ a: text }), ({ a }) => ({ a })],
  "an optional object, flattened": [
    closed({ "options?": closed({ "a?": text }) }),
    closed({ "a?": text }),
    (p) => ({ ...p.options }),
  ],
  "a list, parted in two": one(list(integer), closed({ even: list(integer), odd: list(integer) }), (items) => ({
    even: items.filter((n) => n % 2 === 0),
    odd: items.filter((n) => n % 2 !== 0),
  })),
  "an open object, closed": [open({ a: text }), closed({ a: text }), ({ a }) => ({ a })],
  "a new optional field, with no upgrader": [open({ a: text }), open({ a: text, "b?": integer })],
  "a declared loss in a list": [
    closed({ rows: list(closed({ a: text, "note?": text })) }),
    closed({ rows: list(text) }),
    (p) => ({ rows: p.rows.map(({ a }) => a) }),
    { loses: { "/rows/*/note": "Unused" } },
  ],
  "a declared loss of a whole object": [
    closed({ "debug?": closed({ a: text, b: list(text) }) }),
    closed({}),
    () => ({}),
    { loses: { "/debug": "Unused" } },
  ],
  "a declared refusal": [
    closed({ n: integer }),
    closed({ n: between(0, 9) }),
    (p) => (p.n < 0 || p.n > 9 ? refuse("out of range") : p),
    { refuses: "Only digits" },
  ],
};

test.each(Object.entries(CORRECT))("passes %s", async (_, migration) => {
  expect((await verify(contractOf(...migration))).failures).toEqual([]);
});
