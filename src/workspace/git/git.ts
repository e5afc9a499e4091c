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

const DEEPEN =
  'This clone is shallow. Run "git fetch --unshallow", or check out with "fetch-depth: 0" on GitHub or ' +
  '"GIT_DEPTH: 0" on GitLab.';

/** The commit at which HEAD parted from `ref`. */
export function findMergeBase(folder: string, ref: string): string {
  if (ref.trim() === "") throw new InputError("--against is empty. Give it a branch, a tag or a commit.");
  const base = tryGit(folder, ["merge-base", "--end-of-options", ref, "HEAD"]);
  if (base.ok) return base.output.toString().trim();
  const isShallow = git(folder, ["rev-parse", "--is-shallow-repository"]).toString().trim() === "true";
  throw new InputError(whyNoBase(folder, ref, isShallow));
}

export function resolveCommit(folder: string, ref: string): string {
  const found = findCommit(folder, ref);
  if (!found.ok) throw new InputError(`Git does not know the revision "${ref}".`);
  return found.output.toString().trim();
}

const findCommit = (folder: string, ref: string): GitResult =>
  tryGit(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);

function whyNoBase(folder: string, ref: string, isShallow: boolean): string {
  const exists = (name: string): boolean => findCommit(folder, name).ok;
  if (!exists("HEAD")) return "This repository has no commit yet, so there is nothing to compare with.";
  if (exists(ref)) {
    return `"${ref}" and HEAD have no commit in common here. ${isShallow ? DEEPEN : "Name a revision of this history."}`;
  }
  const unknown = `Git does not know the revision "${ref}".`;
  if (exists(`origin/${ref}`)) return `${unknown} Did you mean --against origin/${ref}?`;
  const fetch = 'If it is a branch, fetch it: "git fetch origin BRANCH:refs/remotes/origin/BRANCH".';
  return [unknown, ...(isShallow ? [DEEPEN] : []), fetch].join(" ");
}
