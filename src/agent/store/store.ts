import { InputError } from "../../json/input-error.js";
import { checkSettings } from "../../runtime/settings.js";
import { type Action, sha256 } from "../approval/action.js";
import { APPROVAL, type Approval } from "../approval/approval.js";
import { canonicalJson } from "../approval/canonical.js";
import { type ApprovalStore, judge } from "../approval/guard.js";
import { type Clock, timeOn } from "../clock.js";
import type { Draft, Effect, ToolCall } from "../protocol/outcome.js";
import { Journal, OPEN, parseExecution, TASK_PREFIX } from "./journal.js";
import { type ExecutionRecord, effectOf, tenantPrefix } from "./records.js";
import { type RowStorage, rowsOf } from "./storage.js";

/** A recorded task as it stands. */
export interface Execution {
  readonly executionId: string;
  /** `pending` waits for a decision, and `ready` for `resume`, which says whether a call must be settled first. */
  readonly state: "pending" | "ready" | "rejected" | "done" | "proposed";
  readonly createdAt: string;
  readonly approvalRequest: Action<Draft>;
  readonly approverRole: string | undefined;
  readonly effects: readonly Effect[];
}

export interface ListOptions {
  tenantId?: string | undefined;
  /** The last `executionId` of the page before. Pages are in the order of their ids. */
  after?: string | undefined;
  limit?: number | undefined;
  now?: Clock | undefined;
}

/** Decisions, and the record of what has run. Whoever can write to its storage can approve anything. */
export class ExecutionStore implements ApprovalStore {
  constructor(readonly storage: RowStorage) {}

  /** Recording a decision again changes nothing, and neither does the order in which decisions are recorded. */
  async record(approval: Approval): Promise<void> {
    const copy = APPROVAL.require(approval);
    if (Number.isNaN(Date.parse(copy.decidedAt))) throw new InputError("A decision's time cannot be a leap second");
    const [key, value] = [`decision/${sha256(copy.id)}`, canonicalJson(copy)];
    if (await this.storage.put({ key, revision: 1, label: `decision/${copy.digest}`, value })) return;
    if ((await this.storage.get(key))?.value === value) return;
    throw new InputError(`Another decision already has the id ${JSON.stringify(copy.id)}; give this one its own`);
  }

  async latest(digest: string, role?: string): Promise<Approval | undefined> {
    const decisions: Approval[] = [];
    for await (const row of rowsOf(this.storage, `decision/${digest}`)) decisions.push(JSON.parse(row.value));
    const isRejection = ({ decision }: Approval) => Number(decision === "rejected");
    // An approval from someone who may not give it overrules nothing. A rejection counts from anyone.
    const counts = (approval: Approval) =>
      isRejection(approval) || Number(role === undefined || approval.role === role);
    const order = (a: Approval, b: Approval) =>
      counts(a) - counts(b) ||
      Date.parse(a.decidedAt) - Date.parse(b.decidedAt) ||
      isRejection(a) - isRejection(b) ||
      Date.parse(a.expiresAt) - Date.parse(b.expiresAt);
    return decisions.sort(order).at(-1);
  }

  async claim(approval: Approval, once = false): Promise<boolean> {
    const key = claimKey(approval, once);
    const revision = (await this.storage.get(key))?.revision ?? 0;
    // Claims and releases take turns, so an odd revision is a claim.
    if (revision % 2 === 1) return false;
    const value = JSON.stringify(approval.id);
    if (!(await this.storage.put({ key, revision: revision + 1, label: null, value }))) return false;
    // Asked after the write, so that no rejection can slip in between the question and the claim.
    if ((await this.latest(approval.digest, approval.role))?.id === approval.id) return true;
    await this.release(approval, once);
    return false;
  }

  async release(approval: Approval, once = false): Promise<void> {
    const row = await this.storage.get(claimKey(approval, once));
    if (row !== undefined && row.revision % 2 === 1) await this.storage.put({ ...row, revision: row.revision + 1 });
  }

  /** One task, finished or not. Nothing runs. */
  async find(executionId: string, { now }: Pick<ListOptions, "now"> = {}): Promise<Execution | undefined> {
    const stored = await new Journal(this.storage, executionId).read();
    return stored && this.#describe(executionId, stored.value, timeOn(now));
  }

  /** The tasks that wait for a decision, among them those whose approval has expired. */
  pending(options: ListOptions = {}): Promise<Execution[]> {
    return this.#list(options, ({ state }) => state === "pending");
  }

  /** The tasks that `resume` has not yet brought to an end. After a crash, resume each of them. */
  unfinished(options: ListOptions = {}): Promise<Execution[]> {
    return this.#list(options, () => true);
  }

  async #list(options: ListOptions, isWanted: (execution: Execution) => boolean): Promise<Execution[]> {
    checkSettings("A list of tasks", options, {
      tenantId: "string",
      after: "string",
      limit: "number",
      now: "function",
    });
    const { tenantId, after = "", limit = Number.POSITIVE_INFINITY, now } = options;
    if (!(limit >= 1)) throw new InputError(`limit must be at least 1, not ${limit}`);
    const prefix = tenantId === undefined ? "" : tenantPrefix(tenantId);
    const found: Execution[] = [];
    for await (const row of rowsOf(this.storage, OPEN, TASK_PREFIX + (after || prefix))) {
      const executionId = row.key.slice(TASK_PREFIX.length);
      if (!executionId.startsWith(prefix)) break;
      const { value } = parseExecution(row);
      if (tenantId !== undefined && value.request.tenantId !== tenantId) continue;
      const execution = await this.#describe(executionId, value, timeOn(now));
      if (isWanted(execution) && found.push(execution) >= limit) break;
    }
    return found;
  }

  async #describe(executionId: string, record: ExecutionRecord, time: number): Promise<Execution> {
    const { createdAt, request: approvalRequest, approverRole } = record;
    const calls = await new Journal(this.storage, executionId).readCalls();
    const effects = calls.flatMap(
      ({ value }, index) => effectOf(approvalRequest.arguments.calls[index] as ToolCall, value, time) ?? [],
    );
    return { executionId, state: await this.#stateOf(record, time), createdAt, approvalRequest, approverRole, effects };
  }

  async #stateOf(record: ExecutionRecord, time: number): Promise<Execution["state"]> {
    const { state, digest, approverRole, needsApproval } = record;
    if (state === "done" || state === "proposed") return state;
    const ruling = judge(await this.latest(digest, approverRole), digest, approverRole, time);
    if (!ruling.ok && ruling.code === "rejected") return "rejected";
    return ruling.ok || !needsApproval ? "ready" : "pending";
  }
}

function claimKey({ id, digest }: Approval, once: boolean): string {
  return once ? `claim/action/${digest}` : `claim/approval/${sha256(id)}`;
}
