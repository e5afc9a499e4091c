import { existsSync } from "node:fs";
import { join } from "node:path";
import { ancestorsOf, isFolder, readIfPresent } from "../files/disk.js";
import { parseFile } from "../files/parse.js";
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
}

/** The project that the first of `folders` to lie in one belongs to. Failing that, the current folder is its root. */
export function openProject(options: Policy = {}, folders: readonly string[] = []): Project {
  const root = [...folders, process.cwd()].map(rootAbove).find((found) => found !== undefined);
  return projectAt(root ?? process.cwd(), options);
}

export function projectAt(root: string, options: Policy): Project {
  const file = join(root, SETTINGS_FILE);
  const bytes = readIfPresent(file);
  return { root, settings: bytes ? readSettings(parseFile(file, bytes)) : {}, options };
}

/** The search ends at the top of a git repository: what lies above it is somebody else's. */
function rootAbove(start: string): string | undefined {
  for (const folder of ancestorsOf(start)) {
    const has = (name: string): boolean => existsSync(join(folder, name));
    if (has(SETTINGS_FILE) || has(LOCK_FILE) || (isFolder(join(folder, "schemas")) && has("migrations"))) return folder;
    if (has(".git")) break;
  }
  return undefined;
}

/** Gives the policy for a file by its absolute path. */
export function policiesOf({ root, settings, options }: Project): (path: string) => Policy {
  const overrides = (settings.overrides ?? []).map((policy) => ({ policy, applies: matcherFor(policy.files, root) }));
  return (path) => {
    const layers = [settings, ...overrides.filter(({ applies }) => applies(path)).map(({ policy }) => policy), options];
    const last = <Key extends keyof Policy>(key: Key): Policy[Key] =>
      layers.findLast((layer) => layer[key] !== undefined)?.[key];
    return {
      mode: last("mode"),
      dialect: last("dialect"),
      formats: last("formats"),
      writers: last("writers"),
      budget: last("budget"),
    };
  };
}
