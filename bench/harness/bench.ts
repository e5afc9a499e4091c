import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { measureProcess, type NodeRun } from "./processes.js";
import { formatDuration, formatMemory, formatRatio, markdownTable, median, type Row } from "./table.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

/** How long one sample of a function lasts at least, in milliseconds: far above the clock's grain. */
const SAMPLE = 20;

interface Timing {
  /** How many items one call handles. Times are then per item. */
  items?: number;
  /** Samples of each contender. By default as many as fit in a few seconds, and at least three. */
  rounds?: number;
}

/**
 * What each file of bench/ is given. Contenders take turns, so that the machine's drift falls on all alike, and
 * tables give medians, relative to the first contender.
 */
export class Bench {
  constructor(
    readonly shared: string,
    /** A short run that shows that the benchmarks work. Its figures are not for quoting. */
    readonly quick: boolean,
  ) {}

  /** Times functions in this process, and returns each one's median in milliseconds. */
  async functions(title: string, contenders: Record<string, () => unknown>, timing: Timing = {}) {
    const samplers = Object.values(contenders).map(samplerOf);
    for (const sample of samplers) await sample();
    const times = (await this.takeTurns(samplers, timing)).map((samples) => median(samples) / (timing.items ?? 1));
    const rows = Object.keys(contenders).map((name, index) => timeRow(name, times, index));
    this.table(title, rows);
    return times;
  }

  /** Times whole `node` processes, with their CPU time and peak memory, and returns each one's median wall time. */
  async processes(title: string, contenders: Record<string, NodeRun>, timing: Pick<Timing, "rounds"> = {}) {
    const samplers = Object.values(contenders).map((run) => () => measureProcess(run));
    const costs = await this.takeTurns(samplers, timing);
    const times = costs.map((samples) => median(samples.map(({ wall }) => wall)));
    const names = Object.keys(contenders);
    const rows = costs.map((samples, index) => ({
      ...timeRow(names[index] as string, times, index),
      CPU: formatDuration(median(samples.map(({ cpu }) => cpu))),
      "Peak memory": formatMemory(Math.max(...samples.map(({ peakKibibytes }) => peakKibibytes))),
    }));
    this.table(title, rows);
    return times;
  }

  table(title: string, rows: readonly Row[]): void {
    console.log(`\n### ${title}\n\n${markdownTable(rows)}`);
  }

  /** An empty folder, removed at exit, in which `import "schemaferry"` resolves. */
  scratch(): string {
    const parent = mkdtempSync(join(tmpdir(), "schemaferry-bench-"));
    process.on("exit", () => rmSync(parent, { recursive: true, force: true }));
    for (const folder of ["node_modules", "project"]) mkdirSync(join(parent, folder));
    symlinkSync(ROOT, join(parent, "node_modules/schemaferry"));
    return join(parent, "project");
  }

  private async takeTurns<T>(samplers: (() => T | Promise<T>)[], { rounds }: Timing): Promise<T[][]> {
    const [least, most] = this.quick ? [1, 3] : [rounds ?? 3, rounds ?? 21];
    const deadline = performance.now() + (this.quick ? 500 : 3000);
    const samples = samplers.map((): T[] => []);
    globalThis.gc?.();
    for (let round = 0; round < least || (round < most && performance.now() < deadline); round++) {
      for (const [index, sample] of samplers.entries()) samples[index]?.push(await sample());
    }
    return samples;
  }
}

function timeRow(name: string, times: number[], index: number): Row {
  const time = times[index] as number;
  return { "": name, Time: formatDuration(time), Relative: formatRatio(time / (times[0] as number)) };
}

/** Gives the time of one call, from a batch of calls that grows until it fills a sample. */
function samplerOf(work: () => unknown): () => Promise<number> {
  let calls = 1;
  return async () => {
    for (; ; calls *= 2) {
      const start = performance.now();
      for (let call = 0; call < calls; call++) {
        const result = work();
        if (result instanceof Promise) await result;
      }
      const elapsed = performance.now() - start;
      if (elapsed >= SAMPLE) return elapsed / calls;
    }
  };
}
