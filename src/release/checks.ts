import { join } from "node:path";
import { check } from "../gate/check.js";
import { conclude } from "../gate/conclude.js";
import { asEdits } from "../gate/edits.js";
import { familyOf, pairsOf } from "../gate/families/family.js";
import { understatedVersions } from "../gate/families/numbering.js";
import { unansweredQuestions } from "../gate/families/unloadable.js";
import { loadTypes, type VersionedType } from "../gate/families/versioned-type.js";
import { readFixtures } from "../gate/fixtures/read.js";
import { type FilePair, judgePair } from "../gate/pair.js";
import type { Report } from "../gate/report.js";
import { Waivers } from "../gate/waivers.js";
import { displayName } from "../workspace/files/disk.js";
import { isReleased } from "../workspace/layout.js";
import { readLock, updateLock } from "../workspace/lock/file.js";
import { migrationFiles } from "../workspace/migrations/compile.js";
import { LOCK_FILE, type Project } from "../workspace/settings/project.js";
import type { VersionFile } from "../workspace/version-name.js";
import { answerTodos } from "./todos.js";
import type { Ask } from "./upgrade/settle.js";
import { type Outcome, Writer } from "./writer.js";

/** `check` on some types alone, less what it would say of the rest of the project, and of versions about to be frozen. */
export async function checkTypes(project: Project, types: readonly string[]): Promise<Report> {
  const report = await check(project, { paths: types.map((type) => join(project.root, "schemas", type)) });
  const problems = report.problems.filter(({ rule }) => rule !== "waiver-stale" && rule !== "version-unreleased");
  return { ...report, problems };
}

/**
 * Runs `work`, which gives the check to show, after asking what is open in the contracts. Questions that stay open make
 * a failed check.
 */
export async function unlessUnanswered(
  project: Project,
  ask: Ask | undefined,
  work: (writer: Writer) => Promise<Report | undefined>,
): Promise<Outcome> {
  const writer = new Writer();
  if (ask) for (const path of migrationFiles(project.root)) await answerTodos(path, ask, writer);
  const report = await work(writer).catch((error) => {
    const problems = unansweredQuestions(error);
    if (problems.length === 0) throw error;
    writer.say(`Not frozen yet. ${HOW_TO_ANSWER}`);
    return conclude(project, { command: "check", counts: { schemas: 0 }, pairs: [], problems });
  });
  return { lines: writer.lines, report };
}

const HOW_TO_ANSWER =
  'Answer on a terminal, by number with "schemaferry release TYPE --answer 1,2", or in the contract.';

/** What to do after a failed check, to get `command` to freeze. */
export function adviceAfter({ problems }: Report, command: string): string {
  const isAsked = problems.some(({ rule }) => rule === "upgrader-unanswered");
  return isAsked ? HOW_TO_ANSWER : `Mend what the check found, and run "schemaferry ${command}" again.`;
}

/** The pairs of versions that `check` holds against each other in these types. */
export function pairsOfTypes({ root }: Project, types: readonly VersionedType[]): FilePair[] {
  const { releases } = readLock(root);
  const fixtures = readFixtures(root);
  return types.flatMap((versioned) => pairsOf(familyOf(versioned, fixtures, releases), versioned.files, () => true));
}

/** The comparisons that decide the number of a type's draft, or of its newest version. */
export function checkLastStep(versioned: VersionedType): Report {
  const { project } = versioned.files;
  const pairs = pairsOfTypes(project, [versioned]).filter(({ isLastStep }) => isLastStep);
  return checkPairs(project, pairs);
}

/** The part of `check` that compares versions. It runs no upgrader. */
export function checkPairs(project: Project, wanted: readonly FilePair[]): Report {
  const waivers = new Waivers(project.root);
  const judged = wanted.map((pair) => judgePair(pair, waivers));
  const pairs = asEdits(judged, waivers);
  const schemas = new Set(pairs.flatMap(({ pair }) => [pair.old.document, pair.next.document])).size;
  const problems = [...understatedVersions(pairs, waivers), ...waivers.expired()];
  return conclude(project, { command: "check", counts: { schemas }, pairs, problems });
}

export function unfrozenVersions({ layout }: VersionedType): VersionFile[] {
  return layout.versions.filter(({ version }) => !isReleased(layout, version.text));
}

export async function freeze(project: Project, names: readonly string[], writer: Writer): Promise<void> {
  const types = (await loadTypes(project)).filter(({ type }) => names.includes(type));
  const releases = types.flatMap((versioned) =>
    unfrozenVersions(versioned).map(({ version, path }) => ({
      released: versioned.type,
      version: version.text,
      digest: versioned.digest(path),
    })),
  );
  await updateLock(project.root, (lock) => void lock.releases.push(...releases));
  const file = displayName(join(project.root, LOCK_FILE));
  for (const { released, version } of releases) writer.did("Froze", "version", `${released} ${version} in ${file}`);
}
