import { InputError } from "../json/input-error.js";
import { readRegistry } from "../workspace/layout.js";
import { readLock } from "../workspace/lock/file.js";
import { SchemaFiles } from "../workspace/schemas/schema-files.js";
import type { Project } from "../workspace/settings/project.js";
import { openBase } from "./base.js";
import { conclude } from "./conclude.js";
import { familyOf } from "./families/family.js";
import { deletedReleases, unlockedReleases } from "./families/frozen.js";
import { understatedVersions } from "./families/numbering.js";
import type { Subject } from "./families/subjects.js";
import { type Fixture, readFixtures } from "./fixtures/read.js";
import { sinceBase } from "./history/since-base.js";
import { judgePair } from "./pair.js";
import type { Report } from "./report.js";
import { skippedRegistries, subjectsIn, targetsOf } from "./scope.js";
import { staleWaivers } from "./stale.js";
import { survey } from "./survey.js";
import { readUnpaired, versionPairs } from "./versions.js";
import { Waivers } from "./waivers.js";

export interface CheckRequest {
  paths?: readonly string[] | undefined;
  against?: string | undefined;
  /** Files and folders of stored artifacts. */
  data?: readonly string[] | undefined;
}

export async function check(project: Project, { paths = [], against, data = [] }: CheckRequest): Promise<Report> {
  const { root } = project;
  const lock = readLock(root);
  const waivers = new Waivers(lock.waivers, root);
  const targets = targetsOf(project, paths, lock, against !== undefined);
  const searched = targets.map(({ base }) => base);
  const files = new SchemaFiles(project, undefined, searched);
  const base = against === undefined ? undefined : openBase(project, against, targets);
  const found = survey(targets, files, base);
  let subjects: Subject[];
  try {
    subjects = await subjectsIn(targets, files, lock);
  } catch (error) {
    // A migration imports its versions, so it cannot be loaded once a release is deleted. That is the finding.
    const problems = error instanceof InputError ? readRegistry(project, lock).flatMap(deletedReleases) : [];
    if (problems.length === 0) throw error;
    return conclude(project, { command: "check", counts: { schemas: found.schemas.length }, pairs: [], problems });
  }
  if (found.schemas.length + found.gone.length + subjects.length === 0) {
    const places = targets.map(({ text }) => (text === "." ? "this project" : text)).join(", ");
    throw new InputError(`No schema was found in ${places}. Name their files or folders, or run "schemaferry init".`);
  }

  const history = base && sinceBase(found, subjects, { files, base, waivers });
  const due = history?.due ?? new Set(found.schemas.filter(({ fragment }) => !fragment).map(({ path }) => path));
  const fixtures = subjects.length > 0 ? fixturesOf(subjects, root, paths.length === 0) : [];
  const lockAtBase = base ? readLock(root, base.commit) : lock;
  const families = subjects.map((subject) => familyOf(subject, fixtures, lockAtBase.releases));
  const versions = versionPairs(due, families, files);
  if (base === undefined) readUnpaired(found.schemas, versions, subjects, files);
  const judged = [...(history?.pairs ?? []), ...versions.map((pair) => judgePair(pair, waivers))];

  const stored =
    data.length > 0 ? await (await import("./stored.js")).withStoredData(judged, data, subjects, waivers) : undefined;
  const audit =
    subjects.length > 0
      ? await (await import("./families/audit.js")).auditRegistry(project, subjects, fixtures, waivers)
      : undefined;
  const pairs = stored?.pairs ?? judged;
  const problems = [
    ...found.problems,
    ...(history?.problems ?? []),
    ...unlockedReleases(root, lockAtBase, lock),
    ...understatedVersions(pairs, waivers),
    ...(stored?.problems ?? []),
    ...(audit?.problems ?? []),
    ...skippedRegistries(root, found.schemas),
  ];
  problems.push(...waivers.expired());
  // A released type that the paths leave out may need any waiver.
  if (paths.length === 0 || lock.releases.every(({ released }) => subjects.some(({ type }) => type === released))) {
    const passedOver = found.schemas.flatMap(({ path, fragment }) => (fragment || due.has(path) ? [] : path));
    problems.push(...staleWaivers(waivers, passedOver, families, files));
  }
  const { unchanged, added } = history ?? {};
  return conclude(project, {
    command: "check",
    against: base && { ref: base.ref, commit: base.id },
    counts: { schemas: found.schemas.length, unchanged, added, ...audit?.counts, stored: stored?.artifacts },
    pairs,
    problems,
  });
}

/** When the whole registry is checked, fixtures of an unknown type are kept, so that they are reported. */
function fixturesOf(subjects: readonly Subject[], root: string, isWhole: boolean): Fixture[] {
  return readFixtures(root).filter(({ type, version }) => {
    const subject = subjects.find((each) => each.type === type);
    return subject ? !subject.retired.has(version) : isWhole;
  });
}
