import { excerpt } from "../json/excerpt.js";
import type { Issue } from "../validate/issue.js";

const MAX_ISSUES = 10;
const MAX_TEXT = 300;

/** One output that was refused. */
export interface FailedAttempt {
  /** Counts from 1. */
  attempt: number;
  code: string;
  issues: readonly Issue[];
  /** What the diagnostics sink threw, if it did. */
  diagnosticsError?: unknown;
}

/** Receives each refused output as the model gave it. Nothing else keeps raw output, which may hold secrets. */
export type DiagnosticsSink = (event: FailedAttempt & { raw: unknown }) => unknown;

/** A broken sink must not decide what becomes of the work, so its error is recorded and not thrown. */
export async function diagnose(sink: DiagnosticsSink | undefined, failed: FailedAttempt, raw: unknown): Promise<void> {
  try {
    await sink?.({ ...failed, issues: failed.issues.map((issue) => ({ ...issue })), raw });
  } catch (error) {
    failed.diagnosticsError = error;
  }
}

/** Issues as a model gets them. Paths and messages quote its own output, so their length is bounded too. */
export function feedbackOf(issues: readonly Issue[], limit = MAX_ISSUES): Issue[] {
  const clip = (text: string): string => excerpt(text, MAX_TEXT);
  return issues.slice(0, limit).map(({ path, code, message }) => ({ path: clip(path), code, message: clip(message) }));
}

/**
 * Whether a reply that did not validate is a provider's refusal: no content at all, a message or a part with OpenAI's
 * `refusal`, or a message with Anthropic's `stop_reason` of that name.
 */
export function isRefusal(reply: unknown): boolean {
  if (reply === null || reply === undefined) return true;
  const { refusal, stop_reason } = reply as { refusal?: unknown; stop_reason?: unknown };
  return typeof refusal === "string" || stop_reason === "refusal";
}
