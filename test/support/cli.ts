import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

/** The same wherever the tests run: no colour, no CI, and nobody's git settings. */
export const ENVIRONMENT = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

interface RunOptions {
  cwd?: string;
  input?: string | Uint8Array;
  env?: Record<string, string>;
}

/** Runs the built command. */
export function runCli(args: string[], { cwd = ROOT, input, env }: RunOptions = {}) {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    input,
    env: { ...ENVIRONMENT, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

/**
 * A temporary folder that is removed when the current test ends, in which `import "schemaferry"` resolves.
 * Strings and bytes are written as they are, anything else as indented JSON.
 */
export function createProject(files: Record<string, unknown> = {}) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "schemaferry-")));
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }));
  const root = join(parent, "project");
  mkdirSync(root);
  mkdirSync(join(parent, "node_modules"));
  symlinkSync(ROOT, join(parent, "node_modules/schemaferry"));

  const git = (...args: string[]) => {
    const { status, stdout, stderr } = spawnSync("git", args, { cwd: root, env: ENVIRONMENT, encoding: "utf8" });
    if (status !== 0) throw new Error(`git ${args.join(" ")}: ${stderr}`);
    return stdout;
  };
  const project = {
    root,
    git,
    path: (name: string) => join(root, name),
    read: (name: string) => readFileSync(join(root, name), "utf8"),
    remove: (name: string) => rmSync(join(root, name), { recursive: true }),
    write(entries: Record<string, unknown>) {
      for (const [name, content] of Object.entries(entries)) {
        const isRaw = typeof content === "string" || content instanceof Uint8Array;
        mkdirSync(dirname(join(root, name)), { recursive: true });
        writeFileSync(join(root, name), isRaw ? content : `${JSON.stringify(content, null, 2)}\n`);
      }
    },
    /** Commits every file, starting a repository on branch `main` where there is none. */
    commit(message = "Change") {
      git("init", "--quiet", "--initial-branch=main");
      git("add", "--all");
      git("commit", "--quiet", "--allow-empty", "--message", message);
    },
    run: (args: string[], options?: RunOptions) => runCli(args, { cwd: root, ...options }),
  };
  project.write(files);
  return project;
}
