import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const USAGE = fileURLToPath(new URL("usage.cjs", import.meta.url));

export interface NodeRun {
  /** What follows `node`. */
  args: string[];
  cwd?: string;
  /** The exit code that shows that the work was done. 0 by default. */
  status?: number;
  /** Untimed work before each run, such as removing the last run's output. */
  before?: () => void;
}

export interface ProcessCost {
  wall: number;
  cpu: number;
  peakKibibytes: number;
}

/** Runs `node` once, discarding what it prints. */
export function measureProcess({ args, cwd, status = 0, before }: NodeRun): ProcessCost {
  before?.();
  const start = performance.now();
  const result = spawnSync(process.execPath, ["--require", USAGE, ...args], {
    cwd,
    // Node reads this file as it starts, which would add the same large time to every contender.
    env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined },
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const wall = performance.now() - start;
  if (result.status !== status) {
    throw new Error(`node ${args.join(" ")} exited ${result.status}, not ${status}:\n${result.stderr.slice(0, 2000)}`);
  }
  const usage: NodeJS.ResourceUsage = JSON.parse(result.output[3] as string);
  return { wall, cpu: (usage.userCPUTime + usage.systemCPUTime) / 1000, peakKibibytes: usage.maxRSS };
}
