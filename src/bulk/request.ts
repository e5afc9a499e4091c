import { constants } from "node:buffer";
import { availableParallelism } from "node:os";
import { PARSE_LIMITS } from "../json/parse.js";
import type { Contract } from "../runtime/contract.js";
import type { InputForm } from "./input/scanner.js";
import type { Selection } from "./locator.js";
import type { RunOptions } from "./pipeline.js";

/** Which stored records to read, and how. */
export interface StoreRequest extends Pick<RunOptions, "onProgress"> {
  /** Files and folders; `-` is standard input. */
  paths: readonly string[];
  selection: Selection;
  form?: InputForm | undefined;
  jobs?: number | undefined;
  maxRecordBytes?: number | undefined;
}

/** Each thread has a heap of its own, so memory grows with their number; more are there for the asking. */
const MOST_JOBS = 4;
/** Each thread loads and optimizes all code anew, which a smaller input does not repay unless its upgraders are slow. */
const POOL_FROM_BYTES = { byDefault: 128 << 20, onRequest: 1 << 20 };

export function runOptions(request: StoreRequest, contracts: readonly Contract[]): RunOptions {
  const widest = Math.max(PARSE_LIMITS.maxBytes, ...contracts.map(({ limits }) => limits.maxBytes));
  return {
    form: request.form,
    jobs: request.jobs ?? Math.min(availableParallelism(), MOST_JOBS),
    poolFromBytes: request.jobs === undefined ? POOL_FROM_BYTES.byDefault : POOL_FROM_BYTES.onRequest,
    maxRecordBytes: Math.min(request.maxRecordBytes ?? widest, constants.MAX_STRING_LENGTH),
    onProgress: request.onProgress,
  };
}
