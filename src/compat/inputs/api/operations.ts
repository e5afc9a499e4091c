import { append } from "../../../collections/groups.js";
import { operationAdded, operationRemoved } from "../../rules/operation.js";
import { deprecationOf } from "../../semantic/deprecation.js";
import { OR_MAJOR } from "../../subject.js";
import { compareAccess } from "./access.js";
import { compareBodies } from "./bodies.js";
import { exampleOf } from "./example.js";
import { compareMessages } from "./messages.js";
import { ANY_METHOD, type Message, NOTHING_READ, type Operation, type Traffic, withoutNames } from "./model.js";
import { compareParameters } from "./parameters.js";
import { type ExchangePair, flowOf, type Review } from "./review.js";
import { pairStatuses } from "./statuses.js";
import { UnreadParts } from "./unread.js";
import { basePathOf } from "./urls.js";

/** Pairs two lists of operations, and their callbacks and replies, and gives `review` what differs. */
export function compareOperations(
  review: Review,
  old: readonly Operation[],
  next: readonly Operation[],
  followed = new Set<string>(),
): void {
  const [before, after] = [withoutCollisions(old), withoutCollisions(next)];
  const areFollowUps = followed.size > 0;
  const [gone, added] = [new Set(before), new Set(after)];
  const pair = (was: Operation, now: Operation): void => {
    gone.delete(was);
    added.delete(now);
    compareOperation(review, was, now, followed);
  };
  // A part of the path may move into the servers' base path, or out of it.
  for (const keyOf of [(each: Operation) => basePathOf(each) + each.key, (each: Operation) => each.key]) {
    const candidates = new Map([...added].map((operation) => [keyOf(operation), operation]));
    for (const was of gone) {
      const now = candidates.get(keyOf(was));
      if (now && added.has(now) && (was.isImplied || !now.isImplied)) pair(was, now);
    }
  }
  // A callback may be renamed, and a further one at an old URL reaches the old receivers.
  for (const now of areFollowUps ? added : []) {
    const isAlike = ({ address, method, flow }: Operation): boolean =>
      address === now.address && method === now.method && flow === now.flow;
    const was = now.method && ([...gone].find(isAlike) ?? before.find(isAlike));
    if (was) pair(was, now);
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
    review.report(flowOf(now), { rule: operationAdded, message: "the operation is new.", new: now.part.locate() });
  }
}

/** Nothing says which of two operations with one path and method gets a request, so neither is read. */
function withoutCollisions(operations: readonly Operation[]): Operation[] {
  const groups = new Map<string, Operation[]>();
  for (const operation of operations) append(groups, operation.key, operation);
  return [...groups.values()].map((group) => {
    const [first, second] = group.sort((a, b) => (a.name < b.name ? -1 : 1)) as [Operation, ...Operation[]];
    if (!second) return first;
    const sources = group.flatMap((operation) => operation.sources);
    const unread = new UnreadParts().add("the operation", `it collides with ${second.name}`, ...sources);
    return { ...first, ...NOTHING_READ, sources, unread };
  });
}

function trafficOf({ unread, sources, read }: Operation): Traffic | undefined {
  return read && unread.attempt("the operation", sources, read);
}

function reportRemoval(review: Review, operation: Operation): void {
  const message = trafficOf(operation)?.request;
  review.report(flowOf(operation), {
    rule: operationRemoved,
    message: "the operation is gone.",
    fix: `Keep it, ${OR_MAJOR}`,
    old: operation.part.locate(),
    ...deprecationOf(operation.part.value),
    ...(message && { example: () => exampleOf({ description: review.old, operation, message }) }),
  });
}

function compareUnread(review: Review, old: Operation, next: Operation): void {
  for (const [label, { reason }] of new Map([...old.unread, ...next.unread])) {
    review.unread(flowOf(next), label, old.unread.get(label)?.parts ?? [], next.unread.get(label)?.parts ?? [], reason);
  }
}

function compareOperation(review: Review, old: Operation, next: Operation, followed: Set<string>): void {
  const isUnchanged = review.unchanged.operation(old, next);
  const [was, now] = isUnchanged ? [] : [trafficOf(old), trafficOf(next)];
  compareUnread(review, old, next);
  if (!isUnchanged && !(was && now)) return;
  compareAccess(review, old, next);
  if (was && now) compareTraffic(review, old, next, was, now);

  // Callbacks may refer to each other, so each is followed once in each direction.
  const [before, after] = [old.followUps(), next.followUps()];
  if (before.length + after.length === 0) return;
  const key = `${[old, next].map(({ part }) => `${part.document.uri}#${part.pointer}`)} ${next.flow}`;
  if (!followed.has(key)) compareOperations(review, before, after, followed.add(key));
}

function compareTraffic(review: Review, old: Operation, next: Operation, before: Traffic, after: Traffic): void {
  const compareExchange = (was: Message, now: Message, label: string, status?: string): void => {
    const pair: ExchangePair = {
      operation: next,
      flow: now.flow,
      label,
      old: { description: review.old, operation: old, message: was, status },
      next: { description: review.next, operation: next, message: now, status },
    };
    compareParameters(review, pair);
    (next.method ? compareBodies : compareMessages)(review, pair);
  };
  compareExchange(before.request, after.request, next.method ? "the request" : "the message");
  for (const { was, now, status, code } of pairStatuses(review, next, before, after)) {
    compareExchange(was, now, `the ${status} response`, code);
  }
}
