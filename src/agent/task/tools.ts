import { excerpt, pathExcerpt } from "../../json/excerpt.js";
import { formatPointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import { canonicalJson } from "../approval/canonical.js";
import { type Checked, issue, issuesUnder, messageOf } from "../issues.js";
import type { ToolCall } from "../protocol/outcome.js";
import { idempotencyKeyOf } from "../store/records.js";
import { type Job, notAllowed } from "./admission.js";
import type { BoundTool } from "./binding.js";

/** Stops the run unless the task may use this tool. */
export function toolFor({ task, binding, run }: Job, name: string): BoundTool {
  const tool = task.tools === undefined || task.tools.includes(name) ? binding.tools.get(name) : undefined;
  if (tool === undefined) throw run.stop("TOOL_ERROR", notAllowed(excerpt(messageOf(name))));
  return tool;
}

/** The arguments as the tool gets them: a copy of its own, so that its edits cannot change what a retry does. */
export function argumentsFor({ input, undeclared }: BoundTool, call: ToolCall): Checked<unknown> {
  const read: Checked<unknown> = input?.read(call.arguments) ?? { ok: true, value: call.arguments };
  const issues = read.ok ? undeclaredIn(call.arguments, undeclared) : read.issues;
  if (!read.ok || issues.length > 0) return { ok: false, issues: argumentIssues(call.tool, issues) };
  return read.value === call.arguments ? { ok: true, value: structuredClone(read.value) } : read;
}

export function argumentIssues(tool: string, issues: readonly Issue[]): Issue[] {
  const named = issues.map((found) => ({ ...found, message: `In the call to ${tool}: ${found.message}` }));
  return issuesUnder("/arguments", named);
}

function undeclaredIn(args: JsonValue, undeclared: BoundTool["undeclared"]): Issue[] {
  return (undeclared?.find(args) ?? []).flatMap(({ path }) =>
    issue("unknown_argument", "The tool's schema does not declare this key.", pathExcerpt(formatPointer(path))),
  );
}

/** Stops the run unless the task may make this call, and gives the function that makes it. */
export function prepare(job: Job, call: ToolCall): (idempotencyKey: string) => unknown {
  const tool = toolFor(job, call.tool);
  const args = argumentsFor(tool, call);
  if (!args.ok) throw job.run.stop("TOOL_ERROR", args.issues);
  return (idempotencyKey) => tool.run(args.value, { task: job.given, signal: job.run.signal, idempotencyKey });
}

export function toolFailed({ run }: Job, call: ToolCall, error: unknown): Error {
  return run.stop("TOOL_ERROR", issue("tool_failed", `${call.tool} failed: ${messageOf(error)}`), error);
}

/** Runs a read-only tool, twice if it fails and is safe to repeat. */
export async function consult(job: Job, call: ToolCall): Promise<unknown> {
  const key = idempotencyKeyOf(job.journal.executionId, call.tool, canonicalJson(call.arguments));
  for (let retries = toolFor(job, call.tool).safeToRepeat ? 1 : 0; ; retries--) {
    try {
      return await job.run.step(() => prepare(job, call)(key));
    } catch (error) {
      job.run.throwIfStopped();
      if (retries === 0) throw toolFailed(job, call, error);
    }
  }
}
