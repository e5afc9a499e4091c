import { basename, join } from "node:path";
import { loadSubjects, type Subject } from "../gate/families/subjects.js";
import type { Report } from "../gate/report.js";
import { InputError } from "../json/input-error.js";
import { displayName, isFolder } from "../workspace/files/disk.js";
import type { Project } from "../workspace/settings/project.js";
import { hasTypes, writeTypes } from "../workspace/types/index.js";
import type { VersionFile } from "../workspace/version-name.js";
import { checkPairs, checkTypes, pairsOfTypes } from "./checks.js";
import { canHaveContract, createContract, extendContract, stepsOf } from "./contract.js";
import { freeze, unfrozenVersions } from "./freeze.js";
import { neededBump, numberFor } from "./numbering.js";
import { snapshotOf } from "./snapshot.js";
import { type Outcome, Writer } from "./writer.js";

export interface ReleaseRequest {
  type: string;
  version?: string | undefined;
  /** Whether a type with no contract gets one. By default it does once it needs an upgrader. */
  contract?: boolean | undefined;
  keep?: boolean | undefined;
}

/** Numbers `next`, if there is one, and freezes every numbered version of the type once the gate passes. */
export async function release(project: Project, request: ReleaseRequest): Promise<Outcome> {
  const { type } = request;
  const writer = new Writer();
  const subject = await subjectNamed(project, type);
  const { next, folder } = subject.layout;
  const pending = unfrozenVersions(subject);
  const lastStep = (): Report =>
    checkPairs(
      project,
      pairsOfTypes(project, [subject]).filter(({ isLastStep }) => isLastStep),
    );

  if (next !== undefined && !pending.some((file) => isSnapshot(file, next, subject))) {
    const draft = lastStep();
    const newest = subject.layout.versions.at(-1)?.version;
    const version = numberFor(
      subject.layout,
      newest ? neededBump(draft.comparisons, newest.text) : "major",
      request.version,
    );
    // What is not known to break does not become a major unless the author says so.
    const isExcused = version.major !== newest?.major && (draft.status === "fail" || request.version !== undefined);
    if (draft.status !== "pass" && !isExcused) return refusal(draft);
    writer.write(join(folder, `${version.text}.json`), snapshotOf(subject.files, next, version.text));
    if (!request.keep) writer.remove(next);
    updateContract(await subjectNamed(project, type), request.contract, writer);
  } else if (pending.length === 0) {
    const newest = subject.layout.versions.at(-1);
    const start = newest ? `, starting from a copy of ${basename(newest.path)}` : "";
    throw new InputError(
      `Nothing to release: write the new version in ${displayName(join(folder, "next.json"))}${start}.`,
    );
  } else if (request.version !== undefined && !pending.some(({ version }) => version.text === request.version)) {
    throw new InputError(`${type} has no next.json to number ${request.version}. Rename the version's file instead.`);
  } else if (subject.migration && isLeftOut(subject)) {
    const report = lastStep();
    if (report.status !== "pass") return refusal(report);
    extendContract(subject, subject.migration, writer);
  }

  if (hasTypes(project, type)) for (const file of writeTypes(project, [type])) writer.say(`Updated ${file}`);
  const report = await checkTypes(project, [type]);
  if (report.status === "pass") await freeze(project, [type], writer);
  else writer.say(`Not frozen yet. Mend what the check found, and run "schemaferry release ${type}" again.`);
  return { lines: writer.lines, report };
}

function refusal(report: Report): Outcome {
  return { lines: ["Nothing was released. Mend or accept the findings, or name a new major."], report };
}

/** Whether an earlier run, which kept the draft, has numbered it already. */
function isSnapshot({ path, version }: VersionFile, next: string, { files }: Subject): boolean {
  return files.content(path)?.toString() === snapshotOf(files, next, version.text);
}

/** Whether the contract has every version but the newest, which was numbered by hand. */
function isLeftOut({ layout: { versions }, migration }: Subject): boolean {
  return versions.findIndex(({ version }) => !migration?.contract.table.get(version.text)) === versions.length - 1;
}

async function subjectNamed(project: Project, name: string): Promise<Subject> {
  const subjects = await loadSubjects(project);
  const subject = subjects.find(({ type }) => type === name);
  if (subject) return subject;
  const known = subjects.length > 0 ? `The types are ${subjects.map(({ type }) => type).join(", ")}.` : "";
  throw new InputError(`There is no type "${name}". Start it with "schemaferry init ${name}". ${known}`.trim());
}

function updateContract(subject: Subject, isWanted: boolean | undefined, writer: Writer): void {
  const { migration, layout, files } = subject;
  if (migration) {
    extendContract(subject, migration, writer);
    return;
  }
  const [previous, newest] = [layout.versions.at(-2), layout.versions.at(-1)];
  const isNeeded = (): boolean =>
    previous === undefined
      ? isFolder(join(files.project.root, "migrations"))
      : previous.version.major !== newest?.version.major && stepsOf(subject).at(-1)?.breaks.length !== 0;
  if (isWanted ?? (canHaveContract(subject) && isNeeded())) createContract(subject, writer);
}
