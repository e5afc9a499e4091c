import { basename, dirname, join, resolve } from "node:path";
import { digestOfModel } from "../compat/models/digest.js";
import type { Side } from "../compat/options.js";
import { InputError } from "../json/input-error.js";
import { parseJson } from "../json/parse.js";
import { childAt } from "../json/pointer.js";
import { SchemaError } from "../schema/error.js";
import { displayName, isWithin } from "../workspace/files/disk.js";
import { type Revision, UNSEARCHED_FOLDERS } from "../workspace/files/revision.js";
import { fileScope } from "../workspace/lock/scope.js";
import { ModelModule } from "../workspace/migrations/models.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { exclusionsOf, type Target } from "../workspace/schemas/selection.js";
import { LOCK_FILE } from "../workspace/settings/project.js";
import { readFunction } from "../workspace/source/model-export.js";
import { type Base, plainText } from "./base.js";
import { type JudgedPair, judgePair } from "./pair.js";
import { problem } from "./problems.js";
import type { Problem } from "./report.js";
import type { Waivers } from "./waivers.js";

export interface CheckedModels {
  pairs: JudgedPair[];
  problems: Problem[];
  /** The modules that hold models in either revision. */
  paths: string[];
}

/** One exported model. */
interface Export {
  module: ModelModule;
  path: string;
  name: string;
}

/** Holds each model that the named modules export against its state at the merge base. */
export async function checkModels(
  targets: readonly Target[],
  files: SchemaFiles,
  base: Base | undefined,
  waivers: Waivers,
): Promise<CheckedModels> {
  const { root } = files.project;
  const isExcluded = exclusionsOf(files.project);
  const now = await exportsUnder(targets, files.revision, isExcluded);
  const then = base ? await exportsUnder(targets, base.commit, isExcluded) : [];
  const all = [...now, ...then];
  for (const { text, matches, fragment } of targets) {
    if (all.some(({ path, name }) => matches(path) && (fragment ?? name) === name)) continue;
    throw new InputError(`Found no exported model in ${text}.`);
  }

  const checked: CheckedModels = { pairs: [], problems: [], paths: [...new Set(all.map(({ path }) => path))] };
  const note = (found: Problem, { path, name }: Export, ...subject: string[]): unknown =>
    checked.problems.push(waivers.apply(found, fileScope(root, path, name), ...subject));
  const sideOf = ({ module, path, name }: Export, revision: SchemaFiles): Side =>
    module.side(name, revision.policyOf(path));
  const digestOf = ({ module, name }: Export): string => digestOfModel(module.models.get(name), readFunction);

  for (const old of then) {
    // A model may have moved to another of the modules.
    const namesakes = now.filter(({ name }) => name === old.name);
    const isNew = ({ path, name }: Export): boolean => !then.some((each) => each.path === path && each.name === name);
    const next = namesakes.find(({ path }) => path === old.path) ?? namesakes.find(isNew);
    const file = displayName((next ?? old).path);
    if (next === undefined) {
      const message = `The model ${old.name} is gone, so nothing reads what was written under it. It is there in ${base?.ref}.`;
      const fix = "Restore it, or accept this finding if nothing uses it.";
      note(problem("schema-deleted", "error", file, message, fix), old);
      continue;
    }
    try {
      const sides = { old: sideOf(old, (base as Base).files), next: sideOf(next, files) };
      const scope = fileScope(root, old.path, old.name);
      const name = `${file}#${next.name}`;
      const pair = { ...sides, name, scope, policy: files.policyOf(next.path), about: { file } };
      checked.pairs.push(judgePair(pair, waivers));
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      const isSame = digestOf(old) === digestOf(next);
      const message = `${isSame ? "Passed over, since it is unchanged" : "Nothing is known about this change"}: ${error.message}`;
      const fix = `Name the other models one by one, as ${file}#NAME, or mend this one.`;
      if (isSame) checked.problems.push(problem("schema-unreadable", "warning", file, message, fix));
      else note(problem("schema-unreadable", "unknown", file, message, fix), old, digestOf(next));
    }
  }

  for (const [module, path] of new Map(then.map((each) => [each.module, each.path]))) {
    for (const [what, state] of borrowedBy(module, files, base as Base)) {
      const message = `The old models were loaded with today's ${what}, so what that changed in them is not known.`;
      const found = problem(
        "file-not-compared",
        "unknown",
        path,
        message,
        "Review the change, and accept this finding.",
      );
      checked.problems.push(waivers.apply(found, fileScope(root, path), what, state));
    }
  }
  return checked;
}

async function exportsUnder(
  targets: readonly Target[],
  revision: Revision,
  isExcluded: (path: string) => boolean,
): Promise<Export[]> {
  const found: Export[] = [];
  const paths = targets.flatMap(({ base, matches }) =>
    revision.has(base) ? base : scriptsIn(base, revision).filter(matches),
  );
  for (const path of new Set(paths.filter((each) => !isExcluded(each)))) {
    const module = await ModelModule.load(path, revision);
    const isAsked = (name: string): boolean =>
      targets.some(({ matches, fragment = name }) => matches(path) && fragment === name);
    for (const name of module.models.keys()) if (isAsked(name)) found.push({ module, path, name });
  }
  return found;
}

