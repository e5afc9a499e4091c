import { exec } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { transform } from "esbuild";
import { expect, test } from "vitest";
import { CLI, createProject, ENVIRONMENT, ROOT } from "../support/cli.js";
import { isAsShown, printedBy, stepsOf } from "./blocks.js";
import { PAGES } from "./pages.js";

const pages = PAGES.map((page) => [page, stepsOf(readFileSync(join(ROOT, page), "utf8"))] as const).filter(
  ([, steps]) => steps.length > 0,
);

const withoutTrailingSpace = (text: string) => text.replace(/ +$/gm, "").trim();
const withoutSpace = (text: string) => text.replace(/\s/g, "");

/** A project as a reader has it: the command is on the path, and the packages that examples import are installed. */
function createSandbox() {
  const project = createProject();
  const modules = project.path("../node_modules");
  for (const name of readdirSync(join(ROOT, "node_modules")).filter((name) => !name.startsWith("."))) {
    symlinkSync(join(ROOT, "node_modules", name), join(modules, name));
  }
  const bin = join(modules, ".bin");
  mkdirSync(bin);
  symlinkSync(CLI, join(bin, "schemaferry"));
  // The real npx takes longer than the examples do, and would fetch a package that is not installed.
  writeFileSync(join(bin, "npx"), '#!/bin/sh\nexec "$@"\n', { mode: 0o755 });
  writeFileSync(project.path("../package.json"), '{ "type": "module" }');

  const PATH = [bin, join(ROOT, "node_modules/.bin"), ENVIRONMENT.PATH].join(delimiter);
  const options = { cwd: project.root, env: { ...ENVIRONMENT, PATH, REPO: ROOT } };
  const shell = (line: string) =>
    new Promise<{ status: unknown; output: string }>((resolve) => {
      const done = (error, output) => resolve({ status: error ? error.code : 0, output });
      exec(`exec 2>&1\n${line}`, options, done).stdin.end();
    });
  return { write: project.write, shell };
}

test.each(pages)("the examples in %s do what it says", async (_, steps) => {
  const { write, shell } = createSandbox();
  const check = async (line: string, expected: { status: number; output: string }, tidy) => {
    const { status, output } = await shell(line);
    expect(status, `${line}\n${output}`).toBe(expected.status);
    if (!isAsShown(output, expected.output, tidy)) expect(output.trim(), line).toBe(expected.output.trim());
  };

  for (const step of steps) {
    if (step.kind === "file") write({ [step.path]: step.text });
    else if (step.kind === "command") await check(step.line, step, withoutTrailingSpace);
    else {
      // A script that imports TypeScript files of the page's own needs a loader, which is slow to start.
      const runner = /from "\.[^"]*(?<!\.json|\.mjs)"/.test(step.text) ? "tsx" : "node";
      write({ "example.mjs": (await transform(step.text, { loader: "ts" })).code });
      await check(`${runner} example.mjs`, { status: 0, output: printedBy(step.text) }, withoutSpace);
    }
  }
});
