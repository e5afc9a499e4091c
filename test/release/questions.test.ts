import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { askAt } from "../../src/cli/questions.js";
import { init } from "../../src/release/init.js";
import { release } from "../../src/release/release.js";
import { loadMigrations } from "../../src/workspace/migrations/load.js";
import { openProject } from "../../src/workspace/settings/project.js";
import { enterProject, errors, object, order } from "../gate/support.js";

const text = { type: "string" };

/** Releases `next` after `first`, with an author who types these lines. */
async function releaseTyping(first, next, typed?: string[]) {
  const project = enterProject({ "schemas/order/1.json": first, "schemas/order/next.json": next });
  const shown = [];
  const ask =
    typed &&
    ((...asked) =>
      askAt(
        async () => typed.shift(),
        (line) => shown.push(line),
        ...asked,
      ));
  const outcome = await release(openProject(), { type: "order", ask });
  const read = async (payload) => (await loadMigrations(project.root))[0].contract.normalize(payload, { version: "1" });
  return { ...project, ...outcome, shown: shown.join("\n"), source: project.read("migrations/order.ts"), read };
}

test("with no terminal a question fails the check, until its todo is replaced", async () => {
  const project = await releaseTyping(order(["new", "paid", "lost"]), order());
  const finding = {
    rule: "upgrader-unanswered",
    location: { file: "migrations/order.ts" },
    path: "/state",
    message: expect.stringContaining('"lost"'),
    examples: [{ value: { state: "lost" } }],
    fix: expect.stringMatching(/It becomes "new".*Refuse it/),
  };
  expect(project.report).toMatchObject({ status: "fail", problems: [finding] });
  expect(await project.check()).toMatchObject({ status: "fail", problems: [finding] });

  const { lines } = await release(openProject(), { type: "order", ask: async ({ answers }) => answers[0] });
  expect(lines).toContain("Froze order 2 in schemaferry.lock");
  expect((await project.read({ id: "a", state: "lost" })).value).toEqual({ id: "a", state: "new" });
});

test("an open question hides no other type's findings, and no setting lets it pass", async () => {
  const { write, check } = await releaseTyping(order(["new", "lost"]), order(["new"]));
  write({ "schemaferry.json": { rules: { "upgrader-unanswered": "info" } } });
  expect(errors(await check())).toEqual(["upgrader-unanswered"]);
  write({ "schemas/bill/1.0.0.json": order(), "schemas/bill/1.1.0.json": order(["new"]) });
  write({ "schemas/bill/normalized.json": order() });
  expect(errors(await check())).toEqual(["version-understated", "contract-missing", "upgrader-unanswered"]);
});

test("an answer on the terminal is written with its reason", async () => {
  const { shown, source, report } = await releaseTyping(order(["new", "lost"]), order(["new"]), [
    "9",
    "x",
    "2",
    "Unused",
  ]);
  expect(shown).toMatch(/^\/state {2}order 1 → 2\n.*"lost".*\n {2}Example .*"lost".*\n {2}1 .*\n {2}2 {2}Refuse it/);
  expect(source).toMatch(/op: "refuse", .*reason: "Unused"/);
  expect(report.status).toBe("pass");
});

test("a value that no answer lists can be typed", async () => {
  const typed = ["3", "normal", "3", '"normal"'];
  const { read, shown } = await releaseTyping(object({}), object({ priority: text }, ["priority"]), typed);
  expect(shown).toContain("That is no JSON value");
  expect((await read({})).value).toEqual({ priority: "normal" });
});

test("later questions follow from the answers that were given", async () => {
  const pair = (a, b) => object({ [a]: text, [b]: text }, [a, b]);
  const crossed = await releaseTyping(pair("from", "till"), pair("alpha", "omega"), ["2", "1"]);
  expect((await crossed.read({ from: "a", till: "b" })).value).toEqual({ omega: "a", alpha: "b" });
  const dropped = await releaseTyping(pair("from", "till"), pair("alpha", "omega"), ["3", "", "1", ""]);
  expect(dropped.report.problems).toMatchObject([{ message: expect.stringContaining("What fills it?") }]);
});

test("a changed meaning is a question, though every document fits", async () => {
  const total = (meaning) => object({ total: { type: "number", "x-meaning": meaning } });
  const { report } = await releaseTyping(total("net"), total("gross"));
  expect(report.problems).toMatchObject([{ rule: "upgrader-unanswered", path: "/total" }]);
});

test("init --contract writes operations, and leaves their questions", async () => {
  const project = enterProject({
    "old/order/1.json": order(["new", "lost"], { note: text }),
    "old/order/2.json": order(["new"], { notes: text }),
  });
  const { report } = await init(openProject(), { sources: ["old"], version: "1", contract: true });
  expect(project.read("migrations/order.ts")).toContain('{ op: "move", from: "/note", to: "/notes" }');
  expect(report.problems).toMatchObject([{ rule: "upgrader-unanswered" }]);
});

test("a new major leaves older versions writable, through functions and operations alike", async () => {
  const named = (name) => object({ [name]: text }, [name]);
  const project = enterProject({
    "schemas/order/1.json": named("a"),
    "schemas/order/2.json": named("note"),
    "migrations/order.ts": `import { defineContract } from "schemaferry";
import v1 from "../schemas/order/1.json";
import v2 from "../schemas/order/2.json";
export default defineContract({ type: "order", normalized: v2, versions: {
  1: { schema: v1, upgrade: ({ a }) => ({ note: a }), downgrade: ({ note }) => ({ a: note }) },
  2: { schema: v2 },
} });`,
  });
  for (const name of ["notes", "Notes"]) {
    project.write({ "schemas/order/next.json": named(name) });
    expect((await release(openProject(), { type: "order" })).report.status).toBe("pass");
  }
  const [{ contract }] = await loadMigrations(project.root);
  const payloads = ["1", "2", "3"].map((version) => contract.emit(version, { Notes: "x" }).payload);
  expect(payloads).toEqual([{ a: "x" }, { note: "x" }, { notes: "x" }]);
});

test("an answer with no operation leaves no empty line behind", async () => {
  const meaning = (text) => object({ total: { type: "integer", "x-meaning": text } });
  const { root } = await releaseTyping(meaning("net"), meaning("gross"));
  await release(openProject(), { type: "order", ask: async ({ answers }) => answers[0] });
  expect(readFileSync(`${root}/migrations/order.ts`, "utf8")).toMatch(/upgrade: \[\n +\]/);
});
