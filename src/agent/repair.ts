import { InputError } from "../json/input-error.js";
import { checkSettings } from "../runtime/settings.js";
import type { Issue } from "../validate/issue.js";
import { type DiagnosticsSink, diagnose, type FailedAttempt, feedbackOf, isRefusal } from "./feedback.js";

const MOST_ATTEMPTS = 10;

const SETTINGS = {
  generate: "function",
  validate: "function",
  maxAttempts: "number",
  maxIssues: "number",
  diagnostics: "function",
  signal: "object",
};

type Validation = { ok: true } | { ok: false; code: string; fault?: string; issues: readonly Issue[] };

export interface RepairOptions<Raw, Result extends Validation> {
  /** Asks the model for a whole output. `issues` says what was wrong with `previous`, and is empty at first. */
  generate(request: {
    attempt: number;
    issues: Issue[];
    previous: Raw | undefined;
    signal: AbortSignal | undefined;
  }): Raw | Promise<Raw>;
  /** A reader's `read` or `readPayload`, a registry's `normalize`, or the like. A `fault` other than `"input"` is final. */
  validate(raw: Raw): Result | Promise<Result>;
  /** Calls to `generate`, the first included: 3 by default, 10 at most. */
  maxAttempts?: number | undefined;
  /** Issues shown to the model each time: 10 by default. */
  maxIssues?: number | undefined;
  diagnostics?: DiagnosticsSink | undefined;
  /** Rejects the call with the signal's reason, at once. `generate` gets it too. */
  signal?: AbortSignal | undefined;
}

export type Repaired<Result extends Validation> = { attempts: FailedAttempt[] } & (
  | Extract<Result, { ok: true }>
  | {
      ok: false;
      code: "repair_exhausted" | "refused" | Extract<Result, { ok: false }>["code"];
      issues: readonly Issue[];
    }
);

/**
 * Asks for an output until one passes whole, or the attempts are spent. An output is never edited. A refusal that
 * is no fault of the output's form, such as a policy's or the provider's own, ends the loop at once, and the model is not told of it.
 */
export async function generateWithRepair<Raw, Result extends Validation>(
  options: RepairOptions<Raw, Result>,
): Promise<Repaired<Result>> {
  checkSettings("generateWithRepair", options, SETTINGS, ["generate", "validate"]);
  const { generate, validate, diagnostics, maxAttempts = 3, maxIssues, signal } = options;
  if (!Number.isInteger(maxAttempts) || maxAttempts < 1 || maxAttempts > MOST_ATTEMPTS) {
    throw new InputError(`maxAttempts must be a whole number from 1 to ${MOST_ATTEMPTS}, not ${maxAttempts}`);
  }
  if (maxIssues !== undefined && !(Number.isInteger(maxIssues) && maxIssues >= 1)) {
    throw new InputError(`maxIssues must be a whole number of at least 1, not ${maxIssues}`);
  }
  const attempts: FailedAttempt[] = [];
  let raw: Raw | undefined;
  let issues: readonly Issue[] = [];
  for (let attempt = 1; attempt <= maxAttempts; attempt++) {
    const request = { attempt, issues: feedbackOf(issues, maxIssues), previous: raw, signal };
    const reply = await unlessAborted(signal, () => generate(request));
    const result: Validation = await unlessAborted(signal, () => validate(reply));
    raw = reply;
    if (result.ok) return { ...(result as Extract<Result, { ok: true }>), attempts };
    issues = result.issues;
    const failed = { attempt, code: result.code, issues };
    attempts.push(failed);
    await unlessAborted(signal, () => diagnose(diagnostics, failed, reply));
    if ((result.fault ?? "input") !== "input") return { ...(result as Extract<Result, { ok: false }>), attempts };
    if (isRefusal(reply)) return { ok: false, code: "refused", issues, attempts };
  }
  return { ok: false, code: "repair_exhausted", issues, attempts };
}

async function unlessAborted<T>(signal: AbortSignal | undefined, call: () => T | Promise<T>): Promise<T> {
  if (signal === undefined) return call();
  signal.throwIfAborted();
  let onAbort = () => {};
  try {
    return await new Promise<T>((resolve, reject) => {
      onAbort = () => reject(signal.reason);
      signal.addEventListener("abort", onAbort);
      Promise.resolve(call()).then(resolve, reject);
    });
  } finally {
    signal.removeEventListener("abort", onAbort);
  }
}
