import { revise, type SchemaNode } from "../../../schema/node.js";
import { OBJECT } from "../../../schema/types.js";
import { target, typesOf } from "../../../view/parts.js";
import { mediaTypeChanged } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import { FORM } from "./encoding.js";
import { type ExchangePair, exampleOf, isForm } from "./example.js";
import type { Body } from "./model.js";
import { describeEncodings, encodingFinding, requirementFindings, typesAt } from "./parameters.js";
import type { Review, Slot } from "./review.js";
import { asText, type NodePair } from "./text-values.js";

/** In lower case, with its parameters in order. `charset` says nothing of the content's shape. */
export function normalizedMediaType(written: string): string {
  const [type = "", ...parameters] = written.toLowerCase().replace(/[\s"]/g, "").split(";");
  return [type, ...parameters.filter((each) => each !== "" && !each.startsWith("charset=")).sort()].join(";");
}

/** The most specific of the bodies that apply to a media type. */
function bodyFor(mediaType: string, bodies: readonly Body[]): Body | undefined {
  const bare = mediaType.replace(/;.*/, "");
  const ranges = [mediaType, bare, bare.replace(/\/.*\+/, "/*+"), bare.replace(/\/.*/, "/*"), "*/*"];
  return ranges.flatMap((range) => bodies.find((body) => body.mediaType === range) ?? [])[0];
}

/** Compares the bodies of an HTTP request or response, media type by media type. */
export function compareBodies(review: Review, pair: ExchangePair): void {
  const { operation, message, status } = pair.next;
  const { flow, bodies: after } = message;
  const before = pair.old.message.bodies;
  if (!before || !after) return;
  if (status === undefined && after.length > 0) {
    const [old, next] = [pair.old.message, message];
    const findings = requirementFindings(
      "the body",
      old.isBodyRequired,
      next.isBodyRequired,
      before[0]?.part ?? old.part,
      (after[0] as Body).part,
      pair,
    );
    for (const finding of findings) review.report(operation, flow, { ...finding, detail: "body" });
  }
  const mediaTypes = new Set([...before, ...after].map((body) => body.mediaType));
  const hasShared = [...mediaTypes].some((each) => bodyFor(each, before) && bodyFor(each, after));
  for (const mediaType of mediaTypes) {
    const [was, now] = [bodyFor(mediaType, before), bodyFor(mediaType, after)];
    if (was && now) {
      compareBody(review, pair, was, now, mediaType);
      continue;
    }
    // A client picks the type of its request, and asks for that of the response. A webhook's receiver picks neither.
    const isUnasked = flow === "output" && status === undefined;
    const isNarrowed = flow === "output" && after.some((body) => bodyFor(body.mediaType, was ? [was] : []));
    const isBreak = was ? !isNarrowed && !(isUnasked && hasShared) : isUnasked && before.length > 0;
    review.report(operation, flow, {
      rule: mediaTypeChanged,
      severity: isBreak ? "breaking" : "info",
      detail: `${pair.label} ${mediaType} ${was ? "gone" : "new"}`,
      message: `${pair.label} ${was ? "no longer has" : "may now have"} a body in ${mediaType}.`,
      old: (was ?? pair.old.message).part.locate(),
      new: (now ?? message).part.locate(),
      ...(isBreak && {
        fix: `Keep the old media types, ${OR_MAJOR}`,
        example: () => exampleOf(was ? pair.old : pair.next, { body: was ?? now }),
      }),
    });
  }
}

function compareBody(review: Review, pair: ExchangePair, was: Body, now: Body, mediaType: string): void {
  const { operation, message } = pair.next;
  const slot: Slot = {
    operation,
    flow: message.flow,
    label: `${pair.label}${pair.next.status ? "" : " body"}`,
    key: `${pair.label} ${mediaType}`,
    old: was.schema,
    next: now.schema,
    restate: isForm(mediaType) ? asForm : mediaType === "text/plain" ? asText : undefined,
    isXml: /[/+]xml\b/.test(mediaType),
    example: (value, writer) => exampleOf(pair[writer], { body: writer === "old" ? was : now, value, mediaType }),
  };
  review.compare(slot);
  if (was.itemSchema && now.itemSchema) {
    const label = `each item of ${slot.label}`;
    review.compare({ ...slot, label, key: `${slot.key} items`, old: was.itemSchema, next: now.itemSchema });
  }
  if (!isForm(mediaType)) return;
  for (const name of new Set([...(was.encodings?.keys() ?? []), ...(now.encodings?.keys() ?? [])])) {
    const [old, next] = [was.encodings?.get(name) ?? FORM, now.encodings?.get(name) ?? FORM];
    const types = (): number => typesAt(pair.old, was.schema, name) & typesAt(pair.next, now.schema, name);
    for (const text of describeEncodings(`the form field ${quote(name)}`, name, old, next, types)) {
      review.report(operation, message.flow, encodingFinding(text, was.part, now.part));
    }
  }
}

/** A form is an object whether or not its schema says so. */
function asForm([old, next]: NodePair): NodePair {
  const asObject = (node: SchemaNode): SchemaNode =>
    typesOf(node) & OBJECT && typesOf(node) !== OBJECT ? revise(target(node), { types: OBJECT }) : node;
  return asText([asObject(old), asObject(next)]);
}
