import { checkSettings } from "../../runtime/settings.js";
import { type Clock, timeOn } from "../clock.js";
import { describeIssues } from "../issues.js";
import { type Action, sealAction } from "./action.js";
import { APPROVAL, type Approval } from "./approval.js";
import type { ApprovalStore } from "./store.js";

export interface GuardOptions {
  store: ApprovalStore;
  /** The role that the approver must have held. */
  role?: string | undefined;
  now?: Clock | undefined;
}

export interface GuardRefusal {
  ok: false;
  code: "not_approved" | "invalid_approval" | "rejected" | "expired" | "wrong_role" | "already_used";
  message: string;
}

export type Guarded<T> = { ok: true; value: T; approval: Approval } | GuardRefusal;

/**
 * Calls `execute` if, and only once for each time that, a person approved exactly this action. `execute` gets
 * the copy that was digested, and must act on that alone. The approval stays used if `execute` throws.
 */
export async function executeApproved<Arguments, T>(
  action: Action<Arguments>,
  execute: (action: Action<Arguments>) => T | Promise<T>,
  options: GuardOptions,
): Promise<Guarded<T>> {
  checkSettings("executeApproved", options, { store: "object", role: "string", now: "function" }, ["store"]);
  const { store, role, now } = options;
  const { digest, open } = sealAction(action);
  const found = await store.latest(digest);
  if (found === undefined || found === null) return refuse("not_approved", "No one has approved exactly this action.");
  const read = APPROVAL.read(found);
  if (!read.ok) return refuse("invalid_approval", `The stored approval is malformed: ${describeIssues(read.issues)}`);
  const approval = read.value;
  if (approval.digest !== digest) return refuse("not_approved", "The stored approval is for another action.");
  if (approval.decision !== "approved") return refuse("rejected", `${approval.approver} rejected this action.`);
  if (role !== undefined && approval.role !== role) {
    return refuse("wrong_role", `This action needs an approver in the role ${JSON.stringify(role)}.`);
  }
  // Written so that a time which does not compare, NaN, counts as expired.
  const inTime = () => timeOn(now) < Date.parse(approval.expiresAt);
  const expired = refuse("expired", `The approval expired at ${approval.expiresAt}.`);
  if (!inTime()) return expired;
  if ((await store.claim(approval)) !== true) {
    return refuse("already_used", "The approval has been used, or a later decision has replaced it.");
  }
  // The claim took time of its own.
  if (!inTime()) return expired;
  return { ok: true, value: await execute(open()), approval };
}

function refuse(code: GuardRefusal["code"], message: string): GuardRefusal {
  return { ok: false, code, message };
}
