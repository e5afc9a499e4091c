import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { ancestorsOf, isFolder } from "../files/disk.js";
import { parseFile } from "../files/parse.js";
import { type Revision, workingTree } from "../files/revision.js";
import { matcherFor } from "./globs.js";
import { readSettings } from "./read.js";
import type { Policy, Settings } from "./settings.js";

export const SETTINGS_FILE = "schemaferry.json";
export const LOCK_FILE = "schemaferry.lock";

/** Plain data, so that it can be sent to a worker thread. */
export interface Project {
  /** The absolute path of the folder that holds `schemas/`, `migrations/`, the settings and the lock file. */
  root: string;
  settings: Settings;
  /** From the command line. They win over the settings. */
  options: Policy;
  /** In a run over several projects: the one that it lies in, and the roots of those that lie in it. */
  outer?: Project | undefined;
  inner?: string[] | undefined;
}

/** The project that the first of `folders` to lie in one belongs to. Failing that, the current folder is its root. */
export function openProject(options: Policy = {}, folders: readonly string[] = []): Project {
  const root = [...folders, process.cwd()].map(rootAbove).find((found) => found !== undefined);
  return projectAt(root ?? process.cwd(), options);
}

export function projectAt(root: string, options: Policy, revision: Revision = workingTree): Project {
  const file = join(root, SETTINGS_FILE);
  const bytes = revision.read(file);
  return { root, settings: bytes ? readSettings(parseFile(file, bytes)) : {}, options };
}

/** The search ends at the top of a git repository: what lies above it is somebody else's. */
export function rootAbove(start: string): string | undefined {
  for (const folder of ancestorsOf(start)) {
    if (isRoot(folder)) return folder;
    if (existsSync(join(folder, ".git"))) break;
  }
  return undefined;
}

export function isRoot(folder: string): boolean {
  const has = (name: string): boolean => existsSync(join(folder, name));
  return has(SETTINGS_FILE) || has(LOCK_FILE) || (isFolder(join(folder, "schemas")) && has("migrations"));
}

/** The roots of projects, to judge by the paths of all files. */
export function rootsAmong(paths: readonly string[]): string[] {
  const holders = (pattern: RegExp): Set<string> =>
    new Set(paths.flatMap((path) => (pattern.test(path) ? path.replace(pattern, "") : [])));
  const withSchemas = holders(/[\\/]schemas[\\/].*/s);
  const withBoth = [...holders(/[\\/]migrations[\\/].*/s)].filter((folder) => withSchemas.has(folder));
  const roots = new Set([...holders(/[\\/]schemaferry\.(?:json|lock)$/), ...withBoth]);
  return [...roots].filter((root) => !root.split(sep).includes("node_modules")).sort();
}

/** Gives the policy for a file by its absolute path. */
export function policiesOf({ root, settings, options, outer }: Project): (path: string) => Policy {
  const overrides = (settings.overrides ?? []).map((policy) => ({ policy, applies: matcherFor(policy.files, root) }));
  const outerPolicyOf = outer && policiesOf(outer);
  return (path) => {
    // How a file is read is its own project's business. How strictly it is gated may come from the one around it.
    const { dialect: _, formats: __, ...inherited } = outerPolicyOf?.(path) ?? {};
    const applying = overrides.filter(({ applies }) => applies(path)).map(({ policy }) => policy);
    const layers: Policy[] = [inherited, settings, ...applying, options];
    const last = <Key extends keyof Policy>(key: Key): Policy[Key] =>
      layers.findLast((layer) => layer[key] !== undefined)?.[key];
    return {
      mode: last("mode"),
      dialect: last("dialect"),
      formats: last("formats"),
      writers: last("writers"),
      budget: last("budget"),
      rules: last("rules") && Object.assign({}, ...layers.map(({ rules }) => rules)),
      failOn: last("failOn"),
    };
  };
}
