import type { Piscina } from "piscina";
import { InputError } from "../json/input-error.js";
import type { Job, Task } from "./job.js";

/** A result, and the memory of its batch, which the result may point into. */
export interface Done<Result> {
  result: Result;
  slab: ArrayBuffer;
}

/** A thread always has its next batches at hand, and does not wait while the main one works on its own. */
const TASKS_A_THREAD = 4;

/** Worker threads that each set `job` up once, and then take batches. */
export class Pool<Result> {
  private readonly threads: Promise<Piscina<Task | undefined, Done<Result>>>;
  /** None until the threads have started: a batch that waited for that would hold up all that come after it. */
  private room = 0;

  constructor(job: Job, size: number) {
    this.threads = import("piscina").then(({ Piscina }) => {
      const threads = new Piscina<Task | undefined, Done<Result>>({
        filename: new URL("./batch.worker.js", import.meta.url).href,
        workerData: job,
        minThreads: size,
        maxThreads: size,
        concurrentTasksPerWorker: TASKS_A_THREAD,
        // Threads that block between tasks would hold back whatever an upgrader logs.
        atomics: "disabled",
        // Parsed records die young, so V8's larger default would only add memory.
        resourceLimits: { maxYoungGenerationSizeMb: 24 },
      });
      // A thread that cannot start says so again with its first batch.
      Promise.allSettled(Array.from({ length: size }, () => threads.run(undefined))).then(() => {
        this.room = size * TASKS_A_THREAD;
      });
      // A thread that fails while it has no batch has lost nothing, and is replaced.
      return threads.on("error", () => {});
    });
  }

  get hasRoom(): boolean {
    return this.room > 0;
  }

  async run(task: Task): Promise<Done<Result>> {
    this.room--;
    const threads = await this.threads;
    try {
      return await threads.run(task, { transferList: [task.bytes.buffer] });
    } catch (error) {
      throw new InputError(deathOn(task, (error as Error).message));
    } finally {
      this.room++;
    }
  }

  async stop(): Promise<void> {
    await (await this.threads).destroy();
  }
}

export function deathOn({ file, spans }: Task, reason: string): string {
  return `${file}:${spans[0]}: a worker thread died on the records from here on (${reason})`;
}
