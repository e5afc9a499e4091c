import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import { contractsOf, type Task } from "./job.js";
import { type MigrateJob, migrateProcessor } from "./migrate/processor.js";
import type { Done } from "./pool.js";
import { type ReplayJob, replayProcessor } from "./replay/processor.js";
import { loadProposed } from "./replay/proposed.js";

async function setUp(job: MigrateJob | ReplayJob): Promise<(task: Task | undefined) => unknown> {
  const contracts = await contractsOf(job);
  const processor =
    "schema" in job
      ? replayProcessor(await loadProposed(job.schema, contracts), contracts, job.settings)
      : migrateProcessor(contracts, job.settings);
  return (task) => {
    if (task === undefined) return undefined; // Only asks whether this thread has started.
    const done: Done<unknown> = { result: processor(task), slab: task.bytes.buffer };
    return move({ [transferableSymbol]: [done.slab], [valueSymbol]: done } as never);
  };
}

export default setUp(workerData);
