import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../json/input-error.js";
import { splitArgument } from "../files/argument.js";
import { displayName } from "../files/disk.js";
import { SCHEMA_EXTENSION } from "../files/revision.js";
import { SchemaFiles } from "../files/schema-files.js";
import { targetOf } from "../files/selection.js";
import { updateLock } from "../lock/file.js";
import { readRegistry } from "../registry/layout.js";
import { loadSubjects, type Subject } from "../registry/subjects.js";
import { LOCK_FILE, type Project, SETTINGS_FILE } from "../settings/project.js";
import { type Copy, checkTypeName, planCopies } from "./adopt.js";
import { checkTypes, compareTypeVersions } from "./checks.js";
import { canHaveContract, createContract, stepsOf } from "./contract.js";
import { freeze } from "./freeze.js";
import { versionFrom } from "./numbering.js";
import { type Outcome, Writer } from "./writer.js";

export interface InitRequest {
  /** Names of types, and files or folders to adopt. */
  sources: readonly string[];
  type?: string | undefined;
  /** For adopted files that are not named as a version. */
  version: string;
  /** Whether types get a contract. By default those do that need no upgrader, since the check must pass. */
  contract?: boolean | undefined;
}

export async function init(project: Project, request: InitRequest): Promise<Outcome> {
  const writer = new Writer();
  const named = placeSchemas(project, request, writer);
  const subjects = (await loadSubjects(project)).filter(({ type }) => named?.includes(type) ?? true);
  for (const subject of subjects) {
    if (subject.migration || subject.layout.versions.length === 0) continue;
    const isFree = (): boolean =>
      canHaveContract(subject) && stepsOf(subject).every(({ breaks }) => breaks.length === 0);
    if (request.contract ?? isFree()) createContract(subject, writer);
    else if (request.contract === undefined && canHaveContract(subject)) {
      writer.say(
        `${subject.type} needs upgraders. To scaffold them, run "schemaferry init ${subject.type} --contract".`,
      );
    }
  }

  const types = subjects.map(({ type }) => type);
  const adopted = subjects.filter(({ layout }) => layout.releases.length === 0);
  await acceptHistory(project, adopted, writer);
  const report = await checkTypes(project, types);
  if (report.status !== "pass") {
    writer.say('Mend what the check found, and run "schemaferry init" again.');
    return { lines: writer.lines, report };
  }
  await freeze(
    project,
    adopted.map(({ type }) => type),
    writer,
  );
  const name = types.length === 1 ? types[0] : "TYPE";
  writer.say(`Write the next version in schemas/${name}/next.json, and run "schemaferry release ${name}".`);
  return { lines: writer.lines };
}

/** Gives the types that were named, or `undefined` for the whole registry. */
function placeSchemas(project: Project, request: InitRequest, writer: Writer): string[] | undefined {
  const { root, options } = project;
  const { sources, type, version, contract } = request;
  const registry = readRegistry(project);
  const isKnown = (name: string): boolean => registry.some((each) => each.type === name);
  const isPath = (source: string): boolean =>
    !isKnown(source) &&
    (/[\\/*#]/.test(source) || SCHEMA_EXTENSION.test(source) || existsSync(splitArgument(source).path));
  const isFresh = sources.length === 0 && registry.length === 0;
  const targets = isFresh
    ? [{ ...targetOf("schemas", root), mayBeAbsent: true }]
    : sources.filter(isPath).map((source) => targetOf(source, process.cwd()));
  const files = new SchemaFiles(
    project,
    undefined,
    targets.map(({ base }) => base),
  );
  const copies = planCopies(targets, files, { type, version: versionFrom(version).text });
  const inPlace = registry.filter(({ versions }) =>
    versions.some(({ path }) => targets.some(({ matches }) => matches(path))),
  );
  const names = isFresh && copies.length === 0 ? [type ?? "example"] : sources.filter((source) => !isPath(source));
  const started = names.filter((name) => !isKnown(name)).map(checkTypeName);
  if (sources.length > 0 && names.length + copies.length + inPlace.length === 0) {
    throw new InputError(`No schema was found in ${sources.join(", ")}.`);
  }

  for (const { destination, text } of copies.filter(isMissing)) writer.write(destination, text);
  for (const name of started) writer.write(join(root, "schemas", name, "next.json"), starterFor(name));
  if (started.length > 0 && contract !== false) mkdirSync(join(root, "migrations"), { recursive: true });
  const settings = JSON.stringify(options, null, 2);
  if (settings !== "{}") {
    if (existsSync(join(root, SETTINGS_FILE)))
      writer.say(`${SETTINGS_FILE} was left as it is: add these options to it.`);
    else writer.write(join(root, SETTINGS_FILE), `${settings}\n`);
  }
  return sources.length === 0 ? undefined : [...names, ...[...copies, ...inPlace].map((each) => each.type)];
}

function isMissing({ source, destination, text }: Copy): boolean {
  if (!existsSync(destination)) return true;
  if (readFileSync(destination, "utf8") === text) return false;
  throw new InputError(`${displayName(destination)} exists and differs from ${source}. Nothing was written.`);
}

function starterFor(type: string): string {
  const schema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $id: `https://example.com/schemas/${encodeURIComponent(type)}/next.json`,
    type: "object",
    properties: { id: { type: "string", minLength: 1 } },
    required: ["id"],
    additionalProperties: false,
  };
  return `${JSON.stringify(schema, null, 2)}\n`;
}

/** Versions that were out before the gate cannot be mended, so what it finds between them is recorded and let pass. */
async function acceptHistory(project: Project, subjects: readonly Subject[], writer: Writer): Promise<void> {
  const { comparisons, problems } = compareTypeVersions(
    project,
    subjects,
    ({ about }) => about.versions?.new !== "next",
  );
  const findings = [
    ...comparisons.flatMap(({ changes }) => changes.filter(({ effect }) => effect === "blocks")),
    ...problems.filter(({ severity }) => severity === "error"),
  ];
  const fingerprints = [...new Set(findings.flatMap(({ fingerprint }) => fingerprint ?? []))];
  if (fingerprints.length === 0) return;
  const reason = "Released before the gate was set up";
  await updateLock(project.root, ({ waivers }) =>
    waivers.push(...fingerprints.map((accepted) => ({ accepted, reason }))),
  );
  writer.say(`Accepted in ${LOCK_FILE} what the old version numbers understate (${fingerprints.length} in all).`);
}
