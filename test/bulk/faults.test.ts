import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { listSources } from "../../src/bulk/input/sources.js";
import { Outputs } from "../../src/bulk/output/outputs.js";
import { CLI, createProject } from "../support/cli.js";
import { current, lines, old, PROJECT, shell, visibleFiles } from "./fixture.js";

const TO_FILE = ["migrate", "in", "--out", "out.jsonl"];
const padded = (index) => `${index} ${"x".repeat(10_000)}`;
const many = (record, count) => Array.from({ length: count }, (_, index) => `${record(padded(index))}\n`).join("");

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
    // The input is endless, since threads get no records until they have started.
    const record = old(`die in a thread${" ".repeat(10_000)}`);
    const run = (project) => shell(project, `yes "$(cat in)" | "$@" migrate --out out.jsonl --jobs 2`);
    expectFailure(record, run, 2, /<stdin>:\d+: a worker thread died.*exit code 0/);
  });

  it("output that is appended to the input", () => {
    expectFailure(lines(old("a")), (project) => shell(project, '"$@" migrate in >>in'), 2, /one of the inputs/);
  });

  it("a disk that takes no more", () => {
    const run = (project) => shell(project, `ulimit -f 50; "$@" ${TO_FILE.join(" ")}`);
    expectFailure(many(old, 20), run, 2, /Cannot write out.jsonl: file too large/);
  });

  it("a disk that takes no more of a compressed file", () => {
    const input = lines(old(randomBytes(200_000).toString("hex")));
    const run = (project) => shell(project, 'ulimit -f 50; "$@" migrate in --out out.gz');
    expectFailure(input, run, 2, /Cannot write out.gz: file too large/);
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
  ])("%s in mid-write, after which the next run leaves nothing hidden", async (signal, left) => {
    const project = createProject(PROJECT);
    const child = await startWriting(project);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect(visibleFiles(project.root)).toEqual(left);
    project.run(["migrate", "--out", "next.jsonl"], { input: old("a") });
    expect(visibleFiles(project.root)).toEqual(["next.jsonl"]);
  });
});

describe("a run", () => {
  it("leaves the hidden file of another that is still writing", async () => {
    const project = createProject(PROJECT);
    const child = await startWriting(project);
    project.run(["migrate", "--out", "other.jsonl"], { input: old("c") });
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
    expect(project.read("out.jsonl")).toBe(lines(current("a"), current("b")));
  });

  it("keeps the order of records across threads", async () => {
    const project = createProject(PROJECT);
    const child = spawn(process.execPath, [CLI, "migrate", "--out", "out", "--jobs", "2"], { cwd: project.root });
    let threaded = false;
    child.stderr.on("data", () => (threaded = true));
    const title = (index) => `log in a thread ${padded(index)}`;
    let count = 0;
    for (let left = 200; left > 0; left -= threaded ? 1 : 0) {
      if (!child.stdin.write(lines(old(title(count++))))) await once(child.stdin, "drain");
    }
    child.stdin.end();
    expect(await once(child, "exit")).toEqual([0, null]);
    const expected = Array.from({ length: count }, (_, index) => lines(current(title(index))));
    expect(project.read("out") === expected.join("")).toBe(true);
  });

  it("keeps an oversized line whole among the rejects", () => {
    const huge = old("x".repeat(600_000));
    const project = createProject({ ...PROJECT, in: many(old, 30) + lines(huge, "bad", old("last")) });
    const { stderr } = project.run([...TO_FILE, "--rejects", "bad", "--max-record-bytes", "20000"]);
    expect(project.read("out.jsonl") === many(current, 30) + lines(current("last"))).toBe(true);
    expect(project.read("bad") === lines(huge, "bad")).toBe(true);
    expect(stderr).toMatch(/in:31: too_large.*\nin:32: invalid_json/);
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
    const outputs = new Outputs({ kind: "in-place" }, [source]);
    await outputs.begin({ ...source, form: "lines", gzip: false }, "lines");
    await outputs.write(Buffer.from("A\n"), true);
    appendFileSync(project.path("in"), "b\n");
    await expect(outputs.commit().finally(() => outputs.discard())).rejects.toThrow("changed while");
    expect([visibleFiles(project.root), project.read("in")]).toEqual([["in"], "a\nb\n"]);
  });
});
