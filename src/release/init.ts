import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { classifyInput } from "../compat/recognize.js";
import { versionPairs } from "../gate/families/siblings.js";
import { loadTypes, type VersionedType } from "../gate/families/versioned-type.js";
import type { FilePair } from "../gate/pair.js";
import type { Report } from "../gate/report.js";
import { usualTargets } from "../gate/scope.js";
import { acceptFinding } from "../gate/waivers.js";
import { InputError } from "../json/input-error.js";
import { displayName } from "../workspace/files/disk.js";
import { SCHEMA_EXTENSION, workingTree } from "../workspace/files/revision.js";
import { readTypeFolders } from "../workspace/layout.js";
import { loadEsbuild, migrationFiles } from "../workspace/migrations/compile.js";
import { namesModel, splitArgument } from "../workspace/schemas/argument.js";
import { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { mayBeAbsent, targetOf } from "../workspace/schemas/selection.js";
import { LOCK_FILE, type Project, SETTINGS_FILE } from "../workspace/settings/project.js";
import { adoptModels, type Copy, checkTypeName, planCopies } from "./adopt.js";
import { adviceAfter, checkPairs, checkTypes, freeze, pairsOfTypes, unlessUnanswered } from "./checks.js";
import { canHaveContract, createContract, isBroken, successionsOf } from "./contract.js";
import { isModelled, recordUnfrozenModels } from "./model/record.js";
import { versionFrom } from "./numbering.js";
import type { Ask } from "./upgrade/settle.js";
import type { Outcome, Writer } from "./writer.js";

export interface InitRequest {
  /** Names of types, and files, folders or models to adopt. */
  sources: readonly string[];
  type?: string | undefined;
  /** For adopted files that are not named as a version. */
  version: string;
  /** Whether types get a contract. By default those do that need no upgrader, since the check must pass. */
  contract?: boolean | undefined;
  ask?: Ask | undefined;
}

export function init(project: Project, request: InitRequest): Promise<Outcome> {
  return unlessUnanswered(project, request.ask, (writer) => start(project, request, writer));
}

/** Gives the check only where it stops `init`. */
async function start(project: Project, request: InitRequest, writer: Writer): Promise<Report | undefined> {
  const modelled = await adoptModels(project, request, writer);
  const { named, originals } = placeSchemas(project, request, writer);
  const isNamed = ({ type }: VersionedType): boolean => modelled.includes(type) || (named?.includes(type) ?? true);
  let types = (await loadTypes(project)).filter(isNamed);
  const unreleased = types.filter(({ layout }) => layout.releases.length === 0);
  if (await recordUnfrozenModels(unreleased, writer)) types = (await loadTypes(project)).filter(isNamed);
  const unfinished: string[] = [];
  for (const versioned of types) {
    if (versioned.migration || versioned.layout.versions.length === 0) continue;
    const isFree = (): boolean =>
      canHaveContract(versioned) && !successionsOf(versioned).some((each) => isBroken(versioned, each));
    if (request.contract ?? isFree()) await createContract(versioned, writer, request.ask);
    else if (request.contract === undefined && canHaveContract(versioned)) unfinished.push(versioned.type);
  }

  const names = types.map(({ type }) => type);
  const adopted = types.filter(({ layout }) => layout.releases.length === 0);
  await acceptHistory(project, [...pairsOfTypes(project, adopted), ...originals], writer);
  const report = await checkTypes(project, names);
  if (report.status !== "pass") {
    writer.say(adviceAfter(report, "init"));
    return report;
  }
  const unfrozen = adopted.map(({ type }) => type);
  await freeze(project, unfrozen, writer);
  const name = onlyOf(names);
  const draft = types.every(isModelled)
    ? "For the next version, edit the model"
    : `Write the next version in schemas/${name}/next.json`;
  writer.say(`The check passes. ${draft}, and run "schemaferry release ${name}".`);
  if (unfinished.length > 0) {
    const which = unfinished.length === 1 ? `${unfinished[0]} has` : `${unfinished.length} types have`;
    const command = `schemaferry init ${onlyOf(unfinished)} --contract`;
    writer.say(`${which} no contract yet, since that needs upgraders. To scaffold them, run "${command}".`);
  }
  return undefined;
}

function onlyOf(types: readonly string[]): string {
  return types.length === 1 ? (types[0] as string) : "TYPE";
}

interface Placement {
  /** The types that were named, or `undefined` for all. */
  named: string[] | undefined;
  /** Among the copied files that `check` goes on gating where they lie. */
  originals: FilePair[];
}

function placeSchemas(project: Project, request: InitRequest, writer: Writer): Placement {
  const { root, options } = project;
  const { type, version, contract } = request;
  const sources = request.sources.filter((source) => !namesModel(source));
  const folders = readTypeFolders(project);
  const contracts = migrationFiles(root).map((path) => parse(path).name);
  const isKnown = (name: string): boolean => folders.some((each) => each.type === name) || contracts.includes(name);
  const isPath = (source: string): boolean =>
    !isKnown(source) &&
    (/[\\/*#]/.test(source) || SCHEMA_EXTENSION.test(source) || existsSync(splitArgument(source).path));
  const isFresh = sources.length === 0 && folders.length + contracts.length === 0;
  const targets = isFresh
    ? [mayBeAbsent(targetOf("schemas", root))]
    : sources.filter(isPath).map((source) => targetOf(source, process.cwd()));
  const searched = targets.map(({ base }) => base);
  const files = new SchemaFiles(project, workingTree, searched);
  const copies = planCopies(targets, files, { type, version: versionFrom(version).text });
  const inPlace = folders.filter(({ versions }) =>
    versions.some(({ path }) => targets.some(({ matches }) => matches(path))),
  );
  const names = isFresh && copies.length === 0 ? [type ?? "example"] : sources.filter((source) => !isPath(source));
  const started = names.filter((name) => !isKnown(name)).map(checkTypeName);
  if (sources.length > 0 && names.length + copies.length + inPlace.length === 0) {
    throw new InputError(`No schema was found in ${sources.join(", ")}.`);
  }

  // A contract is loaded with esbuild, so its absence must show before anything is written.
  const isSchema = (value: unknown): boolean => classifyInput(value).kind === "schema";
  const mayGetContract =
    copies.some(({ destination, text }) => destination.endsWith(".json") && isSchema(JSON.parse(text))) ||
    inPlace.some(({ versions }) =>
      versions.every(({ path }) => path.endsWith(".json") && isSchema(files.document(path).value)),
    );
  if (contracts.length > 0 || (contract ?? mayGetContract)) loadEsbuild();

  for (const { destination, text } of copies.filter(isMissing)) writer.write(destination, text);
  for (const name of started) writer.write(join(root, "schemas", name, "next.json"), starterFor(name));
  if (started.length > 0 && contract !== false) mkdirSync(join(root, "migrations"), { recursive: true });
  const settings = JSON.stringify(options, null, 2);
  if (settings !== "{}") {
    if (existsSync(join(root, SETTINGS_FILE)))
      writer.say(`${SETTINGS_FILE} was left as it is: add these options to it.`);
    else writer.write(join(root, SETTINGS_FILE), `${settings}\n`);
  }
  const gated = usualTargets(project, false).filter(({ text }) => text !== ".");
  const twins = copies
    .flatMap((copy) => (isKnown(copy.type) ? [] : copy.source))
    .filter((path) => gated.some(({ matches }) => matches(path)));
  if (twins.length > 0) {
    const first = displayName(twins[0] as string);
    writer.say(`Copied files such as ${first} are still gated where they lie. Delete those that nothing else reads.`);
  }
  return {
    named: request.sources.length === 0 ? undefined : [...names, ...[...copies, ...inPlace].map((each) => each.type)],
    originals: versionPairs(new Set(twins), [], files),
  };
}

function isMissing({ source, destination, text }: Copy): boolean {
  if (!existsSync(destination)) return true;
  if (readFileSync(destination, "utf8") === text) return false;
  throw new InputError(
    `${displayName(destination)} exists and differs from ${displayName(source)}. Nothing was written.`,
  );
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
async function acceptHistory(project: Project, pairs: readonly FilePair[], writer: Writer): Promise<void> {
  const numbered = pairs.filter(({ about }) => about.versions?.new !== "next");
  const { comparisons, problems } = checkPairs(project, numbered);
  const findings = [
    ...comparisons.flatMap(({ changes }) => changes.filter(({ effect }) => effect === "blocks")),
    ...problems.filter(({ severity }) => severity === "error"),
  ];
  const fingerprints = [...new Set(findings.flatMap(({ fingerprint }) => fingerprint ?? []))];
  if (fingerprints.length === 0) return;
  const reason = "Released before the gate was set up";
  await acceptFinding(project.root, ...fingerprints.map((accepted) => ({ accepted, reason })));
  const failed = comparisons.filter(({ status }) => status !== "pass").map(({ file }) => file);
  const understated = problems.flatMap(
    ({ rule, location }) => (rule === "version-understated" && location?.file) || [],
  );
  for (const file of new Set([...failed, ...understated])) {
    writer.say(`Accepted in ${LOCK_FILE} what the number of ${file} understates.`);
  }
}
