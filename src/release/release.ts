import { basename, join } from "node:path";
import { loadTypes, type VersionedType } from "../gate/families/versioned-type.js";
import type { Report } from "../gate/report.js";
import { InputError } from "../json/input-error.js";
import { displayName, isFolder } from "../workspace/files/disk.js";
import type { Project } from "../workspace/settings/project.js";
import { refreshTypes } from "../workspace/types/index.js";
import type { VersionFile } from "../workspace/version-name.js";
import { adviceAfter, checkLastStep, checkTypes, freeze, unfrozenVersions, unlessUnanswered } from "./checks.js";
import { canHaveContract, createContract, extendContract, isBroken, successionsOf } from "./contract.js";
import { checkModel, planDraft } from "./model/draft.js";
import { isModelled, recordModel, recordUnfrozenModels } from "./model/record.js";
import { mayBreak, neededBump, numberFor } from "./numbering.js";
import { snapshotOf } from "./snapshot.js";
import type { Ask } from "./upgrade/settle.js";
import type { Outcome, Writer } from "./writer.js";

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
  return unlessUnanswered(project, request.ask, async (writer) => {
    const refused = await prepare(project, request, writer);
    if (refused) {
      writer.say("Nothing was released. Mend or accept the findings, or name a new major.");
      return refused;
    }
    for (const file of refreshTypes(project, type)) writer.say(`Updated ${file}`);
    const report = await checkTypes(project, [type]);
    if (report.status === "pass") await freeze(project, [type], writer);
    else writer.say(`Not frozen yet. ${adviceAfter(report, `release ${type}`)}`);
    return report;
  });
}

/** Gives the new version its file and its place in the contract, or else the report that forbids that. */
async function prepare(project: Project, request: ReleaseRequest, writer: Writer): Promise<Report | undefined> {
  const { type, ask } = request;
  let versioned = await typeNamed(project, type);
  if (await recordUnfrozenModels([versioned], writer)) versioned = await typeNamed(project, type);
  const { next, folder, versions } = versioned.layout;
  const pending = unfrozenVersions(versioned);

  if (pending.length === 0 && (request.model !== undefined || isModelled(versioned))) {
    return numberModel(versioned, request, writer);
  }
  if (next !== undefined && !pending.some((file) => isSnapshot(file, next, versioned))) {
    return numberFile(versioned, next, request, writer);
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
  if (!versioned.migration || !isLeftOut(versioned)) return undefined;
  const report = checkLastStep(versioned);
  if (report.status !== "pass") return report;
  await extendContract(versioned, writer, { ask });
  return undefined;
}

/** The number of a draft with these findings, unless they forbid its release. */
function numberOf({ layout }: VersionedType, draft: Report, given: string | undefined): string | undefined {
  const newest = layout.versions.at(-1)?.version;
  const version = numberFor(layout, newest ? neededBump(draft.comparisons, newest.text) : "major", given);
  // What is not known to break does not become a major unless the author says so.
  const isExcused =
    (newest === undefined || mayBreak(newest, version)) && (draft.status === "fail" || given !== undefined);
  return draft.status === "pass" || isExcused ? version.text : undefined;
}

async function numberFile(
  versioned: VersionedType,
  next: string,
  request: ReleaseRequest,
  writer: Writer,
): Promise<Report | undefined> {
  const { type, layout, files } = versioned;
  const draft = checkLastStep(versioned);
  const version = numberOf(versioned, draft, request.version);
  if (version === undefined) return draft;
  writer.write(join(layout.folder, `${version}.json`), snapshotOf(files, next, version));
  if (!request.keep) writer.remove(next);

  const numbered = await typeNamed(files.project, type);
  if (numbered.migration) await extendContract(numbered, writer, { ask: request.ask });
  else if (request.contract ?? needsContract(numbered)) await createContract(numbered, writer, request.ask);
  return undefined;
}

async function numberModel(
  versioned: VersionedType,
  request: ReleaseRequest,
  writer: Writer,
): Promise<Report | undefined> {
  const { type, files } = versioned;
  const { model, copy } = await planDraft(versioned, request.model);
  const draft = checkModel(versioned, model);
  const version = numberOf(versioned, draft, request.version);
  if (version === undefined) return draft;
  await recordModel(files.project.root, type, version, model, writer);
  const numbered = await typeNamed(files.project, type);
  await extendContract(numbered, writer, { ask: request.ask, model: model.address, copy });
  return undefined;
}

/** Whether an earlier run, which kept the draft, has numbered it already. */
function isSnapshot({ path, version }: VersionFile, next: string, { files }: VersionedType): boolean {
  return files.content(path)?.toString() === snapshotOf(files, next, version.text);
}

/** Whether the contract has every version but the newest, which was numbered by hand. */
function isLeftOut({ layout: { versions }, migration }: VersionedType): boolean {
  return versions.findIndex(({ version }) => !migration?.contract.table.get(version.text)) === versions.length - 1;
}

async function typeNamed(project: Project, name: string): Promise<VersionedType> {
  const types = await loadTypes(project);
  const versioned = types.find(({ type }) => type === name);
  if (versioned) return versioned;
  const known = types.length > 0 ? `The types are ${types.map(({ type }) => type).join(", ")}.` : "";
  throw new InputError(`There is no type "${name}". Start it with "schemaferry init ${name}". ${known}`.trim());
}

function needsContract(versioned: VersionedType): boolean {
  if (!canHaveContract(versioned)) return false;
  const last = successionsOf(versioned).at(-1);
  if (last === undefined) return isFolder(join(versioned.files.project.root, "migrations"));
  return mayBreak(last[0].version, last[1].version) && isBroken(versioned, last);
}
