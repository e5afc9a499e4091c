import { join } from "node:path";
import { check } from "../gate/check.js";
import { conclude } from "../gate/conclude.js";
import { asEdits } from "../gate/edits.js";
import { familyOf, pairsOf } from "../gate/families/family.js";
import { understatedVersions } from "../gate/families/numbering.js";
import { unansweredQuestions } from "../gate/families/unanswered.js";
import type { VersionedType } from "../gate/families/versioned-type.js";
import { readFixtures } from "../gate/fixtures/read.js";
import { judgePair, type Pair } from "../gate/pair.js";
import type { Report } from "../gate/report.js";
import { Waivers } from "../gate/waivers.js";
import { readLock } from "../workspace/lock/file.js";
import { migrationFiles } from "../workspace/migrations/compile.js";
import type { Project } from "../workspace/settings/project.js";
import { answerTodos } from "./todos.js";
import type { Ask } from "./upgrade/settle.js";
import type { Outcome, Writer } from "./writer.js";

/** `check` on some types alone, less what it would say of the rest of the project, and of versions about to be frozen. */
export async function checkTypes(project: Project, types: readonly string[]): Promise<Report> {
  const report = await check(project, { paths: types.map((type) => join(project.root, "schemas", type)) });
  return {
    ...report,
    problems: report.problems.filter(({ rule }) => !["waiver-stale", "version-unreleased"].includes(rule)),
  };
}

/** Runs `work`, after asking what is open in the contracts. Questions that stay open make a failed check. */
export async function unlessUnanswered(
  project: Project,
  work: () => Promise<Outcome>,
  writer: Writer,
  ask: Ask | undefined,
): Promise<Outcome> {
  if (ask) for (const path of migrationFiles(project.root)) await answerTodos(path, ask, writer);
  try {
    return await work();
  } catch (error) {
    const problems = unansweredQuestions(error);
    if (problems.length === 0) throw error;
    writer.say(
      'Not frozen yet. Answer on a terminal, by number with "schemaferry release TYPE --answer 1,2", or in the contract.',
    );
    const report = conclude(project, { command: "check", counts: { schemas: 0 }, pairs: [], problems });
    return { lines: writer.lines, report };
  }
}

/** The pairs of versions that `check` holds against each other in these types. */
export function pairsOfTypes({ root }: Project, types: readonly VersionedType[]): Pair[] {
  const { releases } = readLock(root);
  const fixtures = readFixtures(root);
  return types.flatMap((versioned) => pairsOf(familyOf(versioned, fixtures, releases), versioned.files, () => true));
}

/** The comparisons that decide the number of a type's draft, or of its newest version. */
export function checkLastStep(versioned: VersionedType): Report {
  const { project } = versioned.files;
  return checkPairs(
    project,
    pairsOfTypes(project, [versioned]).filter(({ isLastStep }) => isLastStep),
  );
}

/** The part of `check` that compares versions. It runs no upgrader. */
export function checkPairs(project: Project, wanted: readonly Pair[]): Report {
  const waivers = new Waivers(readLock(project.root).waivers, project.root);
  const pairs = asEdits(
    wanted.map((pair) => judgePair(pair, waivers)),
    waivers,
  );
  const schemas = new Set(pairs.flatMap(({ pair }) => [pair.old.document, pair.next.document])).size;
  const problems = [...understatedVersions(pairs, waivers), ...waivers.expired()];
  return conclude(project, { command: "check", counts: { schemas }, pairs, problems });
}
