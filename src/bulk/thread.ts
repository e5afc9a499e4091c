import { Worker } from "node:worker_threads";
import { InputError } from "../json/input-error.js";
import type { Job, Task } from "./job.js";

/** A result, and the memory of its batch, which the result may point into. */
export interface Done<Result> {
  result: Result;
  slab: ArrayBuffer;
}

/** A thread always has its next batches at hand, and does not wait while the main one works on its own. */
const MOST_TASKS = 4;

/** A worker thread that sets `job` up once, says so with an empty message, and then answers batches in order. */
export class Thread<Result> {
  private readonly worker: Worker;
  private readonly tasks: { task: Task; resolve(done: Done<Result>): void; reject(error: Error): void }[] = [];
  /** It takes nothing while it starts: a batch that waited for that would hold up all that come after it. */
  private state: "starting" | "running" | "dead" = "starting";

  constructor(job: Job) {
    // Parsed records die young, so V8's larger default would only add memory.
    const resourceLimits = { maxYoungGenerationSizeMb: 24 };
    this.worker = new Worker(new URL("./batch.worker.js", import.meta.url), { workerData: job, resourceLimits })
      .on("message", (done: Done<Result>) => {
        if (this.state === "starting") this.state = "running";
        else this.tasks.shift()?.resolve(done);
      })
      .on("error", (error) => this.die(error instanceof Error ? error.message : String(error)))
      .on("exit", (code) => this.die(`exit code ${code}`));
  }

  get hasRoom(): boolean {
    return this.state === "running" && this.tasks.length < MOST_TASKS;
  }

  run(task: Task): Promise<Done<Result>> {
    this.worker.postMessage(task, [task.bytes.buffer]);
    return new Promise((resolve, reject) => this.tasks.push({ task, resolve, reject }));
  }

  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  /** A thread that dies while it has no batch has lost nothing, and the others do its work. */
  private die(reason: string): void {
    this.state = "dead";
    for (const { task, reject } of this.tasks.splice(0)) reject(new InputError(deathOn(task, reason)));
  }
}

export function deathOn({ file, spans }: Task, reason: string): string {
  return `${file}:${spans[0]}: a worker thread died on the records from here on (${reason})`;
}
