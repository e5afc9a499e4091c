import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { listSources } from "../../../src/project/bulk/input/sources.js";
import { Outputs } from "../../../src/project/bulk/output/outputs.js";
import { CLI, createProject } from "../../support/cli.js";
import { current, lines, old, PROJECT, visibleFiles } from "./fixture.js";

const TO_FILE = ["migrate", "in", "--out", "out.jsonl"];
const padded = (index) => `${index} ${"x".repeat(10_000)}`;
const many = (record, count) => Array.from({ length: count }, (_, index) => `${record(padded(index))}\n`).join("");
/** Enough to start the threads. */
const LARGE = 2600;

function expectFailure(input, run, status, message) {
  const project = createProject({ ...PROJECT, in: input, "out.jsonl": "before" });
  const result = run(project);
  expect(result.stderr).toMatch(message);
  expect(result.status).toBe(status);
  expect(readFileSync(project.path("in")).equals(Buffer.from(input))).toBe(true);
  expect(project.read("out.jsonl")).toBe("before");
  expect(visibleFiles(project.root)).toEqual(["in", "out.jsonl"]);
}

/** Starts a run that reads standard input, and waits until it has written something. */
async function startWriting(project) {
  const child = spawn(process.execPath, [CLI, "migrate", "--out", "out.jsonl"], { cwd: project.root });
  child.stdin.write(lines(old("a"), old("b")));
  const written = () => visibleFiles(project.root).some((name) => statSync(project.path(name)).size > 0);
  await vi.waitUntil(written, { timeout: 30_000 });
  return child;
}

const shell = (project, script) =>
  spawnSync("bash", ["-c", script, "bash", process.execPath, CLI], { cwd: project.root, encoding: "utf8" });

describe("a fault leaves the input and the output as they were", () => {
  const gzipped = gzipSync(lines(old("a"), old("b")));

  it.each([
    ["a truncated gzip file", gzipped.subarray(0, -12), 2, /in: the gzip data is cut short/],
    ["data after a gzip file", Buffer.concat([gzipped, Buffer.from(`\0${old("c")}`)]), 2, /in: other data follows/],
    ["a last line cut short", lines(old("a")) + old("b").slice(0, -9), 1, /in:2: invalid_json/],
    ["an upgrader that ends the process", lines(old("die")), 2, /in:1: a worker thread died/],
    ["an upgrader that throws", lines(old("a"), old("throw")), 1, /in:2: upgrader_threw.*note 1.0.0.*no such title/],
  ])("%s", (_, input, status, message) => expectFailure(input, (project) => project.run(TO_FILE), status, message));

  it("a line over the size limit", () => {
    const input = lines(old("a"), old("x".repeat(17 << 20)));
    expectFailure(input, (project) => project.run(TO_FILE), 1, /in:2: too_large.*--max-record-bytes/);
  });

  it("a worker that dies", () => {
    const run = (project) => project.run([...TO_FILE, "--jobs", "2"]);
    expectFailure(lines(old("die")) + many(old, LARGE), run, 2, /in:1: a worker thread died.*code: 0/);
  });

  it("output that is appended to the input", () => {
    expectFailure(lines(old("a")), (project) => shell(project, '"$@" migrate in >>in'), 2, /one of the inputs/);
  });

  it("a disk that takes no more", () => {
    const run = (project) => shell(project, `ulimit -f 50; "$@" ${TO_FILE.join(" ")}`);
    expectFailure(many(old, 20), run, 2, /Cannot write out.jsonl: file too large/);
  });

  it.runIf(process.platform === "linux")("a full disk under standard output or the rejects", () => {
    const toStdout = (project) => shell(project, '"$@" migrate in >/dev/full');
    expectFailure(lines(old("a")), toStdout, 2, /no space left on device/);
    const toRejects = (project) => project.run(["migrate", "in", "--in-place", "--rejects", "/dev/full"]);
    expectFailure(lines(old("a"), "bad"), toRejects, 2, /Cannot write \/dev\/full: no space left on device/);
  });

  it.each([
    ["SIGKILL", [expect.stringMatching(/^\.schemaferry-.*\.tmp$/)]],
    ["SIGTERM", []],
  ])("%s in mid-write", async (signal, left) => {
    const project = createProject(PROJECT);
    const child = await startWriting(project);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(visibleFiles(project.root)).toEqual(left);
  });
});

describe("a run", () => {
  it("keeps the order of records across threads, and an oversized line whole among the rejects", () => {
    const huge = old("x".repeat(600_000));
    const project = createProject({ ...PROJECT, in: many(old, LARGE) + lines(huge, "bad", old("last")) });
    const { stderr } = project.run([...TO_FILE, "--jobs", "2", "--rejects", "bad", "--max-record-bytes", "20000"]);
    expect(project.read("out.jsonl") === many(current, LARGE) + lines(current("last"))).toBe(true);
    expect(project.read("bad") === lines(huge, "bad")).toBe(true);
    expect(stderr).toMatch(/in:2601: too_large.*\nin:2602: invalid_json/);
  });

  it("ends quietly at a closed pipe", () => {
    const project = createProject({ ...PROJECT, in: many(old, 200) });
    expect(shell(project, '"$@" migrate in | head -c 7')).toMatchObject({ stdout: '{"type"', stderr: "" });
  });

  it("stops at a bad record without waiting for more input", async () => {
    const child = await startWriting(createProject(PROJECT));
    child.stdin.write("bad\n");
    expect(await once(child, "exit")).toEqual([1, null]);
  });

  it("does not replace a file that grew meanwhile", async () => {
    const project = createProject({ in: "a\n" });
    const [source] = listSources([project.path("in")]).files;
    const outputs = new Outputs({ kind: "in-place" });
    await outputs.begin({ ...source, form: "lines", gzip: false }, "lines");
    await outputs.write(Buffer.from("A\n"), true);
    appendFileSync(project.path("in"), "b\n");
    await expect(outputs.commit().finally(() => outputs.discard())).rejects.toThrow("changed while");
    expect([visibleFiles(project.root), project.read("in")]).toEqual([["in"], "a\nb\n"]);
  });
});
