import type { JsonValue } from "../json/value.js";
import { displayName } from "../workspace/files/disk.js";
import type { Problem } from "./report.js";

/** What the gate reports beside the findings of a comparison, by id. */
export const PROBLEMS = {
  "version-understated": "A version's number promises a smaller change than its schema makes.",
  "released-edited": "A released version no longer accepts or means just what it did when it was frozen.",
  "released-deleted": "A released version's file is gone, and the version was not retired.",
  "release-unlocked": "The lock file lost or changed a release that it held at the merge base.",
  "version-taken": "The branch that this change targets has given a new version's number to another schema.",
  "version-unreleased": "A numbered version is not frozen in the lock file.",
  "version-misnamed": "A file among a type's versions starts like a version, but is not named as one.",
  "schema-deleted": "A schema file that the merge base has is gone, and no other file took its place.",
  "schema-unreadable": "A file could not be read at the merge base, so nothing is known about its change.",
  "file-not-compared": "A file holds schemas in a form that cannot be read, so nothing is known about its change.",
  "reference-unpinned": "A schema reads a file that git does not hold, and the lock file lacks its present digest.",
  "gate-loosened": "The change itself excludes schemas from the gate, or has them gated less strictly.",
  "schema-unidentified": "A contract's schema lacks $schema.",
  "contract-missing": "A type has a normalized form, but no contract in migrations/.",
  "contract-mismatch": "A contract and the files in schemas/ disagree about a version or its schema.",
  "upgrader-missing": "A version differs from the normalized form, and no upgrader carries it there.",
  "upgrader-unanswered": "An upgrader still has a todo: a question that release could not settle from the schemas.",
  "artifacts-refused": "An upgrader refused generated artifacts, as its contract declares that it may.",
  "registry-skipped": "A sparse checkout leaves the released types out, so their contracts and fixtures were not run.",
  "types-stale": "The generated TypeScript types no longer match the schemas.",
  "compiled-stale": "A module that schemaferry compile wrote no longer matches its contracts.",
  "data-unreadable": "Some records in --data could not be read, so the counts leave them out.",
  "waiver-stale": "A waiver matched no finding.",
  "waiver-expired": "A waiver's last day has passed, so it waives nothing.",
} as const;

/** `path` is the file that it is reported at. */
export function problem(
  rule: keyof typeof PROBLEMS,
  severity: Problem["severity"],
  path: string,
  message: string,
  fix: string,
): Problem {
  return { rule, severity, message, location: { file: displayName(path) }, fix };
}

/** The place and the example that a change gives a problem. */
export function evidenceOf({
  witness,
  path,
}: {
  witness?: JsonValue | undefined;
  path: string;
}): Pick<Problem, "path" | "examples"> {
  return witness === undefined ? { path } : { path, examples: [{ label: "Example", value: witness }] };
}
