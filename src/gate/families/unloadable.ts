import { parse } from "node:path";
import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import type { UnansweredError } from "../../operations/check.js";
import { readTypeFolders } from "../../workspace/layout.js";
import type { Lock } from "../../workspace/lock/format.js";
import { compileMigrations, migrationFiles } from "../../workspace/migrations/compile.js";
import { importMigrations, type Migration } from "../../workspace/migrations/load.js";
import type { Project } from "../../workspace/settings/project.js";
import { evidenceOf, problem } from "../problems.js";
import type { Problem } from "../report.js";
import { deletedReleases } from "./frozen.js";

/**
 * The contracts that load, and by its type why each other one does not: it has an open question, or it imports a release
 * that was deleted. Any other fault in a contract is thrown.
 */
export async function loadableMigrations(
  project: Project,
  lock: Lock,
): Promise<{ migrations: Migration[]; unloadable: Map<string, Problem[]> }> {
  const load = async (paths: string[]): Promise<Migration[]> => importMigrations(await compileMigrations(paths));
  const paths = new Set(migrationFiles(project.root));
  const unloadable = new Map<string, Problem[]>();
  try {
    return { migrations: await load([...paths]), unloadable };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const deleted = readTypeFolders(project, lock).filter((layout) => deletedReleases(layout).length > 0);
  for (const layout of deleted) unloadable.set(layout.type, deletedReleases(layout));
  for (const path of paths) {
    await load([path]).catch((error) => {
      const questions = unansweredQuestions(error);
      if (!(error instanceof InputError) || questions.length + deleted.length === 0) throw error;
      const type = parse(path).name;
      unloadable.set(type, [...questions, ...(unloadable.get(type) ?? [])]);
      paths.delete(path);
    });
  }
  return { migrations: await load([...paths]), unloadable };
}

/** A contract with a `todo` cannot be defined. Where that is why one failed to load, its questions are the findings. */
export function unansweredQuestions(error: unknown): Problem[] {
  const cause = error instanceof InputError ? (error.cause as UnansweredError | undefined) : undefined;
  // The contract may have thrown it from another copy of this package.
  if (cause?.name !== "UnansweredError") return [];
  const file = (error as Error).message.slice(0, -`: ${cause.message}`.length);
  return cause.questions.map(({ path, question, example, answers = [] }) => {
    const candidates = answers.map((label, index) => `(${index + 1}) ${label}`).join("; ");
    const fix = `Replace the "todo" with the operations of ${candidates ? `one answer: ${candidates}` : "your answer"}.`;
    const evidence = evidenceOf({ path, witness: example as JsonValue | undefined });
    return { ...problem("upgrader-unanswered", "error", file, question, fix), ...evidence };
  });
}
