import { checkSettings } from "../../runtime/settings.js";
import { type Clock, timeOn } from "../clock.js";
import { describeIssues } from "../issues.js";
import { type Action, sealAction } from "./action.js";
import { APPROVAL, type Approval } from "./approval.js";

/** What the guard asks of a store. `once` means that the claim is on the action, whichever approval it came by. */
export interface ApprovalStore {
  /** The decision on a digest that was made last, by its own time, used or not. `role` is the one that is needed. */
  latest(digest: string, role?: string): Approval | undefined | null | Promise<Approval | undefined | null>;
  /** Marks an approval as used. True for one caller alone, across processes, and only while it is the latest. */
  claim(approval: Approval, once?: boolean): boolean | Promise<boolean>;
  /** Gives back a claim under which nothing was executed. */
  release?(approval: Approval, once?: boolean): unknown;
}

export interface GuardOptions {
  store: ApprovalStore;
  /** The role that the approver must have held, beside the action's own `approverRole`. */
  role?: string | undefined;
  now?: Clock | undefined;
}

export interface GuardRefusal {
  ok: false;
  code: "not_approved" | "invalid_approval" | "rejected" | "expired" | "wrong_role" | "already_used";
  message: string;
}

export type Guarded<T> = { ok: true; value: T; approval: Approval } | GuardRefusal;

export type Ruling = { ok: true; approval: Approval } | GuardRefusal;

/**
 * Calls `execute` if a person approved exactly this action: once for each approval, or once in all if the action is a
 * task's. `execute` gets the copy that was digested, and must act on that alone. The approval stays used if it throws.
 */
export async function executeApproved<Arguments, T>(
  action: Action<Arguments>,
  execute: (action: Action<Arguments>) => T | Promise<T>,
  options: GuardOptions,
): Promise<Guarded<T>> {
  checkSettings("executeApproved", options, { store: "object", role: "string", now: "function" }, ["store"]);
  const { store, now } = options;
  const { digest, open } = sealAction(action);
  const copy = open();
  const { role = copy.approverRole } = options;
  if (role !== (copy.approverRole ?? role)) return wrongRole(copy.approverRole);
  const ruling = judge(await store.latest(digest, role), digest, role, timeOn(now));
  if (!ruling.ok) return ruling;
  const { approval } = ruling;
  const once = copy.taskId !== undefined;
  if ((await store.claim(approval, once)) !== true) {
    return refuse("already_used", "The approval has been used, or a later decision has replaced it.");
  }
  // The claim took time of its own.
  const late = expiry(approval, timeOn(now));
  if (late === undefined) return { ok: true, value: await execute(copy), approval };
  await store.release?.(approval, once);
  return late;
}

/** Whether what a store gave as the latest decision lets an action start at this time. */
export function judge(found: unknown, digest: string, role: string | undefined, time: number): Ruling {
  if (found === undefined || found === null) return refuse("not_approved", "No one has approved exactly this action.");
  const read = APPROVAL.read(found);
  if (!read.ok) return refuse("invalid_approval", `The stored approval is malformed: ${describeIssues(read.issues)}`);
  const approval = read.value;
  if (approval.digest !== digest) return refuse("not_approved", "The stored approval is for another action.");
  if (approval.decision !== "approved") return refuse("rejected", `${approval.approver} rejected this action.`);
  if (role !== undefined && approval.role !== role) return wrongRole(role);
  return expiry(approval, time) ?? { ok: true, approval };
}

/** Written so that a time which does not compare, NaN, counts as expired. */
function expiry({ expiresAt }: Approval, time: number): GuardRefusal | undefined {
  return time < Date.parse(expiresAt) ? undefined : refuse("expired", `The approval expired at ${expiresAt}.`);
}

function wrongRole(role: string | undefined): GuardRefusal {
  return refuse("wrong_role", `This action needs an approver in the role ${JSON.stringify(role)}.`);
}

function refuse(code: GuardRefusal["code"], message: string): GuardRefusal {
  return { ok: false, code, message };
}
