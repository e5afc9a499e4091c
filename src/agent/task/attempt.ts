import type { Issue } from "../../validate/issue.js";
import { canonicalJson } from "../approval/canonical.js";
import { readValue } from "../document.js";
import { describeIssues } from "../issues.js";
import type { ToolCall } from "../protocol/outcome.js";
import type { Job } from "./admission.js";
import { argumentIssues, argumentsFor, consult, toolFor } from "./tools.js";

/** The tool calls of one call to the worker. */
export class Attempt {
  /** What is wrong with the arguments of the call that ended this attempt, if one did. */
  badArguments: readonly Issue[] | undefined;
  readonly #calls = new Map<string, ToolCall>();
  readonly #repeated = new Map<string, ToolCall>();
  readonly #pending: Promise<unknown>[] = [];
  #hasReturned = false;

  constructor(private readonly job: Job) {}

  /** The side effects that were asked for, each once. One with bad arguments is among them. */
  get calls(): readonly ToolCall[] {
    return Object.freeze([...this.#calls.values()]);
  }

  get repeated(): readonly ToolCall[] {
    return Object.freeze([...this.#repeated.values()]);
  }

  readonly callTool = (name: string, args: unknown): Promise<unknown> => {
    const answer = this.#call(name, args);
    // The run itself reports a failure, so a call that the worker never awaits must not crash the process.
    this.#pending.push(answer.catch(() => {}));
    return answer;
  };

  /** Refuses further calls, and waits for those under way: a tool's failure outranks any result. */
  async end(): Promise<void> {
    this.#hasReturned = true;
    if (this.#pending.length > 0) await this.job.run.step(() => Promise.all(this.#pending));
  }

  async #call(name: string, args: unknown): Promise<unknown> {
    if (this.#hasReturned) throw new Error("This attempt has ended, and can call no more tools");
    this.job.run.throwIfStopped();
    const tool = toolFor(this.job, name);
    // A copy, so that the worker cannot change the arguments later.
    const copy = readValue(args);
    const call = Object.freeze({ tool: name, arguments: copy.ok ? copy.value : null });
    const isRepeated = !tool.readOnly && !this.#propose(call);
    const checked = copy.ok ? argumentsFor(tool, call) : { ...copy, issues: argumentIssues(name, copy.issues) };
    if (!checked.ok) this.badArguments ??= checked.issues;
    if (this.badArguments !== undefined) throw new Error(describeIssues(this.badArguments));
    if (tool.readOnly) return consult(this.job, call);
    return isRepeated ? { proposed: true, repeated: true } : { proposed: true };
  }

  /** False if the same call has been proposed already. */
  #propose(call: ToolCall): boolean {
    const text = canonicalJson(call);
    const isNew = !this.#calls.has(text);
    (isNew ? this.#calls : this.#repeated).set(text, call);
    return isNew;
  }
}

/** The lapsed calls that nothing stands in for. A call stands in for an equal one, or else for one to the same tool. */
export function omittedCalls(lapsed: readonly ToolCall[], calls: readonly ToolCall[]): readonly ToolCall[] {
  if (lapsed.length === 0) return lapsed;
  const unpaired = new Map(calls.map((call) => [canonicalJson(call), call.tool]));
  const changed = lapsed.filter((call) => !unpaired.delete(canonicalJson(call)));
  const spare = new Map<string, number>();
  for (const tool of unpaired.values()) spare.set(tool, (spare.get(tool) ?? 0) + 1);
  const omitted = changed.filter(({ tool }) => {
    const count = spare.get(tool) ?? 0;
    spare.set(tool, count - 1);
    return count <= 0;
  });
  return Object.freeze(omitted);
}
