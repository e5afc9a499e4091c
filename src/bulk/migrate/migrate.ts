import { InputError } from "../../json/input-error.js";
import type { Contract } from "../../runtime/contract.js";
import type { CompiledMigration } from "../../workspace/migrations/compile.js";
import type { Project } from "../../workspace/settings/project.js";
import type { Cause } from "../input/records.js";
import { knownBytes, listSources } from "../input/sources.js";
import { contractsOf } from "../job.js";
import { selected } from "../locator.js";
import { chooseDestination, type DestinationOptions, writesLines } from "../output/destination.js";
import { Outputs } from "../output/outputs.js";
import { processSources } from "../pipeline.js";
import { runOptions, type StoreRequest } from "../request.js";
import { Tally, type TallyRow } from "../tally.js";
import { type Fate, type MigrateJob, migrateProcessor } from "./processor.js";
import type { Target } from "./rewriter.js";

export interface MigrateRequest extends StoreRequest, Target, DestinationOptions {
  dryRun?: boolean | undefined;
  onReject(rejection: Rejection): void;
}

export interface Rejection extends Cause {
  file: string;
  line: number;
}

/** `read` is always `written + rejected`, and `written` is `migrated + current + passed`. */
export interface MigrateSummary extends Record<"read" | "written" | Fate, number> {
  /** A `stopped` run met a bad record with nowhere to keep it, and changed no file. */
  status: "done" | "dry-run" | "stopped";
  versions: TallyRow<Fate>[];
  skippedFiles: string[];
}

export async function migrate(
  project: Project,
  migrations: CompiledMigration[],
  request: MigrateRequest,
): Promise<MigrateSummary> {
  const { selection, to, normalized, lossy, rejects, dryRun } = request;
  const sources = listSources(request.paths);
  const destination = chooseDestination(sources, request);
  const bytes = knownBytes(sources.files);
  const contracts = await contractsOf({ migrations, bytes });
  checkRequest(contracts, request, project.root);

  const options = runOptions(request, contracts);
  const lines = writesLines(destination, sources);
  const stopAtReject = rejects === undefined && !dryRun;
  const settings = { selection, to, normalized, lossy, lines, stopAtReject, maxRecordBytes: options.maxRecordBytes };
  const processor = migrateProcessor(contracts, settings);
  const tally = new Tally<Fate>();
  const summary = (status: MigrateSummary["status"]): MigrateSummary => ({
    status,
    read: tally.total("migrated", "current", "passed", "rejected"),
    written: tally.total("migrated", "current", "passed"),
    rejected: tally.total("rejected"),
    migrated: tally.total("migrated"),
    current: tally.total("current"),
    passed: tally.total("passed"),
    versions: tally.sorted(),
    skippedFiles: sources.skipped,
  });

  const outputs = dryRun ? undefined : new Outputs(destination, sources.files);
  try {
    if (rejects !== undefined) outputs?.openRejects(rejects);
    const job: MigrateJob = { migrations, bytes, settings };
    for await (const { file, result } of processSources(sources.files, processor, job, options)) {
      if (result === undefined) {
        await outputs?.begin(file, lines ? "lines" : file.form);
        continue;
      }
      tally.merge(result.rows);
      const changed = result.rows.some(({ fate }) => fate === "migrated");
      await outputs?.write(result.output, changed);
      for (const { line, cause } of result.rejections) request.onReject({ file: file.name, line, ...cause });
      if (stopAtReject && result.rejections.length > 0) return summary("stopped");
      if (result.rejected.length > 0) await outputs?.reject(result.rejected);
    }
    await outputs?.commit();
    return summary(dryRun ? "dry-run" : "done");
  } finally {
    outputs?.discard();
  }
}

/** Refuses at the start what would otherwise reject every record. */
function checkRequest(contracts: readonly Contract[], { selection, to }: MigrateRequest, root: string): void {
  if (contracts.length === 0) {
    throw new InputError(
      `Found no contract in migrations/ under ${root}. Run migrate in a project, or start one with "schemaferry init".`,
    );
  }
  const chosen = selected(contracts, selection);
  if (chosen.length === 0) {
    throw new InputError(
      `--type ${selection.type} has no contract. The types are ${contracts.map(({ type }) => type).join(", ")}.`,
    );
  }
  const supported = chosen.map(({ type, versions }) => `${type} has ${versions.map(({ name }) => name).join(", ")}`);
  const { assumeVersion } = selection;
  if (assumeVersion !== undefined && !chosen.some(({ table }) => table.find(assumeVersion))) {
    throw new InputError(`--assume-version ${assumeVersion} is not a registered version: ${supported.join("; ")}.`);
  }
  if (to !== undefined && !chosen.some(({ table }) => table.get(to))) {
    throw new InputError(`--to ${to} is not a registered version: ${supported.join("; ")}.`);
  }
}
