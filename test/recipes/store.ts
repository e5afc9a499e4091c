// What the recipes' scripts share: a project, records that transports tend to damage, and the local run.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { current, old, PROJECT } from "../bulk/fixture.js";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const MIGRATE = [process.execPath, inRepository("dist/cli.js"), "migrate"];

export const project = mkdtempSync(join(tmpdir(), "schemaferry-recipe-"));
process.on("exit", () => rmSync(project, { recursive: true, force: true }));
for (const [name, content] of Object.entries(PROJECT)) {
  mkdirSync(dirname(join(project, name)), { recursive: true });
  writeFileSync(join(project, name), typeof content === "string" ? content : JSON.stringify(content));
}

const AWKWARD = ['back\\slash "quoted"', "line\nbreak\ttab\r", "é 😀 \u2028", "\\.", "\\N", "a,b|c\u0001\u0002"];

/** Well-formed records: old, current, of another type, and three in a thousand that must be rejected. */
export const RECORDS = Array.from({ length: 20_000 }, (_, index) => {
  const title = `${index} ${AWKWARD[index % AWKWARD.length]}`;
  const rejected = [
    old("throw"),
    old(title).replace('"title"', '"extra":1,"title"'),
    old(title).replace("1.0.0", "9.0.0"),
  ];
  const usual = [old(title), old(title), current(title), old(title), JSON.stringify({ type: "ping", title })];
  const record = rejected[index % 1000] ?? usual[index % usual.length];
  return `{"id":${9007199254740993n + BigInt(index)},"ratio":1.50,${record.slice(1)}`;
});

export function run([program, ...args], { status = 0, ...options } = {}) {
  const result = spawnSync(program, args, { cwd: project, encoding: "utf8", maxBuffer: 2 ** 28, ...options });
  assert.equal(result.status, status, `${program}: ${result.error ?? result.stderr.slice(-3000)}`);
  return result.stdout;
}

/** The lines of some files, byte for byte. */
export function linesOf(...paths) {
  return paths.flatMap((path) => readFileSync(join(project, path), "latin1").split("\n").slice(0, -1));
}

export function migrateLocally(input) {
  run([...MIGRATE, input, "--out", "local.jsonl", "--rejects", "local.rejects"], { status: 1 });
  return { written: linesOf("local.jsonl"), rejected: linesOf("local.rejects") };
}
