import { InputError } from "../../json/input-error.js";
import { checkSettings } from "../../runtime/settings.js";
import { type Clock, timeOn } from "../clock.js";
import { PublishedSchema } from "../published.js";
import schema from "../schemas/approval.json" with { type: "json" };
import { type Action, approvalDigest } from "./action.js";

/** A person's decision on exactly one action. Times are RFC 3339. */
export interface Approval {
  readonly id: string;
  readonly digest: string;
  readonly approver: string;
  readonly role?: string;
  readonly decision: "approved" | "rejected";
  readonly decidedAt: string;
  readonly expiresAt: string;
}

export interface Decision {
  approver: string;
  role?: string | undefined;
  decision: Approval["decision"];
  /** How long the approval may wait to be used. */
  validForMs: number;
  /** When the person decided. The later of two decisions wins, so give the event's own time if it was relayed. */
  now?: Clock | undefined;
}

const SETTINGS = { approver: "string", role: "string", decision: "string", validForMs: "number", now: "function" };

export const APPROVAL = new PublishedSchema<Approval>("approval", schema);

/** The record of a decision, for a store. The caller vouches for who the approver is. */
export function createApproval(action: Action<unknown>, options: Decision): Approval {
  checkSettings("createApproval", options, SETTINGS);
  const { approver, role, decision, validForMs, now } = options;
  if (!Number.isFinite(validForMs) || validForMs <= 0) {
    throw new InputError(`validForMs must be a positive number of milliseconds, not ${validForMs}`);
  }
  const time = timeOn(now);
  return APPROVAL.require({
    id: crypto.randomUUID(),
    digest: approvalDigest(action),
    approver,
    role,
    decision,
    decidedAt: new Date(time).toISOString(),
    expiresAt: new Date(time + validForMs).toISOString(),
  });
}
