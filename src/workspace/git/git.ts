import { spawnSync } from "node:child_process";
import { InputError } from "../../json/input-error.js";

export interface GitResult {
  ok: boolean;
  output: Buffer;
  message: string;
}

/** Git sets these for a hook. They would tie a command in another folder, such as a submodule, to the hook's own. */
const REPOSITORY_VARIABLE = /^GIT_(?:DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX)$/;

/** No shell is involved, and paths are never patterns, so arguments stay text. */
export function tryGit(folder: string, args: readonly string[], input = ""): GitResult {
  const { status, stdout, stderr, error } = spawnSync("git", ["--literal-pathspecs", "--no-optional-locks", ...args], {
    cwd: folder,
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name))),
    input,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error && status === null) throw new InputError(`--against needs git, which could not be run: ${error.message}`);
  return { ok: status === 0, output: stdout, message: stderr.toString().trim() };
}

export function git(folder: string, args: readonly string[], input?: string): Buffer {
  const { ok, output, message } = tryGit(folder, args, input);
  if (!ok) throw new InputError(`git ${args[0]} failed: ${message}`);
  return output;
}

/** The records of a command that was given `-z`. */
export function records(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}

/** The contents of many blobs, from one process. */
export function readBlobs(folder: string, ids: readonly string[]): Buffer[] {
  if (ids.length === 0) return [];
  const output = git(folder, ["cat-file", "--batch", "--buffer"], `${ids.join("\n")}\n`);
  let offset = 0;
  return ids.map((id) => {
    const start = output.indexOf("\n", offset) + 1;
    const [, type, size] = output.toString("latin1", offset, start - 1).split(" ");
    if (type !== "blob") throw new InputError(`git lacks the object ${id}. Fetch the repository in full.`);
    offset = start + Number(size) + 1;
    return output.subarray(start, offset - 1);
  });
}
