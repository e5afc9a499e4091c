import { resolve } from "node:path";
import { InputError } from "../../json/input-error.js";
import { displayName } from "../files/disk.js";
import { tryGit } from "./git.js";

const DEEPEN =
  'This clone is shallow. Run "git fetch --unshallow", or check out with "fetch-depth: 0" on GitHub or ' +
  '"GIT_DEPTH: 0" on GitLab.';

/** The top of the repository that holds `folder`, and the commit at which HEAD parted from `ref`. */
export function findMergeBase(folder: string, ref: string): { top: string; commit: string } {
  if (ref.trim() === "") throw new InputError("--against is empty. Give it a branch, a tag or a commit.");
  const repository = tryGit(folder, ["rev-parse", "--is-shallow-repository", "--show-cdup"]);
  if (!repository.ok) {
    throw new InputError(`--against needs a git repository at ${displayName(folder)}. Git says: ${repository.message}`);
  }
  const [shallow, up = ""] = repository.output.toString().split("\n");
  const base = tryGit(folder, ["merge-base", "--end-of-options", ref, "HEAD"]);
  if (base.ok) return { top: resolve(folder, up), commit: base.output.toString().trim() };
  throw new InputError(whyNoBase(folder, ref, shallow === "true"));
}

function whyNoBase(folder: string, ref: string, isShallow: boolean): string {
  const exists = (name: string): boolean =>
    tryGit(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`]).ok;
  if (!exists("HEAD")) return "This repository has no commit yet, so there is nothing to compare with.";
  if (exists(ref)) {
    return `"${ref}" and HEAD have no commit in common here. ${isShallow ? DEEPEN : "Name a revision of this history."}`;
  }
  const unknown = `Git does not know the revision "${ref}".`;
  if (exists(`origin/${ref}`)) return `${unknown} Did you mean --against origin/${ref}?`;
  const fetch = 'If it is a branch, fetch it: "git fetch origin BRANCH:refs/remotes/origin/BRANCH".';
  return [unknown, ...(isShallow ? [DEEPEN] : []), fetch].join(" ");
}
