import { basename, join } from "node:path";
import { loadSubjects, type Subject } from "../gate/families/subjects.js";
import type { Report } from "../gate/report.js";
import { InputError } from "../json/input-error.js";
import { displayName, isFolder } from "../workspace/files/disk.js";
import type { Project } from "../workspace/settings/project.js";
import { hasTypes, writeTypes } from "../workspace/types/index.js";
import type { VersionFile } from "../workspace/version-name.js";
import { checkLastStep, checkTypes, unlessUnanswered } from "./checks.js";
import { breaksOf, canHaveContract, createContract, extendContract, successionsOf } from "./contract.js";
import { freeze, unfrozenVersions } from "./freeze.js";
import { checkModel, planDraft } from "./model/draft.js";
import { isModelled, recordModel, recordUnfrozenModels } from "./model/record.js";
import { mayBreak, neededBump, numberFor } from "./numbering.js";
import { snapshotOf } from "./snapshot.js";
import type { Ask } from "./upgrade/settle.js";
import { type Outcome, Writer } from "./writer.js";

export interface ReleaseRequest {
  type: string;
  version?: string | undefined;
  /** Whether a type with no contract gets one. By default it does once it needs an upgrader. */
  contract?: boolean | undefined;
  keep?: boolean | undefined;
  /** `FILE#Name`, where the new version is another model than the last. */
  model?: string | undefined;
  ask?: Ask | undefined;
}

/** Numbers the draft, if there is one, and freezes every numbered version of the type once the gate passes. */
export function release(project: Project, request: ReleaseRequest): Promise<Outcome> {
  const { type } = request;
  const writer = new Writer();
  const work = async (): Promise<Outcome> => {
    const refused = await prepare(project, request, writer);
    if (refused) {
      writer.say("Nothing was released. Mend or accept the findings, or name a new major.");
      return { lines: writer.lines, report: refused };
    }
    if (hasTypes(project, type)) for (const file of writeTypes(project, [type])) writer.say(`Updated ${file}`);
    const report = await checkTypes(project, [type]);
    if (report.status === "pass") await freeze(project, [type], writer);
    else writer.say(`Not frozen yet. Mend what the check found, and run "schemaferry release ${type}" again.`);
    return { lines: writer.lines, report };
  };
  return unlessUnanswered(project, work, writer, request.ask);
}

/** Gives the new version its file and its place in the contract, or else the report that forbids that. */
async function prepare(project: Project, request: ReleaseRequest, writer: Writer): Promise<Report | undefined> {
  const { type, ask } = request;
  let subject = await subjectNamed(project, type);
  if (await recordUnfrozenModels([subject], writer)) subject = await subjectNamed(project, type);
  const { next, folder, versions } = subject.layout;
  const pending = unfrozenVersions(subject);

  if (pending.length === 0 && (request.model !== undefined || isModelled(subject))) {
    return numberModel(subject, request, writer);
  }
  if (next !== undefined && !pending.some((file) => isSnapshot(file, next, subject))) {
    return numberFile(subject, next, request, writer);
  }
  if (pending.length === 0) {
    const newest = versions.at(-1);
    const start = newest ? `, starting from a copy of ${basename(newest.path)}` : "";
    throw new InputError(
      `Nothing to release: write the new version in ${displayName(join(folder, "next.json"))}${start}.`,
    );
  }
  if (request.version !== undefined && !pending.some(({ version }) => version.text === request.version)) {
    const waiting = pending.map(({ version }) => version.text).join(", ");
    throw new InputError(
      `${type} ${waiting} is numbered and not frozen yet. To make it ${request.version}, rename its file.`,
    );
  }
  if (!subject.migration || !isLeftOut(subject)) return undefined;
  const report = checkLastStep(subject);
  if (report.status !== "pass") return report;
  await extendContract(subject, writer, { ask });
  return undefined;
}

/** The number of a draft with these findings, unless they forbid its release. */
function numberOf({ layout }: Subject, draft: Report, given: string | undefined): string | undefined {
  const newest = layout.versions.at(-1)?.version;
  const version = numberFor(layout, newest ? neededBump(draft.comparisons, newest.text) : "major", given);
  // What is not known to break does not become a major unless the author says so.
  const isExcused =
    (newest === undefined || mayBreak(newest, version)) && (draft.status === "fail" || given !== undefined);
  return draft.status === "pass" || isExcused ? version.text : undefined;
}

async function numberFile(
  subject: Subject,
  next: string,
  request: ReleaseRequest,
  writer: Writer,
): Promise<Report | undefined> {
  const { type, layout, files } = subject;
  const draft = checkLastStep(subject);
  const version = numberOf(subject, draft, request.version);
  if (version === undefined) return draft;
  writer.write(join(layout.folder, `${version}.json`), snapshotOf(files, next, version));
  if (!request.keep) writer.remove(next);

  const numbered = await subjectNamed(files.project, type);
  if (numbered.migration) await extendContract(numbered, writer, { ask: request.ask });
  else if (request.contract ?? needsContract(numbered)) await createContract(numbered, writer, request.ask);
  return undefined;
}

async function numberModel(subject: Subject, request: ReleaseRequest, writer: Writer): Promise<Report | undefined> {
  const { type, files } = subject;
  const { model, copy } = await planDraft(subject, request.model);
  const draft = checkModel(subject, model);
  const version = numberOf(subject, draft, request.version);
  if (version === undefined) return draft;
  await recordModel(files.project.root, type, version, model, writer);
  const numbered = await subjectNamed(files.project, type);
  await extendContract(numbered, writer, { ask: request.ask, model: model.address, copy });
  return undefined;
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

function needsContract(subject: Subject): boolean {
  if (!canHaveContract(subject)) return false;
  const last = successionsOf(subject).at(-1);
  if (last === undefined) return isFolder(join(subject.files.project.root, "migrations"));
  return mayBreak(last[0].version, last[1].version) && breaksOf(subject, last).length > 0;
}
