import { move, transferableSymbol, valueSymbol, workerData } from "piscina";
import { loadSchema } from "../files/argument.js";
import { contractsOf, type Job } from "./job.js";
import { migrateProcessor } from "./migrate/processor.js";
import type { Processor } from "./pipeline.js";
import { replayProcessor } from "./replay/processor.js";

async function setUp(job: Job): Promise<Processor<unknown>> {
  const contracts = await contractsOf(job.migrations);
  if (job.kind === "replay") return replayProcessor(loadSchema(job.schema, job.project), contracts, job.settings);
  const processor = migrateProcessor(contracts, job.settings);
  return (task) => {
    const result = processor(task);
    return move({ [transferableSymbol]: [result.output.buffer], [valueSymbol]: result } as never);
  };
}

export default setUp(workerData);
