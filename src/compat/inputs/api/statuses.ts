import type { Severity } from "../../change.js";
import { statusChanged } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import type { Flow, Message, Operation, Traffic } from "./model.js";
import type { Review } from "./review.js";

type Responses = Traffic["responses"];

interface StatusPair {
  readonly was: Message;
  readonly now: Message;
  /** The narrower of the two keys, and a code to which both responses apply. */
  readonly status: string;
  readonly code: string;
}

/** 304 only answers a client that asks for it. */
function isSuccess(status: string): boolean {
  return /^[123]/.test(status) && status !== "304";
}

function hasSuccess(responses: Responses): boolean {
  return [...responses.keys()].some(isSuccess);
}

/** The response that applies to a status. Beside a listed success, `default` stands for errors. */
function responseTo(status: string, responses: Responses): Message | undefined {
  const listed = responses.get(status) ?? responses.get(`${status[0]}XX`);
  return listed ?? (isSuccess(status) && hasSuccess(responses) ? undefined : responses.get("default"));
}

/** Pairs the responses that apply to each status, and reports the statuses that only one version has. */
export function pairStatuses(review: Review, operation: Operation, old: Traffic, next: Traffic): StatusPair[] {
  const statuses = new Set([...old.responses.keys(), ...next.responses.keys()]);
  return [...statuses].flatMap((status) => {
    const [was, now] = [responseTo(status, old.responses), responseTo(status, next.responses)];
    const code = codeFor(status, statuses);
    const isUnread = was?.bodies === undefined || now?.bodies === undefined;
    // An unread response is judged by its text, which says nothing of the other statuses that it now covers.
    if (was && now && (!isUnread || old.responses.has(status) === next.responses.has(status))) {
      return { was, now, status, code };
    }
    const { flow } = (was ?? now) as Message;
    const severity = was && now ? "unknown" : severityOf(status, flow, !now, old.responses, next.responses);
    const finding = {
      rule: statusChanged,
      severity,
      detail: `${status} ${was ? "gone" : "new"}`,
      message: `the ${status} response is ${old.responses.has(status) ? "gone" : "new"}.`,
      ...(severity === "breaking" && { fix: `Keep the old statuses, ${OR_MAJOR}`, example: () => `HTTP/1.1 ${code}` }),
      old: (was?.part ?? old.request.part.at("responses")).locate(),
      new: (was || !now ? next.request.part.at("responses") : now.part).locate(),
    };
    review.report({ operation, flow }, finding);
    return [];
  });
}

function severityOf(status: string, flow: Flow, isGone: boolean, old: Responses, next: Responses): Severity {
  if (flow === "input") return isGone ? "breaking" : "info";
  if (isGone) return isSuccess(status) && !hasSuccess(next) ? "breaking" : "info";
  return isSuccess(status) && hasSuccess(old) ? "breaking" : "warning";
}

/** The first code of a range that is not listed by itself. */
function codeFor(status: string, listed: ReadonlySet<string>): string {
  if (/^\d+$/.test(status)) return status;
  const range =
    status === "default" ? (["5", "4", "3", "2"].find((digit) => !listed.has(`${digit}XX`)) ?? "1") : status[0];
  let code = Number(range) * 100;
  while (listed.has(String(code))) code++;
  return String(code);
}
