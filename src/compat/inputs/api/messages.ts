import { childAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { mediaTypeChanged } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import { composed, portable } from "./description.js";
import { isJson } from "./encoding.js";
import { type Exchange, exampleOf } from "./example.js";
import type { Body, Schema } from "./model.js";
import type { ExchangePair, Review, Slot, Version } from "./review.js";

/**
 * Compares the messages that may travel on a channel. Where the two versions have the same ones, each is compared with
 * its namesake. Otherwise names prove nothing, and all of one version's messages are compared with all of the other's.
 */
export function compareMessages(review: Review, pair: ExchangePair): void {
  const [before, after] = [pair.old.message.bodies, pair.next.message.bodies];
  if (!before || !after) return;
  const partners = before.map((was) =>
    before.length === 1 && after.length === 1
      ? after[0]
      : after.find((now) => now.names?.some((name) => was.names?.includes(name))),
  );
  if (before.length === after.length && new Set([undefined, ...partners]).size > before.length) {
    for (const [index, was] of before.entries())
      compareMessage(review, pair, was, partners[index] as Body, before.length > 1);
  } else {
    compareUnions(review, pair, before, after);
  }
}

function compareMessage(review: Review, pair: ExchangePair, was: Body, now: Body, isNamed: boolean): void {
  const owner = isNamed ? `${quote(now.names?.[0] ?? "")} ` : "";
  const common = (part: string) => ({
    label: `the ${owner}${part}`,
    key: `${isNamed ? was.names?.[0] : ""} ${part}`,
  });
  const bodyOf = (writer: Version): Body => (writer === "old" ? was : now);
  compareMediaTypes(review, pair, [was], [now]);
  review.compare(pair, {
    ...common("payload"),
    old: was.schema,
    next: now.schema,
    example: (value, writer) => exampleOf(pair[writer], { body: bodyOf(writer), value }),
  });
  review.compare(pair, {
    ...common("headers"),
    old: headersOf(was),
    next: headersOf(now),
    example: (headers, writer) => exampleOf(pair[writer], { body: bodyOf(writer), headers }),
  });
}

function compareUnions(review: Review, pair: ExchangePair, before: readonly Body[], after: readonly Body[]): void {
  const isMixed = (bodies: readonly Body[]): boolean =>
    new Set(bodies.flatMap((body) => [body.schema.dialect, headersOf(body).dialect])).size > 1;
  if (isMixed(before) || isMixed(after)) {
    const partsOf = (bodies: readonly Body[]) => bodies.map(({ part }) => part);
    review.unread(pair, "the messages", partsOf(before), partsOf(after), "their schemas are in several formats");
    return;
  }
  compareMediaTypes(review, pair, before, after);
  const hasHeaders = [...before, ...after].some(({ headers }) => headers);
  const example: Slot["example"] = (value, writer) => {
    const body = pair[writer].message.bodies?.[0];
    const member = (key: string): JsonValue => childAt(value, key) as JsonValue;
    return exampleOf(
      pair[writer],
      hasHeaders ? { body, value: member("payload"), headers: member("headers") } : { body, value },
    );
  };
  const [old, next] = [unionOf(pair.old, hasHeaders), unionOf(pair.next, hasHeaders)];
  review.compare(pair, { label: "the messages", key: "messages", old, next, example });
}

function unionOf({ message: { bodies = [], part }, description }: Exchange, hasHeaders: boolean): Schema {
  const branches = bodies.map((body) => {
    const payload = portable(body.schema.part) ?? {};
    if (!hasHeaders) return payload;
    return {
      type: "object",
      required: ["headers", "payload"],
      properties: { headers: portable(headersOf(body).part), payload },
    };
  });
  const union = branches.length > 1 ? { anyOf: branches } : (branches[0] ?? false);
  return { part: composed(part, union), dialect: bodies[0]?.schema.dialect ?? description.dialect };
}

function headersOf({ headers, schema, part }: Body): Schema {
  return headers ?? { part: composed(part, { type: "object" }), dialect: schema.dialect };
}

/** Nobody negotiates the type of a message, so each that the writer may use must be known to the reader. */
function compareMediaTypes(review: Review, pair: ExchangePair, before: readonly Body[], after: readonly Body[]): void {
  const [written, read] = pair.flow === "input" ? [before, after] : [after, before];
  // A message that names no type is taken for JSON, so it is open whether any other type is a change.
  const isAlike = (one: string, other: string): boolean => one === other || (!(one && other) && isJson(one + other));
  for (const { mediaType } of written) {
    if (read.length === 0 || read.some((body) => isAlike(body.mediaType, mediaType))) continue;
    review.report(pair, {
      rule: mediaTypeChanged,
      ...((mediaType === "" || read.some((body) => body.mediaType === "")) && { severity: "unknown" }),
      detail: mediaType,
      message: `a message ${pair.flow === "input" ? "may no longer" : "may now"} be in ${mediaType || "an unnamed type"}.`,
      fix: `Keep the old content type, ${OR_MAJOR}`,
      old: before[0]?.part.locate(),
      new: after[0]?.part.locate(),
    });
  }
}
