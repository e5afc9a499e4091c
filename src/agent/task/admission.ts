import { isJsonObject } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import { readDocument } from "../document.js";
import { issue, issuesUnder, messageOf } from "../issues.js";
import { TASK, TASK_IDS, type Task, type TaskIds } from "../protocol/documents.js";
import type { Journal } from "../store/journal.js";
import type { ExecutionStore } from "../store/store.js";
import type { Binding } from "./binding.js";
import type { Options } from "./options.js";
import type { Run } from "./run.js";

/** A task under way. */
export interface Job {
  /** The task as it came, which is what is recorded and approved. */
  readonly task: Task;
  /** The task as the caller's functions get it: a model has applied its defaults and transforms to the input. */
  readonly given: Task<unknown>;
  readonly binding: Binding;
  readonly options: Options;
  readonly run: Run;
  readonly store: ExecutionStore;
  readonly journal: Journal;
}

export const UNKNOWN_IDS: TaskIds = { taskId: "unknown", runId: "unknown", contractVersion: "unknown" };

type Admission =
  ({ ok: true } & Pick<Job, "task" | "given" | "binding">) | { ok: false; ids: TaskIds; issues: readonly Issue[] };

/** The first gate: the envelope, the contract's version, the input and the tool set. */
export function admit(input: unknown, bindings: readonly Binding[], tenantId: string | undefined): Admission {
  const read = TASK.read(input);
  if (!read.ok) return { ok: false, ids: idsIn(input), issues: read.issues };
  const task = read.value;
  if (task.tenantId !== (tenantId ?? task.tenantId)) {
    return { ok: false, ids: task, issues: issue("wrong_tenant", "This is not the tenant being served.", "/tenantId") };
  }
  const binding = bindings.find(
    ({ contract }) => contract.taskType === task.taskType && contract.contractVersion === task.contractVersion,
  );
  if (binding === undefined) return { ok: false, ids: task, issues: unknownContract(task, bindings) };
  const parsed = binding.shapes.input.read(task.input);
  const issues = [
    ...(parsed.ok ? [] : issuesUnder("/input", parsed.issues)),
    ...(task.tools ?? []).flatMap((name, index) =>
      binding.tools.has(name) ? [] : notAllowed(name, `/tools/${index}`),
    ),
  ];
  if (!parsed.ok || issues.length > 0) return { ok: false, ids: task, issues };
  return { ok: true, task, given: Object.freeze({ ...task, input: parsed.value }), binding };
}

/** The rest of the first gate. It is the caller's code, so it runs under the deadline. */
export async function checkAccess({ given, run, options: { mayAccess } }: Job): Promise<void> {
  if (mayAccess === undefined) return;
  try {
    if ((await run.step(() => mayAccess(given, { signal: run.signal }))) === true) return;
  } catch (error) {
    throw run.stop("INVALID_INPUT", issue("access_failed", `The access check threw: ${messageOf(error)}`), error);
  }
  throw run.stop("INVALID_INPUT", issue("access_denied", "The task may not see this data."));
}

export function notAllowed(name: string, path = ""): Issue[] {
  return issue("tool_not_allowed", `${JSON.stringify(name)} is not among the allowed tools.`, path);
}

function unknownContract(task: Task, bindings: readonly Binding[]): Issue[] {
  const contracts = bindings.map(({ contract }) => contract);
  const versions = contracts.filter(({ taskType }) => taskType === task.taskType).map((it) => it.contractVersion);
  if (versions.length > 0)
    return issue("unknown_version", `Must be one of ${versions.join(", ")}.`, "/contractVersion");
  const types = new Set(contracts.map(({ taskType }) => taskType));
  return issue("unknown_type", `Must be one of ${[...types].join(", ")}.`, "/taskType");
}

/** As much of a malformed task's identity as can be read, so that its result is still a valid one. */
function idsIn(input: unknown): TaskIds {
  const ids = { ...UNKNOWN_IDS };
  const read = readDocument(input);
  const fields = read.ok ? read.value : input;
  if (!isJsonObject(fields)) return ids;
  for (const key of TASK_IDS) {
    const value: unknown = read.ok ? fields[key] : Object.getOwnPropertyDescriptor(fields, key)?.value;
    if (typeof value === "string" && value !== "") ids[key] = value;
  }
  return ids;
}
