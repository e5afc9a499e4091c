import { dirname, join } from "node:path";
import { InputError } from "../../json/input-error.js";
import { displayName } from "../files/disk.js";
import { SchemaFiles } from "../files/schema-files.js";
import { type Fixture, readFixtures } from "../fixtures/read.js";
import { type Base, openBase } from "../history/base.js";
import { type Changes, compareWithBase } from "../history/changes.js";
import { traceLineage } from "../history/lineage.js";
import { readLock } from "../lock/file.js";
import { Waivers } from "../lock/waivers.js";
import { auditRegistry } from "../registry/audit.js";
import { familyOf, pairsOf } from "../registry/family.js";
import { unlockedReleases } from "../registry/frozen.js";
import { understatedVersions } from "../registry/numbering.js";
import { familiesOf } from "../registry/siblings.js";
import type { Subject } from "../registry/subjects.js";
import { stemOf, versionedName } from "../registry/version-name.js";
import { LOCK_FILE, type Project } from "../settings/project.js";
import { conclude } from "./conclude.js";
import { judgePair, validateSide } from "./pair.js";
import type { Report } from "./report.js";
import { skippedRegistries, subjectsIn, targetsOf } from "./scope.js";
import { type Survey, survey } from "./survey.js";

export interface CheckRequest {
  paths?: readonly string[] | undefined;
  against?: string | undefined;
  /** Files and folders of stored artifacts. */
  data?: readonly string[] | undefined;
}

export async function check(project: Project, { paths = [], against, data = [] }: CheckRequest): Promise<Report> {
  const { root } = project;
  const lock = readLock(root);
  const waivers = new Waivers(lock.waivers, displayName(join(root, LOCK_FILE)));
  const targets = targetsOf(project, paths, lock, against !== undefined);
  const files = new SchemaFiles(
    project,
    undefined,
    targets.map(({ base }) => base),
  );
  const base = against === undefined ? undefined : openBase(project, against, targets);
  const found = survey(targets, files, base);
  const subjects = await subjectsIn(targets, files, lock);
  if (found.schemas.length + found.gone.length + subjects.length === 0) {
    const places = targets.map(({ text }) => text).join(", ");
    throw new InputError(
      `No schema was found in ${places}. Name the schemas' files or folders, or run "schemaferry init".`,
    );
  }

  const history = base && sinceBase(found, subjects, { files, base, waivers });
  const due = history?.arrived ?? new Set(found.schemas.filter(({ fragment }) => !fragment).map(({ path }) => path));
  const fixtures = subjects.length > 0 ? fixturesOf(subjects, root, paths.length === 0) : [];
  const registered = new Set(subjects.map(({ layout }) => layout.folder));
  const siblings = familiesOf(
    [...due].filter((path) => !registered.has(versionedName(path)?.family ?? "")),
    files,
  );
  const versionPairs = [
    ...subjects.flatMap((subject) =>
      pairsOf(familyOf(subject, fixtures), files, (path) => subject.isManaged || due.has(path)),
    ),
    ...siblings.flatMap((family) => pairsOf(family, files, (path) => due.has(path))),
  ];
  if (base === undefined) {
    if (versionPairs.length + subjects.length === 0) throw nothingToCompare(found.schemas.length);
    const paired = new Set(versionPairs.flatMap(({ old, next }) => [old.document, next.document]));
    for (const { path, fragment } of found.schemas) {
      if (paired.has(files.document(path))) continue;
      const subject = subjects.find(({ layout }) => layout.folder === dirname(path));
      validateSide({ ...(subject ?? files).side(path), fragment });
    }
  }

  let pairs = [...(history?.pairs ?? []), ...versionPairs.map((pair) => judgePair(pair, waivers))];
  let stored: number | undefined;
  if (data.length > 0) {
    const { withStoredData } = await import("./stored.js");
    ({ pairs, stored } = await withStoredData(pairs, data, subjects, waivers));
  }
  const audit = subjects.length > 0 ? await auditRegistry(project, subjects, fixtures, waivers) : undefined;
  const problems = [
    ...found.problems,
    ...(history?.problems ?? []),
    ...(base ? unlockedReleases(root, readLock(root, base.commit), lock) : []),
    ...understatedVersions(pairs, waivers),
    ...(audit?.problems ?? []),
    ...skippedRegistries(root, found.schemas),
  ];
  return conclude(project, {
    command: "check",
    against: base && { ref: base.ref, commit: base.id },
    counts: {
      schemas: found.schemas.length,
      unchanged: history?.unchanged,
      added: history?.added,
      ...audit?.counts,
      stored,
    },
    pairs,
    problems: [...problems, ...waivers.expired(), ...waivers.stale()],
  });
}

/** The registry answers for its own files, but for the numbered ones that are still supported. */
function sinceBase(
  found: Survey,
  subjects: readonly Subject[],
  context: { files: SchemaFiles; base: Base; waivers: Waivers },
): Changes & { arrived: Set<string> } {
  const layoutOf = (path: string) => subjects.find(({ layout }) => layout.folder === dirname(path))?.layout;
  const isRegistryOwn = (path: string): boolean => {
    const layout = layoutOf(path);
    return layout !== undefined && (["next", "normalized"].includes(stemOf(path)) || layout.retired.has(stemOf(path)));
  };
  const isReleased = (path: string): boolean =>
    layoutOf(path)?.releases.some(({ version }) => version === stemOf(path)) === true;
  const schemas = found.schemas.filter(({ path }) => !isRegistryOwn(path));
  const gone = found.gone.filter((path) => !isRegistryOwn(path) && !isReleased(path));
  const lineage = traceLineage({ schemas, gone }, context.files, context.base);
  const moved = [...lineage.origins].filter(([path, origin]) => path !== origin).map(([path]) => path);
  return { ...compareWithBase(schemas, lineage, context), arrived: new Set([...lineage.added, ...moved]) };
}

/** When the whole registry is checked, fixtures of an unknown type are kept, so that they are reported. */
function fixturesOf(subjects: readonly Subject[], root: string, isWhole: boolean): Fixture[] {
  return readFixtures(root).filter(({ type, version }) => {
    const subject = subjects.find((each) => each.type === type);
    return subject ? !subject.retired.has(version) : isWhole;
  });
}

function nothingToCompare(count: number): InputError {
  return new InputError(
    `Nothing was compared: ${count === 1 ? "the schema has" : `the ${count} schemas have`} no earlier version beside ` +
      `${count === 1 ? "it" : "them"}. Add --against REF to compare with a git revision, as in --against origin/main.`,
  );
}
