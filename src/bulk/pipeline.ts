import { Readable } from "node:stream";
import { openSource, type ReadOptions } from "./input/chunks.js";
import { Slabs } from "./input/slabs.js";
import { knownBytes, type OpenFile, type Source } from "./input/sources.js";
import { type Batch, type SplitOptions, splitRecords } from "./input/split.js";
import type { Job, Processor, Task } from "./job.js";
import { type Done, deathOn, Thread } from "./thread.js";
import { tuneForBatches } from "./tuning.js";

export interface Progress {
  /** Stored bytes read so far, and in all where that is known. */
  bytes: number;
  total: number | undefined;
}

export interface RunOptions extends SplitOptions {
  /** How many threads work on a large input. */
  jobs: number;
  /** The size from which an input is large. */
  poolFromBytes: number;
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** With no `result`, the start of a file. A result holds good until the next is asked for. */
export interface Outcome<Result> extends Partial<Done<Result>> {
  file: OpenFile;
}

/** Passing a smaller batch to a thread costs more than working on it. */
const POOLED_BATCH_BYTES = 8 << 10;
/** How many batches a thread may have in hand, so that none waits for a slower one's to be written. */
const BATCHES_A_THREAD = 6;

/**
 * Runs `processor` over every batch of the sources, and yields the outcomes in order. Only a few batches are in
 * hand at a time. `job` describes the same work to other threads; without it, none is started.
 */
export async function* processSources<Result>(
  sources: readonly Source[],
  processor: Processor<Result>,
  job: Job | undefined,
  options: RunOptions,
): AsyncGenerator<Outcome<Result>> {
  const known = knownBytes(sources);
  const total = sources.every(({ size }) => size !== undefined) ? known : undefined;
  let bytes = 0;
  let batched = 0;
  const threads: Thread<Result>[] = [];
  let running: Task | undefined;

  async function work({ file, batch }: Step): Promise<Outcome<Result>> {
    if (batch === undefined) return { file };
    const task = { ...batch, file: file.name, form: file.form };
    tuneForBatches(batched, batched + batch.bytes.length, total);
    batched += batch.bytes.length;
    const large = Math.max(known, batched) >= options.poolFromBytes && batch.bytes.length >= POOLED_BATCH_BYTES;
    while (large && job !== undefined && threads.length < options.jobs - 1) threads.push(new Thread(job));
    // This thread is one of the jobs: it takes what the others have no room for.
    const thread = large && batch.part === undefined ? threads.find(({ hasRoom }) => hasRoom) : undefined;
    if (thread !== undefined) return { file, ...(await thread.run(task)) };
    running = task;
    const result = processor(task);
    running = undefined;
    return { file, result, slab: task.bytes.buffer };
  }

  /** An upgrader that calls `process.exit` would otherwise end the run without a word, and perhaps as a success. */
  function reportExit(code: number): void {
    if (running === undefined) return;
    process.stderr.write(`schemaferry: ${deathOn(running, `exit code ${code}`)}\n`);
    process.exitCode = 2;
  }

  const reading = new AbortController();
  const slabs = new Slabs();
  const onRead = (amount: number): void => {
    bytes += amount;
    options.onProgress?.({ bytes, total });
  };
  const steps = readSources(sources, { ...options, signal: reading.signal, onRead }, slabs);
  const window = { concurrency: options.jobs * BATCHES_A_THREAD, highWaterMark: 0 };
  process.on("exit", reportExit);
  try {
    for await (const outcome of Readable.from(steps, { highWaterMark: 1 }).map(work, window)) {
      yield outcome;
      if (outcome.slab !== undefined) slabs.give(outcome.slab);
    }
  } finally {
    process.off("exit", reportExit);
    reading.abort();
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}

/** Every file begins with a step that has no batch, so that an empty one is heard of too. */
interface Step {
  file: OpenFile;
  batch?: Batch;
}

async function* readSources(sources: readonly Source[], options: SplitOptions & ReadOptions, slabs: Slabs) {
  for (const source of sources) {
    const { gzip, chunks } = await openSource(source, options);
    const { form, batches } = await splitRecords(source.name, chunks, options, slabs);
    const file = { ...source, form, gzip };
    yield { file };
    for await (const batch of batches) yield { file, batch };
  }
}
