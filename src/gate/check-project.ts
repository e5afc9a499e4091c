import { join } from "node:path";
import { InputError } from "../json/input-error.js";
import { isWithin } from "../workspace/files/disk.js";
import { readTypeFolders } from "../workspace/layout.js";
import { readLock } from "../workspace/lock/file.js";
import { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { namesModules, type Target } from "../workspace/schemas/selection.js";
import { LOCK_FILE, type Project, SETTINGS_FILE } from "../workspace/settings/project.js";
import { memberAt } from "../workspace/version-name.js";
import { openBase, type Revisions } from "./base.js";
import type { Findings } from "./conclude.js";
import { asEdits } from "./edits.js";
import { familyOf } from "./families/family.js";
import { deletedReleases, unlockedReleases } from "./families/frozen.js";
import { understatedVersions } from "./families/numbering.js";
import { unansweredQuestions } from "./families/unanswered.js";
import type { VersionedType } from "./families/versioned-type.js";
import { type Fixture, readFixtures } from "./fixtures/read.js";
import { takenNumbers } from "./history/collisions.js";
import { sinceBase } from "./history/since-base.js";
import { checkRuleNames, withLevels } from "./levels.js";
import { judgePair } from "./pair.js";
import type { Part } from "./projects.js";
import type { Problem } from "./report.js";
import { coverageOf, reachesTypes, sparseTypes, submoduleProblems, typesIn } from "./scope.js";
import { staleWaivers } from "./stale.js";
import { survey, type Unread } from "./survey.js";
import { notCompared, notRead } from "./unread.js";
import { readUnpaired, versionPairs } from "./versions.js";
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
  const base = revisions && openBase(project, revisions, searched);
  const submodules = revisions ? submoduleProblems(targets, project, revisions, waivers) : [];
  const found = survey(
    submodules.length > 0 ? targets.map((it) => ({ ...it, mayBeAbsent: true })) : targets,
    files,
    base,
  );
  const sparse = reachesTypes(targets, root) ? sparseTypes(project, lock, revisions) : undefined;
  let types: VersionedType[];
  try {
    types = reachesTypes(targets, root) && !sparse ? await typesIn(targets, files, lock) : [];
  } catch (error) {
    // A migration imports its versions, so it cannot be loaded once a release is deleted, nor with an open question.
    const problems =
      error instanceof InputError
        ? [...unansweredQuestions(error), ...readTypeFolders(project, lock).flatMap(deletedReleases)]
        : [];
    if (problems.length === 0) throw error;
    const counts = { schemas: found.schemas.length };
    return { counts, pairs: [], problems, unread: [], hasFiles: true, hasVersions: true, unusedWaivers: () => [] };
  }

  const history = base && (await sinceBase(found, types, coverage, { files, base, waivers }));
  const due = history?.due ?? new Set(found.schemas.filter(({ fragment }) => !fragment).map(({ path }) => path));
  const fixtures = types.length > 0 ? fixturesOf(types, root, isWhole) : [];
  const lockAtBase = base ? readLock(root, base.commit) : lock;
  const families = types.map((versioned) => familyOf(versioned, fixtures, lockAtBase.releases));
  const versions = versionPairs(due, families, files);
  if (base === undefined) readUnpaired(found.schemas, versions, types, files);
  const unread = base
    ? []
    : found.unread.map((it) => (memberAt(it.path) ? notCompared(it, files, waivers) : notRead(it)));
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
      ? await (await import("./families/audit.js")).auditTypes(project, types, fixtures, waivers)
      : undefined;
  const pairs = asEdits(stored?.pairs ?? judged, waivers);
  const problems = [
    ...found.problems,
    ...(models?.problems ?? []),
    ...submodules,
    ...unread,
    ...(sparse ? [sparse] : []),
    ...(history?.problems ?? []),
    ...(history ? takenNumbers(history.lineage.added, types, files, base) : []),
    ...unlockedReleases(root, lockAtBase, lock),
    ...understatedVersions(pairs, waivers),
    ...(stored?.problems ?? []),
    ...(audit?.problems ?? []),
  ];

  const unusedWaivers = (): Problem[] => {
    // A released type that the paths leave out may need any waiver.
    const isComplete = lock.releases.every(({ released }) => types.some(({ type }) => type === released));
    const passedOver = found.schemas.flatMap(({ path, fragment }) => (fragment || due.has(path) ? [] : path));
    const expired = waivers.expired();
    const stale = isComplete || (isWhole && !sparse) ? staleWaivers(waivers, passedOver, families, files) : [];
    return withLevels([...expired, ...stale], project);
  };
  const seen = [...found.schemas.map(({ path }) => path), ...found.gone, ...(models?.paths ?? [])];
  const { unchanged, added } = history ?? {};
  const skipped =
    revisions &&
    uncompared(
      revisions,
      new Set([
        ...seen,
        ...found.parts,
        ...[...(history?.lineage.origins ?? [])].flatMap(([path, origin]) => (path === origin ? [] : [path, origin])),
      ]),
      targets,
      project,
      types,
    );
  const hasVersions = versions.length + types.length > 0 || unread.some(({ fingerprint }) => fingerprint);
  return {
    counts: {
      schemas: found.schemas.length + (models?.paths.length ?? 0),
      unchanged,
      added,
      skipped,
      ...audit?.counts,
      stored: stored?.artifacts,
    },
    pairs,
    // A change cannot lower the level of the finding that says so.
    problems: [...withLevels(problems, project), ...(history ? withLevels(history.loosened, base.files.project) : [])],
    hasFiles:
      seen.length + types.length + (history?.loosened.length ?? 0) > 0 ||
      problems.some(({ fingerprint }) => fingerprint),
    unread: found.unread,
    steps: audit?.steps,
    hasVersions,
    unusedWaivers,
  };
}

/** How many changed files under the targets were neither compared nor run. */
function uncompared(
  { commit, checkout, changed }: Revisions,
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
  const isPassedOver = (path: string): boolean =>
    !seen.has(path) && targets.some(({ matches }) => matches(path)) && !elsewhere.some((it) => isWithin(it, path));
  // To tell what changed, git may have to read every file.
  return [...commit.paths, ...checkout.paths].some(isPassedOver) ? changed().filter(isPassedOver).length : 0;
}

/** When the whole project is checked, fixtures of an unknown type are kept, so that they are reported. */
function fixturesOf(types: readonly VersionedType[], root: string, isWhole: boolean): Fixture[] {
  return readFixtures(root).filter(({ type, version }) => {
    const versioned = types.find((each) => each.type === type);
    return versioned ? !versioned.retired.has(version) : isWhole;
  });
}
