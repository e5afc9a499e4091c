import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { RULES } from "../../src/compat/rules/index.js";
import { ruleReference } from "./rule-reference.js";
import { compareFiles } from "./support.js";

const changesOf = (old, next) => compareFiles(old, next).flatMap(({ changes }) => changes);

test.each(RULES)("$id is what its example gives, and is silent on unchanged input", ({ id, severity, example }) => {
  const changes = changesOf(example.old, example.new);
  expect(changes.filter(({ rule }) => rule === id).map((change) => change.severity)).toContain(severity);
  // A warning about what was not read has the same file on both sides.
  if (example.old === example.new) return;
  expect(changesOf(example.old, example.old)).toEqual([]);
  expect(changesOf(example.new, example.new)).toEqual([]);
});

test("every rule that a file declares is listed, once", async () => {
  const files = readdirSync(new URL("../../src/compat/rules", import.meta.url)).map((file) => file.slice(0, -3));
  const modules = await Promise.all(files.map((file) => import(`../../src/compat/rules/${file}.ts`)));
  const declared = modules.flatMap(Object.values).flatMap((value) => [value, value.backward, value.forward]);
  const ids = declared.flatMap((value) => (value?.explanation ? value.id : []));
  expect(RULES.map(({ id }) => id).sort()).toEqual(ids.sort());
  expect(new Set(ids).size).toBe(ids.length);
});

test("docs/rules.md is fresh", () => expect(ruleReference()).toMatchFileSnapshot("../../docs/rules.md"));
