import type { Piscina } from "piscina";
import { InputError } from "../../json/input-error.js";
import type { Job } from "./job.js";
import type { Task } from "./pipeline.js";

/** Worker threads that each set `job` up once, and then take batches. */
export class Pool<Result> {
  private readonly threads: Promise<Piscina<Task, Result>>;

  constructor(job: Job, size: number) {
    this.threads = import("piscina").then(({ Piscina }) => {
      const threads = new Piscina<Task, Result>({
        filename: new URL("./batch.worker.js", import.meta.url).href,
        workerData: job,
        minThreads: size,
        maxThreads: size,
        // A thread always has its next batch at hand, and does not wait for the main one to be scheduled.
        concurrentTasksPerWorker: 2,
        // Threads that block between tasks would hold back whatever an upgrader logs.
        atomics: "disabled",
        // Parsed records die young, so V8's larger default would only add memory.
        resourceLimits: { maxYoungGenerationSizeMb: 8 },
      });
      // A thread that fails while it has no batch has lost nothing, and is replaced.
      return threads.on("error", () => {});
    });
  }

  async run(task: Task): Promise<Result> {
    const threads = await this.threads;
    try {
      return await threads.run(task, { transferList: [task.bytes.buffer] });
    } catch (error) {
      const place = `${task.file}:${task.spans[2]}`;
      throw new InputError(`${place}: a worker thread died on the records from here on (${(error as Error).message})`);
    }
  }

  async stop(): Promise<void> {
    await (await this.threads).destroy();
  }
}