/** The files that a glob may match. Tests and declarations are never run. */
function scriptsIn(folder: string, revision: Revision): string[] {
  return revision.entries(folder).flatMap((name) => {
    const path = join(folder, name);
    if (UNSEARCHED_FOLDERS.has(name) || /\.(?:d|test|spec)\.\w+$/.test(name)) return [];
    return revision.has(path) ? path : scriptsIn(path, revision);
  });
}

const MANIFEST = /^(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$/;
/** A `require` or an `import()` that the bundler could not follow. */
const LOADS_LATE = /\b(?:__require|import)\((?!\)|"[^"]*"[,)])|\bcreateRequire\b/;
/** Both revisions run in one process, so they share what they keep there. */
const SETS_GLOBAL = /\bglobal(?:This)?(?:\.[\w$]+|\[[^\]]+\]) (?:\?\?|\|\|)?= /;
const READS_DISK = /"(?:node:)?fs(?:\/promises)?"/;
const SCHEMA_LIBRARY = /^(?:zod\d?|arktype|valibot|typebox|schemaferry|@(?:valibot|sinclair|ark)\/.*)$/;

/** What the module of the merge base could only take from the disk, and may have changed: each with its present state. */
function borrowedBy(
  { compiled: { code, file } }: ModelModule,
  files: SchemaFiles,
  base: Base,
): [what: string, state: string][] {
  const textOf = (revision: SchemaFiles, path: string): string => plainText(revision.content(path) ?? Buffer.of());
  const captures = (pattern: RegExp): string[] => [
    ...new Set([...code.matchAll(pattern)].map(([, name]) => name as string)),
  ];
  const borrowed: [string, string][] = [];
  // esbuild heads each file's code with its path.
  const bundled = captures(/^\/\/ (.+\.\w+)$/gm).map((name) => resolve(name));
  for (const path of bundled) {
    if (base.commit.has(path) || !files.revision.has(path) || /[\\/]node_modules[\\/]/.test(path)) continue;
    borrowed.push([`${displayName(path)}, which git does not hold`, textOf(files, path)]);
  }
  const manifests = base.changed((path) => MANIFEST.test(basename(path)));
  for (const name of captures(/node_modules\/((?:@[^/"]+\/)?[^/".][^/"]*)\/(?![^"]*node_modules)/g)) {
    // A lock file gives a package's version on the line of its name, or on the next.
    const entries = (revision: SchemaFiles): string =>
      manifests
        .flatMap((path) =>
          textOf(revision, path)
            .split("\n")
            .flatMap((line, index, lines) => (line.includes(name) ? [line, lines[index + 1]] : [])),
        )
        .flatMap((line = "", index) => (index % 2 === 0 || /^\s*"?version/.test(line) ? line.replace(/,$/, "") : []))
        .join("\n");
    if (!SCHEMA_LIBRARY.test(name) && entries(files) !== entries(base.files))
      borrowed.push([`package ${name}`, entries(files)]);
  }
  // esbuild finds a package's files by today's package.json.
  for (const path of manifests.filter((each) => basename(each) === "package.json")) {
    const folder = dirname(path);
    if (!bundled.some((each) => each !== file && isWithin(folder, each)) || !base.commit.has(path)) continue;
    const fields = isWithin(folder, file) ? ["imports"] : ["imports", "exports", "main", "module"];
    const next = routesIn(textOf(files, path), fields);
    const isRerouted = routesIn(textOf(base.files, path), fields).some((route) => !next.includes(route));
    if (isRerouted) borrowed.push([`${displayName(path)}, which leads imports elsewhere`, next.join("\n")]);
  }
  const changed = base.changed((path) => !path.endsWith(LOCK_FILE));
  const borrows = (what: string, sign: RegExp, isLent: (path: string) => boolean): void => {
    const texts = sign.test(code) ? changed.filter(isLent).map((path) => textOf(files, path)) : [];
    if (texts.length > 0) borrowed.push([what, texts.join("\0")]);
  };
  borrows("files, which it loads as it runs", LOADS_LATE, (path) => !bundled.includes(path));
  borrows("values on globalThis", SETS_GLOBAL, (path) => bundled.includes(path));
  borrows("files, which it reads from the disk", READS_DISK, (path) => !/\.[cm]?[jt]sx?$/.test(path));
  return borrowed;
}

/** Each entry of these fields of a package.json. One that is only added leads no old import elsewhere. */
function routesIn(text: string, fields: readonly string[]): string[] {
  const parsed = parseJson(text);
  return fields.flatMap((field) => {
    const held = childAt(parsed.ok ? parsed.value : undefined, field) ?? [];
    return Object.entries(typeof held === "object" ? held : [held]).map((entry) => JSON.stringify([field, entry]));
  });
}
