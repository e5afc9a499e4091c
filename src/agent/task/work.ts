import { excerpt } from "../../json/excerpt.js";
import { isBytes } from "../../json/parse/decode.js";
import type { JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import { diagnose, type FailedAttempt, feedbackOf, isRefusal } from "../feedback.js";
import { issue, messageOf } from "../issues.js";
import type { FailureCode } from "../protocol/codes.js";
import type { WorkerResult } from "../protocol/documents.js";
import type { Draft, ToolCall } from "../protocol/outcome.js";
import type { Job } from "./admission.js";
import { Attempt, omittedCalls } from "./attempt.js";
import { semanticIssues } from "./checks.js";

type Answer = { raw: unknown } | { raw: undefined; thrown: unknown };

interface Fault {
  readonly code: FailureCode;
  readonly issues: readonly Issue[];
  readonly isRepairable: boolean;
  readonly cause?: unknown;
}

/** Calls the worker, and holds its result to the second gate. Only the accepted attempt's proposals count. */
export async function work(job: Job): Promise<Draft> {
  const { task, given, binding, options, run } = job;
  const { contract } = binding;
  const lastAttempt = contract.policy.reversible ? Math.min(2, contract.policy.maxAttempts) : 1;
  let issues: readonly Issue[] = [];
  let discarded: readonly ToolCall[] = [];
  for (let number = 1; ; number++) {
    const attempt = new Attempt(job);
    const { callTool } = attempt;
    const request = { task: given, contract, attempt: number, issues: feedbackOf(issues), discarded, callTool };
    const answer: Answer = await run
      .step(() => options.worker({ ...request, signal: run.signal }))
      .then(
        (raw) => ({ raw }),
        (thrown) => ({ raw: undefined, thrown }),
      );
    const ended = attempt.end();
    const { calls, repeated } = attempt;
    const judged = judge(job, answer, attempt);
    await ended;
    const found = "output" in judged ? await withMeaning(job, judged, calls) : judged;
    if ("status" in found && found.status === "succeeded") {
      const omitted = omittedCalls(discarded, calls);
      const doubts = { ...(repeated.length > 0 && { repeated }), ...(omitted.length > 0 && { omitted }) };
      return Object.freeze({ task, output: found.output, calls, ...doubts });
    }
    if (calls.length > 0) run.record.discarded = [...discarded, ...calls];
    discarded = calls;
    if ("status" in found) throw ownFailure(job, found);
    if (found.code === "WORKER_ERROR" && !found.isRepairable) throw run.stop(found.code, found.issues, found.cause);
    issues = found.issues;
    const failed: FailedAttempt = { attempt: number, code: found.code, issues };
    run.record.attempts.push(failed);
    await run.step(() => diagnose(options.diagnostics, failed, answer.raw));
    if (!found.isRepairable || number === lastAttempt) throw run.stop(found.code, issues, found.cause);
  }
}

function judge({ binding, task }: Job, answer: Answer, { badArguments }: Attempt): WorkerResult | Fault {
  if (badArguments !== undefined) return { code: "TOOL_ERROR", issues: badArguments, isRepairable: true };
  if ("thrown" in answer) {
    const { thrown: cause } = answer;
    const message = messageOf(cause);
    // What `JSON.parse` throws in a worker that parses its model's reply, or a tool call's arguments, itself.
    const isRepairable = cause instanceof SyntaxError && message.includes("JSON");
    const issues = isRepairable
      ? issue("invalid_json", message)
      : issue("worker_failed", `The worker threw: ${message}`);
    return { code: "WORKER_ERROR", issues, isRepairable, cause };
  }
  const validation = binding.validateResult(answer.raw, task);
  if (validation.ok || validation.code === "NOT_SUCCEEDED") return validation.result;
  const { code, issues } = validation;
  const isRepairable = "result" in validation ? !isRefusal(validation.result.output) : isBrokenJson(answer.raw, issues);
  return { code, issues, isRepairable };
}

/** Text that sets out to be a result and cannot be read, such as a reply that was cut. Prose is a model's refusal. */
function isBrokenJson(raw: unknown, [first]: readonly Issue[]): boolean {
  const text = isBytes(raw) ? new TextDecoder().decode(raw as Uint8Array) : raw;
  return typeof text === "string" && text.includes("{") && first !== undefined && TEXT_FAULTS.includes(first.code);
}

const TEXT_FAULTS = ["invalid_json", "invalid_utf8", "duplicate_key"];

async function withMeaning(job: Job, result: WorkerResult, calls: readonly ToolCall[]): Promise<WorkerResult | Fault> {
  if (result.status !== "succeeded") return result;
  const issues = await semanticIssues(job, result.output, calls);
  return issues.length === 0 ? result : { code: "SEMANTIC_CHECK_FAILED", issues, isRepairable: true };
}

/** Nothing in such a result has been validated, so none of it goes into the runner's own. */
function ownFailure({ run }: Job, { status, output, failureCode }: WorkerResult<JsonValue>): Error {
  run.record.review = { output, proposals: [], workerCode: failureCode && excerpt(failureCode, 100) };
  const code = status === "failed" ? "WORKER_FAILED" : "REVIEW_REQUESTED";
  return run.stop(code, issue("worker_status", `The worker gave the status "${status}".`, "/status"));
}
