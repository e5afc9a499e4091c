import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { completionScript, completions } from "../../src/cli/help.js";
import { CLI, createProject, ENVIRONMENT, runCli } from "../support/cli.js";

const PAIR = { "api/old.json": { enum: ["a", "b"] }, "api/new.json": { enum: ["a"] } };

test.each([
  [["chekc"], 'Unknown command "chekc". Did you mean check?'],
  [["--verison"], "Did you mean --version?"],
  [["explain", "enum-narowed"], "Did you mean enum-narrowed?"],
  [["diff", "absent\u001b[2J.json", "b.json"], "absent\\u001b[2J.json"],
  [["diff", "a.json", "b.json", "--report", "a.xml"], "--report takes FORMAT=FILE"],
])("refuses %j with no trace", (args, message) => {
  const { status, stdout, stderr } = runCli(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toContain("    at ");
});

test("--help lists the commands, and --version is the package's", () => {
  expect(runCli(["--help"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/diff .*\n[\s\S]*Examples:/) });
  expect(runCli(["--version"]).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test.each([
  "process.stdout.write = () => { throw new TypeError('boom'); };",
  "process.stdout.write = () => Promise.reject(new TypeError('boom'));",
])("a crash reads as no verdict: %s", (fault) => {
  const project = createProject({ "fault.cjs": fault });
  const { status, stderr } = project.run(["explain"], { env: { NODE_OPTIONS: "--require ./fault.cjs" } });
  expect(status).toBe(70);
  expect(stderr).toContain("TypeError: boom");
});

test("a closed pipe ends quietly, and keeps the verdict", () => {
  const line = `("$0" "$1" diff api/old.json api/new.json; echo $? >&2) | true`;
  const options = { cwd: createProject(PAIR).root, env: ENVIRONMENT, encoding: "utf8" } as const;
  expect(spawnSync("sh", ["-c", line, process.execPath, CLI], options).stderr).toBe("1\n");
});

test("NO_COLOR wins over FORCE_COLOR", () => {
  expect(runCli(["explain"], { env: { FORCE_COLOR: "1" } }).stdout).toContain("\u001b[1m");
  expect(runCli(["explain"], { env: { FORCE_COLOR: "1", NO_COLOR: "1" } }).stdout).not.toContain("\u001b");
});

test("one run writes several formats, and names files from the repository's root", () => {
  const project = createProject(PAIR);
  project.git("init", "--quiet");
  const args = [
    "diff",
    "old.json",
    "new.json",
    "--format",
    "github",
    "--report",
    "sarif=out.sarif",
    "--report=text=out.txt",
  ];
  const { status, stdout } = project.run(args, { cwd: project.path("api"), env: { FORCE_COLOR: "1" } });
  expect(status).toBe(1);
  expect(stdout).toContain("::error file=api/new.json,line=2,col=3,");
  expect(project.read("api/out.sarif")).toContain('"uri": "api/new.json"');
  expect(project.read("api/out.txt")).toMatch(/^Failed: 1 breaking change/);
});

test("a job's summary is added to, any other report replaced, and a failed write is an error", () => {
  const project = createProject({ ...PAIR, "summary.md": "Earlier", "own.md": "Earlier" });
  const diff = (...files) =>
    project.run(["diff", "api/old.json", "api/new.json", ...files.map((file) => `--report=markdown=${file}`)], {
      env: { GITHUB_STEP_SUMMARY: project.path("summary.md") },
    });
  expect(diff("summary.md", "own.md", "api")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Cannot write"),
  });
  expect(project.read("summary.md")).toBe(`Earlier\n${project.read("own.md")}`);
});

test("the shell completes commands, options and choices", async () => {
  const { default: check } = await import("../../src/cli/commands/check.js");
  const complete = (...words) => completions([["check", check]], ["schemaferry", ...words]);
  expect(await complete("ch")).toContain("check");
  expect(await complete("check", "--ag")).toContain("--against");
  expect(await completionScript()).toContain("schemaferry --get-yargs-completions");
  const { stdout } = runCli(["--get-yargs-completions", "schemaferry", "check", "--mode", ""]);
  expect(stdout).toBe("backward\nforward\nfull\n");
});
