import { dirname, join } from "node:path";
import { isWithin } from "../workspace/files/disk.js";
import { orNothing } from "../workspace/files/file-error.js";
import { readLock } from "../workspace/lock/file.js";
import { partOf } from "../workspace/schemas/argument.js";
import { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { mayBeAbsent, namesModules, type Target } from "../workspace/schemas/selection.js";
import { LOCK_FILE, type Project, SETTINGS_FILE } from "../workspace/settings/project.js";
import { memberAt } from "../workspace/version-name.js";
import { openBase, type Revisions } from "./base.js";
import type { Findings } from "./conclude.js";
import { asEdits } from "./edits.js";
import { type Family, familyOf } from "./families/family.js";
import { unlockedReleases } from "./families/frozen.js";
import { understatedVersions } from "./families/numbering.js";
import { versionPairs } from "./families/siblings.js";
import type { VersionedType } from "./families/versioned-type.js";
import { type Fixture, readFixtures } from "./fixtures/read.js";
import { sinceBase } from "./history/since-base.js";
import { checkRuleNames, withLevels } from "./levels.js";
import { type FilePair, judgePair, validateSide } from "./pair.js";
import { problem } from "./problems.js";
import type { Part } from "./projects.js";
import type { Problem } from "./report.js";
import { coverageOf, submoduleProblems, typesIn } from "./scope.js";
import { notCompared, remedyFor, type Survey, survey, type Unread } from "./survey.js";
import type { Waivers } from "./waivers.js";

export interface ProjectRequest {
  /** Whether no path was given. */
  isWhole: boolean;
  revisions: Revisions | undefined;
  data: readonly string[];
  waivers: Waivers;
}

export interface Checked extends Pick<Findings, "counts" | "pairs" | "problems" | "steps"> {
  hasFiles: boolean;
  unread: readonly Unread[];
  /** Whether there is something to gate even with no revision. */
  hasVersions: boolean;
  /** Expired and stale waivers. To be asked last, since one project's waivers may serve another. */
  unusedWaivers(): Problem[];
}

export async function checkProject(
  part: Part,
  { isWhole, revisions, data, waivers }: ProjectRequest,
): Promise<Checked> {
  const { project } = part;
  const { root } = project;
  checkRuleNames(project);
  const lock = readLock(root, revisions?.checkout);
  const coverage = coverageOf(part, isWhole, revisions);
  const modules = coverage.targets.filter(namesModules);
  const targets = coverage.targets.filter((target) => !modules.includes(target));
  const searched = targets.map(({ base }) => base);
  const files = new SchemaFiles(project, revisions?.checkout, searched);
  const base = revisions && openBase(files, revisions, searched);
  const submodules = revisions ? submoduleProblems(targets, project, revisions, waivers) : [];
  const found = survey(submodules.length > 0 ? targets.map(mayBeAbsent) : targets, files, base);
  const { types, unloadable, sparse } = await typesIn(targets, files, lock, revisions);
  const runnable = types.filter(({ type }) => !unloadable.has(type));

  const history = base && (await sinceBase(found, types, coverage, { files, base, waivers }));
  const wholeFiles = found.schemas.flatMap(({ path, fragment }) => (fragment ? [] : path));
  const due = history?.due ?? new Set(wholeFiles);
  const fixtures = types.length > 0 ? fixturesOf(runnable, root, isWhole && unloadable.size === 0) : [];
  const lockAtBase = base ? readLock(root, base.commit) : lock;
  const families = types.map((versioned) => familyOf(versioned, fixtures, lockAtBase.releases));
  const versions = versionPairs(due, families, files);
  const unread = base ? [] : readUnpaired(found, versions, types, files, waivers);
  const models =
    modules.length > 0 ? await (await import("./models.js")).checkModels(modules, files, base, waivers) : undefined;
  const judged = [
    ...(history?.pairs ?? []),
    ...(models?.pairs ?? []),
    ...versions.map((pair) => judgePair(pair, waivers)),
  ];

  const stored =
    data.length > 0 ? await (await import("./stored.js")).withStoredData(judged, data, types, waivers) : undefined;
  const audit =
    types.length > 0
      ? await (await import("./families/audit.js")).auditTypes(project, runnable, fixtures, waivers)
      : undefined;
  const pairs = asEdits(stored?.pairs ?? judged, waivers);
  const problems = [
    ...found.problems,
    ...(models?.problems ?? []),
    ...submodules,
    ...unread,
    ...(sparse ? [sparse] : []),
    ...(history?.problems ?? []),
    ...unlockedReleases(root, lockAtBase, lock),
    ...understatedVersions(pairs, waivers),
    ...(stored?.problems ?? []),
    ...(audit?.problems ?? []),
  ];
  // No setting lets a contract pass that did not run, and a change cannot lower the level of its own loosening.
  const fixed = [...[...unloadable.values()].flat(), ...(history?.loosened ?? [])];

  const unusedWaivers = (): Problem[] => {
    // A released type that the run leaves out may need any waiver.
    const isComplete =
      (isWhole && !sparse) || lock.releases.every((it) => types.some(({ type }) => type === it.released));
    const passedOver = wholeFiles.filter((path) => !due.has(path));
    const expired = waivers.expired();
    const stale = isComplete && unloadable.size === 0 ? staleWaivers(waivers, passedOver, families, files) : [];
    return withLevels([...expired, ...stale], project);
  };
  const seen = [...found.schemas.map(({ path }) => path), ...found.gone, ...(models?.paths ?? [])];
  const read = new Set([...seen, ...found.parts, ...(history?.moved ?? [])]);
  return {
    counts: {
      schemas: found.schemas.length + (models?.paths.length ?? 0),
      unchanged: history?.unchanged,
      added: history?.added,
      skipped: revisions && uncompared(revisions, read, targets, project, types),
      ...audit?.counts,
      stored: stored?.artifacts,
    },
    pairs,
    problems: [...withLevels(problems, project), ...fixed],
    hasFiles: seen.length + types.length + fixed.length > 0 || problems.some(({ fingerprint }) => fingerprint),
    unread: found.unread,
    steps: audit?.steps,
    hasVersions: versions.length + types.length + fixed.length > 0 || unread.some(({ fingerprint }) => fingerprint),
    unusedWaivers,
  };
}

/** With no revision, a schema that has no sibling is only read. The problems are the files that cannot even be that. */
function readUnpaired(
  { schemas, unread }: Survey,
  pairs: readonly FilePair[],
  types: readonly VersionedType[],
  files: SchemaFiles,
  waivers: Waivers,
): Problem[] {
  const paired = new Set(pairs.flatMap(({ old, next }) => [old.document, next.document]));
  for (const { path, fragment } of schemas) {
    if (paired.has(files.document(path))) continue;
    const versioned = types.find(({ layout }) => layout.folder === dirname(path));
    validateSide(partOf((versioned ?? files).side(path), fragment));
  }
  return unread.map((file) => {
    if (memberAt(file.path)) return notCompared(file, files, waivers);
    const message = `This file holds ${file.noun}, so it was not read.`;
    return problem("file-not-compared", "warning", file.path, message, remedyFor(file));
  });
}

/**
 * The waivers that nothing needs. A run against a revision passes over `unchanged` versions, so before it calls a
 * waiver stale it looks whether their old findings need it.
 */
function staleWaivers(
  waivers: Waivers,
  unchanged: readonly string[],
  families: readonly Family[],
  files: SchemaFiles,
): Problem[] {
  if (unchanged.length === 0 || waivers.stale().length === 0) return waivers.stale();
  const stale = orNothing(() => {
    const pairs = versionPairs(new Set(unchanged), families, files)
      .filter(({ about }) => about.versions?.declared !== "major")
      .map((pair) => judgePair(pair, waivers));
    understatedVersions(asEdits(pairs, waivers), waivers);
    return waivers.stale();
  });
  // An unchanged file that cannot be read must not fail the run, and leaves it open which waivers are needed.
  return stale ?? [];
}

/** How many changed files under the targets were neither compared nor run. */
function uncompared(
  { changed }: Revisions,
  seen: ReadonlySet<string>,
  targets: readonly Target[],
  { root, inner = [] }: Project,
  types: readonly VersionedType[],
): number {
  const names = [
    SETTINGS_FILE,
    LOCK_FILE,
    ".gitattributes",
    ...(types.length > 0 ? ["migrations", "compat-fixtures"] : []),
  ];
  const elsewhere = [...inner, ...names.map((name) => join(root, name))];
  const unseen = changed((path) => targets.some(({ matches }) => matches(path)) && !seen.has(path));
  return unseen.filter((path) => !elsewhere.some((it) => isWithin(it, path))).length;
}

/** When the whole project is checked, fixtures of an unknown type are kept, so that they are reported. */
function fixturesOf(types: readonly VersionedType[], root: string, isWhole: boolean): Fixture[] {
  return readFixtures(root).filter(({ type, version }) => {
    const versioned = types.find((each) => each.type === type);
    return versioned ? !versioned.retired.has(version) : isWhole;
  });
}
