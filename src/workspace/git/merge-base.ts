import { InputError } from "../../json/input-error.js";
import { type GitResult, git, tryGit } from "./git.js";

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
