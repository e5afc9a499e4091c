import { expect, test } from "vitest";
import { checkInclusion, inferUpgrade, proveUpgrade } from "../../../src/compat/index.js";
import { withFirstAnswers } from "../../../src/compat/upgrade/infer/inference.js";
import { areOpposites, kinshipOf } from "../../../src/compat/upgrade/names.js";
import { factorBetween, unitInName } from "../../../src/compat/upgrade/units.js";
import { at, closed, INT, list, move, nullable, open, S, tagged, tree, unit } from "./schemas.js";

const about = (description) => ({ ...S, description });
const BOOL = { type: "boolean" };

test.each([
  [closed({ due_date: S }), closed({ dueDate: S }), [move("/due_date", "/dueDate")]],
  [
    closed({ qty: INT, amt: INT }),
    closed({ amount: INT, quantity: INT }),
    [move("/qty", "/quantity"), move("/amt", "/amount")],
  ],
  [
    closed({ a: about("Who"), b: about("Why") }),
    closed({ x: about("Why"), y: about("Who") }),
    [move("/a", "/y"), move("/b", "/x")],
  ],
  [closed({ a: closed({ n: INT }) }), closed({ b: closed({ n: INT }) }), [move("/a", "/b")]],
  [closed({ homeCity: S }), closed({ home: closed({ city: S }) }), [move("/homeCity", "/home/city")]],
  [closed({ x: closed({ "a?": S }) }), closed({ "a?": S }), [at("omit", "/x", { value: {} }), move("/x/a", "/a")]],
  [closed({ "a?": S }), closed({ x: closed({ "a?": S }) }), [move("/a", "/x/a"), at("add", "/x", { value: {} })]],
  [
    closed({ x: closed({ a: S, "b?": S }) }),
    closed({ a: S, x: closed({ "b?": S }) }),
    [move("/x/a", "/a", { keep: ["/x"] })],
  ],
  [
    list({ enum: ["in_progress", "done"] }),
    list({ enum: ["IN-PROGRESS", "done"] }),
    [at("map", "/*", { values: [["in_progress", "IN-PROGRESS"]] })],
  ],
  [
    closed({ owner: nullable(S) }),
    closed({ owners: list(S) }),
    [move("/owner", "/owners"), at("wrap", "/owners", { empty: null })],
  ],
  [closed({}), closed({ level: { ...INT, default: 1 } }), [at("add", "/level", { value: 1 })]],
  [closed({ "n?": { ...INT, default: 1 } }), closed({ n: { ...INT, default: 2 } }), [at("add", "/n", { value: 1 })]],
  [closed({ a: nullable(S) }), closed({ "a?": S }), [at("omit", "/a", { value: null })]],
  [closed({ t: unit("s") }), closed({ t: unit("ms") }), [at("scale", "/t", { by: 1000 })]],
  [
    closed({ waitSeconds: INT }),
    closed({ waitMs: INT }),
    [move("/waitSeconds", "/waitMs"), at("scale", "/waitMs", { by: 1000 })],
  ],
  [closed({ id: INT }), closed({ id: S }), [at("stringify", "/id")]],
  [
    list(S),
    list(closed({ text: S, rank: { ...INT, default: 0 } })),
    [move("/*", "/*/text"), at("add", "/*/rank", { value: 0 })],
  ],
  [
    { type: "object", additionalProperties: INT },
    list(closed({ name: S, count: INT })),
    [at("entries", "", { key: "name", value: "count" })],
  ],
  [
    tagged("kind", { card: { no: S }, bank: { no: S } }),
    tagged("kind", { card: { number: S }, bank: { no: S } }),
    [at("case", "", { where: { kind: "card" }, operations: [move("/no", "/number")] })],
  ],
  [
    tagged("type", { card: {}, bank: {} }),
    tagged("kind", { CARD: {}, BANK: {} }),
    [
      move("/type", "/kind"),
      at("map", "/kind", {
        values: [
          ["card", "CARD"],
          ["bank", "BANK"],
        ],
      }),
    ],
  ],
  [
    tree((kids) => ({ desc: S, kids })),
    tree((kids) => ({ description: S, kids })),
    [at("recurse", "", { through: ["/kids/*"], operations: [move("/desc", "/description")] })],
  ],
  [open({}), open({ "b?": S }), [at("reserve", "/b", { unless: { $ref: "new#/properties/b" } })]],
  [closed({ a: S }), closed({ a: S, "b?": S }), []],
  [list(closed({ text: S })), list(S), [move("/*/text", "/*")]],
])("infers and proves %#", (old, next, operations) => {
  expect(inferUpgrade(old, next)).toEqual({ operations, questions: [] });
  expect(proveUpgrade(old, operations, next)).toEqual({ verdict: "proved" });
});

