import { spawnSync } from "node:child_process";
import { chmodSync, closeSync, lstatSync, mkdirSync, openSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { identityOf, listSources } from "../../src/bulk/input/sources.js";
import { modeWithin } from "../../src/bulk/output/access.js";
import { chooseDestination } from "../../src/bulk/output/destination.js";
import { Outputs } from "../../src/bulk/output/outputs.js";
import { CLI, createProject } from "../support/cli.js";
import { current, lines, old, PROJECT, shell } from "./fixture.js";

const DRIVER = fileURLToPath(new URL("fail-each-write.js", import.meta.url));

describe.runIf(process.platform === "linux")("each write of migrate, failing in turn", () => {
  const files = { a: lines(old("a"), "bad a"), b: lines("bad b", old("b")), rejects: lines("earlier") };

  it.each([
    ["standard output", [], ["write", "fsync", "close"]],
    ["--out FILE", ["--out", "data/out"], ["write", "fsync", "close", "rename"]],
    ["--out FOLDER", ["--out", "data/empty"], ["write", "fsync", "close", "rename", "mkdir", "rmdir"]],
    ["--in-place", ["--in-place"], ["write", "fsync", "close", "rename", "fchmod"]],
  ])("to %s, loses no record and exits 2", (_, options, calls) => {
    const project = createProject(PROJECT);
    const scenario = { files, args: ["data/a", "data/b", "--rejects", "data/rejects", ...options] };
    const stdout = openSync(project.path("stdout"), "a");
    const { status, stderr } = spawnSync(process.execPath, [DRIVER, CLI, JSON.stringify(scenario), "runs"], {
      cwd: project.root,
      stdio: ["ignore", stdout, "pipe"],
    });
    closeSync(stdout);
    expect(status, String(stderr)).toBe(0);

    const runs = JSON.parse(project.read("runs"));
    expect(runs.map(({ failed }) => failed)).toEqual(expect.arrayContaining(calls));
    for (const run of runs) {
      const why = JSON.stringify(run);
      expect(run.status, why).toBe(run.failed ? 2 : 1);
      const kept = [...Object.values(run.files), run.stdout].flatMap((text) => text.split("\n"));
      for (const line of ["earlier", "bad a", "bad b"]) expect(kept, why).toContain(line);
      for (const title of "ab") expect(kept.includes(old(title)) || kept.includes(current(title)), why).toBe(true);
      expect([files.rejects, lines("earlier", "bad a", "bad b")], why).toContain(run.files.rejects);
      expect(Object.keys(run.files).join(), why).not.toContain(".tmp");
    }
  });
});

it.each(["migrate in", "sample schemas/note/1.0.0.json --count 200", "explain"])(
  "%s exits 2 where standard output takes only a part",
  (command) => {
    const project = createProject({ ...PROJECT, in: lines(old("x".repeat(2000))) });
    const { status, stderr } = shell(project, `ulimit -f 1; "$@" ${command} >out`);
    expect([status, stderr]).toEqual([2, "schemaferry: Cannot write to standard output: file too large\n"]);
  },
);

/** Writes one record for each input, and one reject. */
async function write(paths, options) {
  const sources = listSources(paths);
  const outputs = new Outputs(chooseDestination(sources, options), sources.files);
  try {
    if (options.rejects) outputs.openRejects(options.rejects);
    for (const file of sources.files) {
      await outputs.begin({ ...file, form: "lines", gzip: false }, "lines");
      await outputs.write(Buffer.from("good\n"), true);
    }
    await outputs.reject("bad\n");
    await outputs.commit();
  } finally {
    outputs.discard();
  }
}

describe("the rejects", () => {
  it.each(["bad", "bad.gz"])("in %s outlast later runs, and those at the same time", async (name) => {
    const { path } = createProject({ a: "", b: "" });
    const rejects = path(name);
    await write([path("a")], { inPlace: true, rejects });
    await Promise.all(["a", "b"].map((input) => write([path(input)], { out: path(`${input}.out`), rejects })));
    const stored = readFileSync(rejects);
    expect(String(name === "bad" ? stored : gunzipSync(stored))).toBe(lines("bad", "bad", "bad"));
  });

  it.each(["--rejects y >y", "--in-place --rejects y >y", "--out x --rejects y 2>y", "--rejects /dev/stdout >y"])(
    "do not share a file with other output: %s",
    (options) => {
      const input = lines(old("a"), "bad");
      const project = createProject({ ...PROJECT, in: input });
      const { status, stderr } = shell(project, `"$@" migrate in ${options}`);
      expect(stderr + project.read("y")).toContain("give it a file of its own");
      expect([status, project.read("in")]).toEqual([2, input]);
    },
  );

  it("take turns with the messages on standard error", () => {
    const project = createProject({ ...PROJECT, in: lines("first bad", old("a")) });
    shell(project, '"$@" migrate in --rejects /dev/stderr 2>log');
    expect(project.read("log")).toMatch(/^in:1: invalid_json.*\nfirst bad\n2 records read/);
  });

  it("do not meet --out through a link, and a link stays one", async () => {
    const { path, read } = createProject({ "real/in": "" });
    symlinkSync("real", path("alias"));
    symlinkSync("real/x", path("dangling"));
    for (const rejects of [path("alias/x"), path("dangling")]) {
      await expect(write([path("real/in")], { out: path("real/x"), rejects })).rejects.toThrow("the same file");
    }
    await write([path("real/in")], { out: path("dangling") });
    expect([lstatSync(path("dangling")).isSymbolicLink(), read("real/x")]).toEqual([true, "good\n"]);
  });
});

describe("permissions", () => {
  it("are no wider than those of the inputs, or of their folder", async () => {
    const { path } = createProject({ open: "", secret: "", "closed/in": "", earlier: "" });
    chmodSync(path("secret"), 0o600);
    chmodSync(path("closed"), 0o700);
    mkdirSync(path("empty"), 0o700);
    await write([path("open"), path("secret")], { out: path("out"), rejects: path("new") });
    await write([path("closed")], { out: path("empty"), rejects: path("earlier") });
    const modes = ["out", "new", "earlier", "empty/in", "empty"].map((name) => statSync(path(name)).mode & 0o777);
    expect(modes).toEqual([0o600, 0o600, 0o600, 0o600, 0o700]);
  });

  it("give another group only what everyone has", () => {
    const inputs = [{ mode: 0o660, gid: 5 }];
    expect([modeWithin(inputs, 5), modeWithin(inputs, 6)]).toEqual([0o760, 0o700]);
  });
});

it.runIf(process.platform === "linux")("a log whose writer is idle is not replaced", async () => {
  const { path, read } = createProject({ log: "a\n" });
  const writer = openSync(path("log"), "a");
  await expect(write([path("log")], { inPlace: true })).rejects.toThrow("open for writing");
  closeSync(writer);
  expect(read("log")).toBe("a\n");
});

it("files are told apart by numbers that a double cannot hold", () => {
  expect(identityOf({ dev: 1n, ino: 2n ** 60n })).not.toBe(identityOf({ dev: 1n, ino: 2n ** 60n + 1n }));
});

it("a folder's Spark parts are read, and its hidden data files are named", () => {
  const part = "part-00000-0a1b.c000.txt";
  const { root, path } = createProject({ [part]: "", [`.${part}.crc`]: "", ".old.jsonl": "", "notes.txt": "" });
  expect(listSources([root])).toMatchObject({
    files: [{ relative: part }],
    skipped: [path(".old.jsonl"), path("notes.txt")],
  });
});
