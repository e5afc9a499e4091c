import { issuesOf, readValue } from "../document.js";
import { issuesUnder, messageOf } from "../issues.js";
import { type Job, notAllowed } from "./admission.js";
import type { BoundTool } from "./binding.js";
import type { Effect, ToolCall } from "./outcome.js";
import { issue } from "./run.js";

export interface PermittedCall {
  readonly call: ToolCall;
  readonly tool: BoundTool;
}

/** Stops the run unless the task may make this call. The arguments are copied, so the worker cannot change them later. */
export function permit({ task, binding, run }: Job, name: string, args: unknown): PermittedCall {
  run.throwIfStopped();
  const tool = task.tools === undefined || task.tools.includes(name) ? binding.tools.get(name) : undefined;
  if (tool === undefined) throw run.stop("TOOL_ERROR", notAllowed(messageOf(name)));
  const read = readValue(args);
  const issues = !read.ok ? read.issues : tool.input ? issuesOf(tool.input, read.value) : [];
  if (!read.ok || issues.length > 0) {
    const named = issues.map((found) => ({ ...found, message: `In the call to ${name}: ${found.message}` }));
    throw run.stop("TOOL_ERROR", issuesUnder("/arguments", named));
  }
  return { call: Object.freeze({ tool: name, arguments: read.value }), tool };
}

/** Runs a tool, twice if it fails and is safe to repeat. Given an effect, it notes there what is known so far. */
export async function invoke({ task, run }: Job, { call, tool }: PermittedCall, effect?: Effect): Promise<unknown> {
  let retries = tool.safeToRepeat ? 1 : 0;
  async function once(): Promise<unknown> {
    const note = (known: Partial<Effect>) => effect && Object.assign(effect, known);
    note({ state: "unknown" });
    try {
      // Each try gets a copy of its own, so a tool that edits its arguments cannot change what a retry does.
      const value = await tool.run(structuredClone(call.arguments), { task, signal: run.signal });
      note({ state: "done", value });
      return value;
    } catch (error) {
      note({ state: "failed" });
      throw error;
    }
  }
  for (;;) {
    try {
      return await run.step(once);
    } catch (error) {
      run.throwIfStopped();
      if (retries-- > 0) continue;
      throw run.stop("TOOL_ERROR", issue("tool_failed", `${call.tool} failed: ${messageOf(error)}`), error);
    }
  }
}
