import { chmodSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { listSources } from "../../src/bulk/input/sources.js";
import { chooseDestination } from "../../src/bulk/output/destination.js";
import { progressLine } from "../../src/cli/progress.js";
import { createProject } from "../support/cli.js";
import { current, lines, old, PROJECT } from "./fixture.js";

const indented = (json) => `${JSON.stringify(JSON.parse(json), null, 2)}\n`;

describe("migrate", () => {
  it("accounts for every record, and keeps rejected lines byte for byte", () => {
    const bad = Buffer.concat([Buffer.from(' {"torn": \r\n'), Buffer.from([0x22, 0xff, 0x22, 0x0a])]);
    const input = Buffer.concat([Buffer.from(lines(old("log"), '{"type":"ping"}')), bad, Buffer.from(current("b"))]);
    const project = createProject(PROJECT);
    const { status, stdout, stderr } = project.run(["migrate", "--rejects", "bad"], { input: gzipSync(input) });
    expect(stdout).toBe(lines(current("log"), '{"type":"ping"}', current("b")));
    expect(readFileSync(project.path("bad"))).toEqual(bad);
    expect(stderr).toMatch(/<stdin>:3: invalid_json.*\n<stdin>:4: invalid_utf8/);
    expect(stderr).toContain("5 records read = 3 written + 2 rejected");
    expect(status).toBe(1);
  });

  it("keeps each file's form in a folder, in place or as a copy, and changes nothing the second time", () => {
    const store = (record) => ({
      "array.json": indented(`[${record("a")},${record("b")}]`),
      "deep/part-00000": lines(record("c"), record("d")),
      "empty.json": "[]\n",
      "one.json": indented(record("e")),
    });
    const files = Object.entries({ ...store(old), "z.jsonl.gz": gzipSync(lines(old("f"))), "README.md": "# Notes" });
    const project = createProject({
      ...PROJECT,
      ...Object.fromEntries(files.map(([name, text]) => [`store/${name}`, text])),
    });
    chmodSync(project.path("store/one.json"), 0o640);

    expect(project.run(["migrate", "store"]).stdout).toBe(lines(...[..."abcdef"].map(current)));
    expect(project.run(["migrate", "store", "--out", "copy"]).stdout).toContain("store/README.md");
    expect(project.run(["migrate", "store", "--in-place"]).status).toBe(0);
    const { ino, mode } = statSync(project.path("store/one.json"));
    expect(project.run(["migrate", "store", "--in-place"]).status).toBe(0);
    expect([statSync(project.path("store/one.json")).ino, mode & 0o777]).toEqual([ino, 0o640]);
    for (const folder of ["store", "copy"]) {
      for (const [name, text] of Object.entries(store(current))) expect(project.read(`${folder}/${name}`)).toBe(text);
      expect(gunzipSync(readFileSync(project.path(`${folder}/z.jsonl.gz`))).toString()).toBe(lines(current("f")));
    }
  });

  it("changes nothing in a dry run, and in place adds to earlier rejects", () => {
    const input = lines("first", old("a"), "second");
    const project = createProject({ ...PROJECT, "in.jsonl": input, bad: "earlier" });
    const command = ["migrate", "in.jsonl", "--in-place", "--rejects", "bad"];
    const { stdout } = project.run([...command, "--dry-run", "--format", "json"]);
    expect(JSON.parse(stdout)).toMatchObject({ status: "dry-run", read: 3, written: 1, rejected: 2 });
    expect([project.read("in.jsonl"), project.read("bad")]).toEqual([input, "earlier"]);
    project.run(command);
    expect([project.read("in.jsonl"), project.read("bad")]).toEqual([lines(current("a")), "earlier\nfirst\nsecond\n"]);
  });

  it("leaves a file whole rather than take every record out of it", () => {
    const project = createProject({ ...PROJECT, "store/1.json": old("a"), "store/2.json": old("throw") });
    expect(project.run(["migrate", "store", "--in-place", "--rejects", "bad"]).status).toBe(1);
    expect(["store/1.json", "store/2.json", "bad"].map((name) => project.read(name))).toEqual([
      lines(current("a")),
      old("throw"),
      lines(old("throw")),
    ]);
  });

  it("reads empty standard input as no records", () => {
    const result = createProject(PROJECT).run(["migrate"], { input: "" });
    expect(result).toMatchObject({ status: 0, stdout: "", stderr: "0 records read = 0 written + 0 rejected\n" });
  });

  it("reads a file once, under its own name, however many lead to it", () => {
    const { path } = createProject({ "logs/may.jsonl": "" });
    symlinkSync("may.jsonl", path("logs/latest.jsonl"));
    expect(listSources([path("logs"), path("logs/may.jsonl")]).files).toMatchObject([{ relative: "may.jsonl" }]);
  });

  it("replaces no input unasked", () => {
    const { path } = createProject({ "a/in.jsonl": "", "b/in.jsonl": "" });
    const choosing = (options) => () => chooseDestination(listSources([path("a"), path("b")]), options);
    expect(choosing({ out: `${path("b")}/../a/in.jsonl` })).toThrow("use --in-place");
    expect(choosing({ rejects: path("a/in.jsonl") })).toThrow("one of the inputs");
    expect(choosing({ out: path("x.jsonl"), rejects: path("x.jsonl") })).toThrow("the same file");
    expect(choosing({ out: path("both") })).toThrow("would get the same name");
  });

  it("shows the rate and the time left", () => {
    expect(progressLine({ bytes: 25e6, total: 100e6 }, 25)).toMatch(
      /^█{6}░{18} 25% of 100.0 MB {2}1.0 MB\/s {2}1:15 left$/,
    );
    expect(progressLine({ bytes: 25e6, total: undefined }, 5)).toBe("25.0 MB  5.0 MB/s");
  });
});
