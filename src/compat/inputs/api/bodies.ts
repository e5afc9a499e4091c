import { revise, type SchemaNode } from "../../../schema/node.js";
import { ANY_TYPE, OBJECT, STRING } from "../../../schema/types.js";
import { target, typesOf } from "../../../view/parts.js";
import { mediaTypeChanged } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import { FIELD, isForm, isJson, rangesOf } from "./encoding.js";
import { exampleOf } from "./example.js";
import type { Body, Encoding } from "./model.js";
import { encodingChanges, encodingFinding, requirementFinding, typesAt } from "./parameters.js";
import type { ExchangePair, Review, Slot } from "./review.js";
import { AS_JSON, AS_TEXT, asText, type Members, type NodePair } from "./text-values.js";
import type { OperationFlow } from "./unchanged.js";

/** The most specific of the bodies that apply to a media type. */
function bodyFor(mediaType: string, bodies: readonly Body[]): Body | undefined {
  const exact = bodies.find((body) => body.mediaType === mediaType);
  if (exact) return exact;
  return rangesOf(mediaType)
    .map((range) => bodies.find((body) => body.mediaType === range))
    .find(Boolean);
}

/** Compares the bodies of an HTTP request or response, media type by media type. */
export function compareBodies(review: Review, pair: ExchangePair): void {
  const { message, status } = pair.next;
  const { flow, bodies: after } = message;
  const before = pair.old.message.bodies;
  if (!before || !after) return;
  if (status === undefined && after[0] && pair.old.message.isBodyRequired !== message.isBodyRequired) {
    const was = (before[0] ?? pair.old.message).part;
    const finding = requirementFinding(pair, "the body", message.isBodyRequired, was, after[0].part);
    review.report(pair, { ...finding, detail: "body" });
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
    review.report(pair, {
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
  const encodingsOf = (name: string): [Encoding, Encoding] => [
    was.encodings?.get(name) ?? FIELD,
    now.encodings?.get(name) ?? FIELD,
  ];
  const slot: Omit<Slot, keyof OperationFlow> = {
    label: `${pair.label}${pair.next.status ? "" : " body"}`,
    key: `${pair.label} ${mediaType}`,
    old: was.schema,
    next: now.schema,
    restate: isForm(mediaType)
      ? asForm(encodingsOf)
      : mediaType === "text/plain"
        ? asText
        : isJson(mediaType)
          ? undefined
          : asBytes,
    isXml: /[/+]xml\b/.test(mediaType),
    example: (value, writer) => exampleOf(pair[writer], { body: writer === "old" ? was : now, value, mediaType }),
  };
  review.compare(pair, slot);
  if (was.itemSchema ?? now.itemSchema) {
    const itemsOf = ({ itemSchema, schema, part }: Body) => itemSchema ?? { ...schema, part: part.at("itemSchema") };
    const label = `each item of ${slot.label}`;
    review.compare(pair, { ...slot, label, key: `${slot.key} items`, old: itemsOf(was), next: itemsOf(now) });
  }
  if (!isForm(mediaType)) return;
  for (const name of new Set([...(was.encodings?.keys() ?? []), ...(now.encodings?.keys() ?? [])])) {
    const [old, next] = encodingsOf(name);
    // The reader notes the content types of fields as unread.
    if (old.style === "content" && next.style === "content") continue;
    const types = (): number => typesAt(pair.old, was.schema, name) & typesAt(pair.next, now.schema, name);
    for (const text of encodingChanges(pair, `the form field ${quote(name)}`, name, old, next, types)) {
      review.report(pair, encodingFinding(text, was.part, now.part));
    }
  }
}

/** Raw bytes are a string in the format `binary` up to OpenAPI 3.0, and have no type from 3.1 on. */
function asBytes(pair: NodePair): NodePair {
  if (!pair.some((node) => target(node).source?.format === "binary")) return pair;
  const typed = (node: SchemaNode): SchemaNode =>
    typesOf(node) === ANY_TYPE ? revise(target(node), { types: STRING }) : node;
  return [typed(pair[0]), typed(pair[1])];
}

/** A form is an object whether or not its schema says so. A field's own members are text only where it has a style. */
function asForm(encodingsOf: (name: string) => Encoding[]): (pair: NodePair) => NodePair {
  const asObject = (node: SchemaNode): SchemaNode =>
    typesOf(node) & OBJECT && typesOf(node) !== OBJECT ? revise(target(node), { types: OBJECT }) : node;
  const fields: Members = (name) => {
    if (encodingsOf(name).some(({ mediaType }) => isJson(mediaType))) return undefined;
    return encodingsOf(name).some(({ style }) => style === "content") ? AS_JSON : AS_TEXT;
  };
  return ([old, next]) => asText([asObject(old), asObject(next)], fields);
}
