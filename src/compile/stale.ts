import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../json/input-error.js";
import { displayName, readIfPresent, repositoryOf } from "../workspace/files/disk.js";
import { UNSEARCHED_FOLDERS } from "../workspace/files/revision.js";
import { records, tryGit } from "../workspace/git/git.js";
import { isRoot } from "../workspace/settings/project.js";
import { type CompileRequest, HEADER_START, requestIn } from "./header.js";

export interface StaleModule {
  readonly file: string;
  /** The command that writes it again, in the project's folder. */
  readonly command: string;
}

/** The compiled modules of a project that differ from what it gives now, and those that lead to no project at all. */
export async function staleModules(root: string): Promise<StaleModule[]> {
  const stale: StaleModule[] = [];
  for (const out of moduleFiles(root)) {
    const text = textOf(out);
    if (!text?.startsWith(HEADER_START)) continue;
    const request = requestIn(text, out);
    if (request !== undefined && request.root !== root && isRoot(request.root)) continue;
    if (request?.root === root && (await isFresh(request))) continue;
    const command = ["schemaferry compile", ...(request?.types ?? []), "--out", displayName(out)].join(" ");
    stale.push({ file: displayName(out), command });
  }
  return stale;
}

async function isFresh(request: CompileRequest): Promise<boolean> {
  const { compiledFiles } = await import("./compile.js");
  try {
    const files = await compiledFiles(request);
    // The types may be left out.
    return [...files].every(([path, text]) => (textOf(path) ?? text.trim()) === text.trim());
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Git may have changed the line ends, and an editor added a byte order mark. */
function textOf(path: string): string | undefined {
  return readIfPresent(path)?.toString().replaceAll("\r\n", "\n").trim();
}

/** A service may keep its module outside the project, so all of a repository is searched, but for what git ignores. */
function moduleFiles(root: string): string[] {
  const top = repositoryOf(root);
  const listing =
    top === undefined ? undefined : tryGit(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  const files =
    top !== undefined && listing?.ok ? records(listing.output).map((name) => join(top, name)) : filesBelow(root);
  return files.filter(
    (path) => path.endsWith(".mjs") && !/[\\/]node_modules[\\/]/.test(path.slice((top ?? root).length)),
  );
}

function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (UNSEARCHED_FOLDERS.has(entry.name)) return [];
    return entry.isDirectory() ? filesBelow(join(folder, entry.name)) : join(folder, entry.name);
  });
}