test.each([
  ["removed", "/name", 'It became "firstName"', closed({ name: S }), closed({ "firstName?": S, "lastName?": S })],
  ["removed", "/fax", 'It became "email"', closed({ "fax?": S }), closed({ "email?": S })],
  ["removed", "/enabled", 'It became "disabled"', closed({ enabled: BOOL }), closed({ disabled: BOOL })],
  ["removed", "/a", "Drop it", closed({ a: S, b: S }), closed({ b: S })],
  ["value", "/*", 'It becomes "b"', list({ enum: ["a", "b"] }), list({ enum: ["b"] })],
  ["missing", "/*/n", 'Fill in "x"', list(closed({})), list(closed({ n: { enum: ["x", "y"] } }))],
  ["narrowed", "/a", "Refuse such values", closed({ a: S }), closed({ a: { ...S, maxLength: 3 } })],
  ["narrowed", "", "Refuse such values", open({ a: S }), closed({ a: S })],
  ["type", "/a", "Make it a list of one", closed({ a: { anyOf: [S, list(S)] } }), closed({ a: list(S) })],
  ["type", "/a", "Leave it out where it is null", closed({ "a?": nullable(S) }), closed({ "a?": S })],
  ["type", "/a", "1 becomes true, and 0 false", closed({ a: { ...INT, minimum: 0, maximum: 1 } }), closed({ a: BOOL })],
  ["loss", "/a", "It may", closed({ a: list(S) }), closed({ a: S })],
  ["loss", "", "It may", unit("s", INT), unit("min")],
])("asks about a %s at %j, with a witness and answers that are proved", (kind, path, label, old, next) => {
  const inference = inferUpgrade(old, next);
  expect(inference).toMatchObject({ operations: [], questions: [{ kind, path }] });
  const [{ witness, answers }] = inference.questions;
  expect(answers[0].label).toBe(label);
  expect(checkInclusion({ const: witness }, old).verdict).toBe("compatible");
  expect(proveUpgrade(old, withFirstAnswers(inference), next)).toEqual({ verdict: "proved" });
});

test("the answer for a flag with the opposite name negates it", () => {
  const [question] = inferUpgrade(closed({ cache: BOOL }), closed({ noCache: BOOL })).questions;
  expect(question.answers[0].operations).toMatchObject([{ op: "move" }, { op: "map", path: "/noCache" }]);
});

test("a value that no answer lists can be given", () => {
  const next = tagged("kind", { a: { n: S }, b: {} });
  const old = tagged("kind", { a: {}, b: {} });
  const operations = inferUpgrade(old, next).questions[0].answerWith("mine");
  expect(operations).toMatchObject([{ op: "case", where: { kind: "a" }, operations: [{ path: "/n", value: "mine" }] }]);
  expect(proveUpgrade(old, operations, next).verdict).toBe("proved");
});

test("a tag that two branches share does not tell the one that changed", () => {
  const shape = (note) => ({
    anyOf: [tagged("kind", { a: { id: S, note }, b: {} }), tagged("kind", { a: { note: S } })],
  });
  const when = { type: "object", required: ["id"] };
  const { operations } = inferUpgrade(shape(S), shape(list(S)));
  expect(operations).toEqual([at("case", "", { when, operations: [at("wrap", "/note")] })]);
});

test("a value that two subschemas describe is changed once", () => {
  const timed = (name) => ({ ...closed({ t: unit(name) }), if: { required: ["t"] }, then: open({ t: unit(name) }) });
  expect(inferUpgrade(timed("s"), timed("ms")).operations).toEqual([at("scale", "/t", { by: 1000 })]);
});

test.each([
  ["userID", "user_id", "respelt"],
  ["entry", "entries", "inflected"],
  ["isActive", "active", "inflected"],
  ["cfgDir", "configDirectory", "abbreviated"],
  ["name", "firstName", "similar"],
  ["-1", "1", "similar"],
  ["port", "portal", undefined],
  ["minAge", "maxAge", undefined],
])("%s and %s are %s", (a, b, kinship) => {
  expect([kinshipOf(a, b), kinshipOf(b, a)]).toEqual([kinship, kinship]);
});

test("names that say the reverse", () => {
  expect([areOpposites("isValid", "invalid"), areOpposites("order", "orderNo")]).toEqual([true, false]);
});

test("units", () => {
  expect([factorBetween("h", "ms"), factorBetween("s", "min"), factorBetween("m", "s")]).toEqual([
    { by: 3_600_000 },
    { by: 1, per: 60 },
    undefined,
  ]);
  expect([unitInName("timeout_in_ms"), unitInName("priceMin")]).toEqual([{ unit: "ms", stem: ["timeout"] }, undefined]);
});

test("a question within cases names them all, and its answers stay within them", () => {
  const timed = (name) => tagged("kind", { a: { x: tagged("mode", { c: { t: unit(name) }, d: {} }) }, b: {} });
  const [{ kind, path, message, answerWith }] = inferUpgrade(timed("months"), timed("days")).questions;
  expect([kind, path]).toEqual(["unit", "/x/t"]);
  expect(message).toMatch(/^Where "kind" is "a" and "mode" is "c": Its unit changes/);
  const inner = at("case", "/x", { where: { mode: "c" }, operations: [at("scale", "/t", { by: 30 })] });
  expect(answerWith(30)).toEqual([at("case", "", { where: { kind: "a" }, operations: [inner] })]);
});

test.each(["wait", "Wait"])("an old default is filled in before it is converted, at %s", (name) => {
  const [old, next] = [closed({ "wait?": { ...unit("s"), default: 5 } }), closed({ [name]: unit("ms") })];
  const { operations, questions } = inferUpgrade(old, next);
  const filled = [at("add", `/${name}`, { value: 5 }), at("scale", `/${name}`, { by: 1000 })];
  expect([operations.slice(-2), questions]).toEqual([filled, []]);
  expect(proveUpgrade(old, operations, next).verdict).toBe("proved");
  const late = [...operations.slice(0, -2), ...filled.toReversed()];
  expect(proveUpgrade(old, late, next)).toMatchObject({ verdict: "fails", cause: "collapse" });
});
