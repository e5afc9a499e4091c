import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { contractsOf, type Task } from "./job.js";
import { type MigrateJob, migrateProcessor } from "./migrate/processor.js";
import { type ReplayJob, replayProcessor } from "./replay/processor.js";
import { loadProposed } from "./replay/proposed.js";
import type { Done } from "./thread.js";

const job: MigrateJob | ReplayJob = workerData;
const contracts = await contractsOf(job);
const processor =
  "schema" in job
    ? replayProcessor(await loadProposed(job.schema, contracts), contracts, job.settings)
    : migrateProcessor(contracts, job.settings);

const port = parentPort as MessagePort;
port.on("message", (task: Task) => {
  const done: Done<unknown> = { result: processor(task), slab: task.bytes.buffer };
  port.postMessage(done, [done.slab]);
});
port.postMessage(undefined);
