import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export interface Pair {
  id: string;
  old: unknown;
  new: unknown;
  /** Whether every document valid under `old` is valid under `new`, where that is known. */
  backward?: boolean;
  forward?: boolean;
}

/** The share of each set that must be right, and whether directions with no label count. */
export const SETS = {
  reports: { target: 1, labelledOnly: false },
  refactors: { target: 1, labelledOnly: false },
  mcp: { target: 1, labelledOnly: false },
  iglu: { target: 1, labelledOnly: false },
  containment: { target: 0.999, labelledOnly: true },
  schemastore: { target: 0.995, labelledOnly: false },
  hard: { target: 0.97, labelledOnly: true },
};

export type SetName = keyof typeof SETS;

export function readPairs(shared: string, set: SetName): Pair[] {
  const path = join(shared, "corpus", `${set}.jsonl`);
  const bytes = existsSync(path) ? readFileSync(path) : gunzipSync(readFileSync(`${path}.gz`));
  return bytes
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}
