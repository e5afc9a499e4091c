import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../json/input-error.js";
import type { SchemaNode } from "../../schema/node.js";
import { ARRAY, OBJECT } from "../../schema/types.js";
import { compileMigrations, migrationFiles } from "../../workspace/migrations/compile.js";
import { splitArgument } from "../../workspace/schemas/argument.js";
import type { Project } from "../../workspace/settings/project.js";
import { stemOf } from "../../workspace/version-name.js";
import { describedTypes } from "../described.js";
import { knownBytes, listSources } from "../input/sources.js";
import type { SplitOptions } from "../input/split.js";
import { contractsOf } from "../job.js";
import { processSources } from "../pipeline.js";
import { runOptions, type StoreRequest } from "../request.js";
import { Tally, type TallyRow } from "../tally.js";
import { type Group, Groups } from "./groups.js";
import { type ReplayJob, replayProcessor, type Verdict } from "./processor.js";
import { loadProposed } from "./proposed.js";

export interface ReplayReport {
  schema: string;
  /** `checked` is `passed + failed`. */
  checked: number;
  passed: number;
  failed: number;
  /** Records that were not validated, since they are damaged or hold what parsing would change. */
  unreadable: number;
  /** Records of other types. */
  skipped: number;
  groups: Group[];
  versions: TallyRow<Verdict>[];
  skippedFiles: string[];
}

export async function replay(project: Project, argument: string, request: StoreRequest): Promise<ReplayReport> {
  const { path, fragment } = splitArgument(argument);
  const sources = listSources(request.paths);
  const migrations = await compileMigrations(migrationFiles(project.root));
  const bytes = knownBytes(sources.files);
  const contracts = await contractsOf({ migrations, bytes });

  // A file of the registry is a schema for its folder's type.
  const folder = dirname(resolve(path));
  const isRegistered = fragment === undefined && dirname(folder) === join(project.root, "schemas");
  const registered = isRegistered ? { type: basename(folder), version: stemOf(path) } : undefined;
  const [module] = await compileMigrations(/\.[cm]?[jt]s$/.test(path) ? [resolve(path)] : []);
  const schema = { argument, project, module, registered };
  const proposed = await loadProposed(schema, contracts);

  const options = {
    ...runOptions(request, contracts),
    arrayForm: request.selection.pointer.length === 0 ? arrayFormFor(proposed.schema) : undefined,
  };
  const selection = { ...request.selection, type: request.selection.type ?? registered?.type };
  const settings = { selection, maxRecordBytes: options.maxRecordBytes };
  // Other threads could not read again a schema that came through a pipe.
  const job: ReplayJob | undefined = statSync(path).isFile() ? { migrations, bytes, settings, schema } : undefined;

  const tally = new Tally<Verdict>();
  const groups = new Groups();
  const processor = replayProcessor(proposed, contracts, settings);
  for await (const { result } of processSources(sources.files, processor, job, options)) {
    tally.merge(result?.rows ?? []);
    for (const group of result?.groups ?? []) groups.add(group);
  }

  const [passed, failed, skipped] = [tally.total("passes"), tally.total("fails"), tally.total("skipped")];
  const unreadable = tally.total("unreadable");
  if (passed + failed + unreadable === 0) throw nothingReplayed(selection.type, tally);
  const versions = tally.sorted();
  return {
    schema: argument,
    checked: passed + failed,
    passed,
    failed,
    unreadable,
    skipped,
    groups: groups.list(),
    versions,
    skippedFiles: sources.skipped,
  };
}

/** Under a schema of arrays, a file that holds one array holds one record. */
function arrayFormFor(schema: SchemaNode): SplitOptions["arrayForm"] {
  const types = describedTypes(schema);
  if (!(types & ARRAY)) return undefined;
  return types & OBJECT ? "unclear" : "documents";
}

function nothingReplayed(type: string | undefined, tally: Tally<Verdict>): InputError {
  if (tally.rows.length === 0) return new InputError("Nothing was replayed: the input holds no record.");
  const others = tally
    .sorted()
    .slice(0, 10)
    .map((row) => row.type);
  return new InputError(
    `Nothing was replayed: no record is of type ${type}. --type chooses among ${others.join(", ")}.`,
  );
}
