import { append } from "../../../view/groups.js";
import { operationAdded, operationRemoved, statusChanged } from "../../rules/operation.js";
import { deprecationOf } from "../../semantic/deprecation.js";
import { OR_MAJOR } from "../../subject.js";
import { basePathOf, compareAccess } from "./access.js";
import { compareBodies } from "./bodies.js";
import { type ExchangePair, exampleOf } from "./example.js";
import { compareMessages } from "./messages.js";
import { ANY_METHOD, type Message, type Operation, withoutNames } from "./model.js";
import { compareParameters } from "./parameters.js";
import type { Review } from "./review.js";
import { pairStatuses } from "./statuses.js";

/** Pairs two lists of operations, and their callbacks and replies, and gives `review` what differs. */
export function compareOperations(
  review: Review,
  old: readonly Operation[],
  next: readonly Operation[],
  followed = new Set<string>(),
): void {
  const [before, after] = [withoutCollisions(old), withoutCollisions(next)];
  const [gone, added] = [new Set(before), new Set(after)];
  // A part of the path may move into the servers' base path, or out of it.
  for (const keyOf of [(each: Operation) => basePathOf(each) + each.key, (each: Operation) => each.key]) {
    const candidates = new Map([...added].map((operation) => [keyOf(operation), operation]));
    for (const was of gone) {
      const now = candidates.get(keyOf(was));
      if (!now || !added.has(now) || (now.isImplied && !was.isImplied)) continue;
      gone.delete(was);
      added.delete(now);
      compareOperation(review, was, now, followed);
    }
  }
  review.operations += before.length + added.size;

  const byAddress = new Map<string, Operation[]>();
  for (const now of after) append(byAddress, withoutNames(now.address), now);
  for (const was of gone) {
    const here = byAddress.get(withoutNames(was.address)) ?? [];
    // Where either version's path could not be read, nobody knows which operations it has.
    const counterpart = here.find((now) => was.method === ANY_METHOD || now.method === ANY_METHOD);
    if (counterpart) compareUnread(review, was, counterpart);
    else if (!(was.isImplied && here.length > 0)) reportRemoval(review, was);
  }
  for (const now of added) {
    const finding = { rule: operationAdded, message: "the operation is new.", new: now.part.locate() };
    review.report(now, now.request?.flow ?? "input", finding);
  }
}

/** Nothing says which of two operations with one path and method gets a request, so neither is read. */
function withoutCollisions(operations: readonly Operation[]): Operation[] {
  const groups = new Map<string, Operation[]>();
  for (const operation of operations) append(groups, operation.key, operation);
  return [...groups.values()].map((group) => {
    const [first, second] = group.sort((a, b) => (a.name < b.name ? -1 : 1)) as [Operation, ...Operation[]];
    if (!second) return first;
    const unread = { parts: group.flatMap(({ sources }) => sources), reason: `it collides with ${second.name}` };
    return { ...first, request: undefined, unread: new Map([["the operation", unread]]) };
  });
}

function reportRemoval(review: Review, operation: Operation): void {
  const { request: message, part } = operation;
  review.report(operation, message?.flow ?? "input", {
    rule: operationRemoved,
    message: "the operation is gone.",
    fix: `Keep it, ${OR_MAJOR}`,
    old: part.locate(),
    ...deprecationOf(part.value),
    ...(message && { example: () => exampleOf({ description: review.old, operation, message }) }),
  });
}

function compareUnread(review: Review, old: Operation, next: Operation): void {
  for (const label of new Set([...old.unread.keys(), ...next.unread.keys()])) {
    review.unread(next, next.request?.flow ?? "input", label, old.unread.get(label), next.unread.get(label));
  }
}

function compareOperation(review: Review, old: Operation, next: Operation, followed: Set<string>): void {
  compareUnread(review, old, next);
  if (!old.request || !next.request) return;
  const pairOf = (was: Message, now: Message, label: string, status?: string): ExchangePair => ({
    old: { description: review.old, operation: old, message: was, status },
    next: { description: review.next, operation: next, message: now, status },
    label,
  });
  const request = pairOf(old.request, next.request, next.method ? "the request" : "the message");
  compareAccess(review, old, next);
  compareParameters(review, request);
  (next.method ? compareBodies : compareMessages)(review, request);

  const { pairs, findings } = pairStatuses(old, next);
  for (const { flow, ...finding } of findings) review.report(next, flow, { rule: statusChanged, ...finding });
  for (const { was, now, status, code } of pairs) {
    const response = pairOf(was, now, `the ${status} response`, code);
    compareParameters(review, response);
    compareBodies(review, response);
  }
  // Callbacks may refer to each other, so each is followed once in each direction.
  const places = [old, next].map(({ part }) => `${part.document.uri}#${part.pointer}`);
  const key = `${places} ${next.request.flow}`;
  if (followed.has(key)) return;
  compareOperations(review, old.followUps(), next.followUps(), followed.add(key));
}
