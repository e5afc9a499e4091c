import { SchemaError } from "../../../schema/error.js";
import { revise, type SchemaNode } from "../../../schema/node.js";
import { ANY_TYPE, NO_TYPE, STRING, type TypeSet } from "../../../schema/types.js";
import { target, typesOf } from "../../../view/parts.js";
import { View } from "../../../view/view.js";
import { fieldAdded, fieldRemoved } from "../../rules/fields.js";
import { encodingChanged } from "../../rules/operation.js";
import { requiredRules } from "../../rules/required.js";
import { deprecationOf } from "../../semantic/deprecation.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import type { Part } from "../part.js";
import { encode, isJson, tellingValue } from "./encoding.js";
import { type Exchange, type ExchangePair, exampleOf } from "./example.js";
import type { Encoding, Parameter, Schema } from "./model.js";
import type { OperationFinding, Review } from "./review.js";
import { asText, type NodePair } from "./text-values.js";

/** Compares the parameters of a request or a channel, or the headers of a response. */
export function compareParameters(review: Review, pair: ExchangePair): void {
  const { operation, message, status } = pair.next;
  const [before, after] = [pair.old.message.parameters, message.parameters];
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const [was, now] = [before.get(key), after.get(key)];
    if (was?.isIgnored || now?.isIgnored) continue;
    const { place, name } = (now ?? was) as Parameter;
    // A path parameter that the path lacks is compared where both versions declare it, but cannot come or go.
    if (place === "path" && !(was && now)) continue;
    const kind = place === "header" || place === "cookie" ? place : `${operation.method ? place : "address"} parameter`;
    const label = `the ${status ? `${pair.label.slice(4)}'s ` : ""}${kind} ${quote(name)}`;
    const detail = `${pair.label} ${key}`;
    const findings = [
      ...presenceFindings(label, was, now, pair),
      ...(was && now ? encodingFindings(label, was, now, pair) : []),
    ];
    for (const finding of findings)
      review.report(operation, message.flow, { ...finding, detail: `${detail} ${finding.detail ?? ""}` });
    if (!was || !now) continue;
    const isText = !isJson(was.encoding.mediaType) && !isJson(now.encoding.mediaType);
    review.compare({
      operation,
      flow: message.flow,
      label,
      key: detail,
      old: was.schema,
      next: now.schema,
      fallsBackOnDefault: message.flow === "input" && !was.isRequired && !now.isRequired,
      restate: isText ? (nodes) => (place === "path" ? notEmpty(asText(nodes)) : asText(nodes)) : undefined,
      example: (value, writer) => exampleOf(pair[writer], { parameter: writer === "old" ? was : now, value }),
    });
  }
}

/** An empty segment would be another path. */
function notEmpty([old, next]: NodePair): NodePair {
  const restated = (node: SchemaNode): SchemaNode =>
    typesOf(node) & STRING && !target(node).minLength ? revise(target(node), { minLength: 1 }) : node;
  return [restated(old), restated(next)];
}

function presenceFindings(
  label: string,
  was: Parameter | undefined,
  now: Parameter | undefined,
  pair: ExchangePair,
): OperationFinding[] {
  const [oldPart, newPart] = [was?.part ?? pair.old.message.part, now?.part ?? pair.next.message.part];
  if (was && !now) {
    const deprecation = deprecationOf(was.part.value);
    const example = (): string => exampleOf(pair.old, { parameter: was });
    const removal = {
      rule: fieldRemoved,
      message: `${label} is gone.`,
      fix: `Keep it, ${OR_MAJOR}`,
      old: oldPart.locate(),
      example,
      ...deprecation,
    };
    // Deprecation excuses the removal, but not the loss of something that readers were promised.
    return [
      removal,
      ...requirementFindings(label, was.isRequired && "deprecated" in deprecation, false, oldPart, newPart, pair),
    ];
  }
  if (!was && !now?.isRequired)
    return [{ rule: fieldAdded, severity: "info", message: `${label} is new.`, new: newPart.locate() }];
  return requirementFindings(label, was?.isRequired ?? false, now?.isRequired ?? false, oldPart, newPart, pair);
}

/** For a parameter or a body that has become required, or optional. */
export function requirementFindings(
  label: string,
  wasRequired: boolean,
  isRequired: boolean,
  old: Part,
  next: Part,
  pair: ExchangePair,
): OperationFinding[] {
  if (wasRequired === isRequired) return [];
  const direction = isRequired ? "backward" : "forward";
  const isGated = isRequired === (pair.next.message.flow === "input");
  return [
    {
      rule: requiredRules[direction],
      direction,
      message: `${label} is ${isRequired ? "now" : "no longer"} required.`,
      ...(isGated && { fix: `Keep it ${isRequired ? "optional" : "required"}, ${OR_MAJOR}` }),
      old: old.locate(),
      new: next.locate(),
      example: () => exampleOf(isRequired ? pair.old : pair.next),
    },
  ];
}

function encodingFindings(label: string, was: Parameter, now: Parameter, pair: ExchangePair): OperationFinding[] {
  const types = (): TypeSet => typesAt(pair.old, was.schema) & typesAt(pair.next, now.schema) || STRING;
  const [writer, reader] = pair.next.message.flow === "input" ? [was, now] : [now, was];
  const lost = (writer.encoding.allowances ?? []).filter((each) => !reader.encoding.allowances?.includes(each));
  const messages = [
    ...describeEncodings(label, now.name, was.encoding, now.encoding, types),
    ...lost.map((allowance) => `${label} ${writer === was ? "no longer" : "now"} has ${allowance}.`),
  ];
  return messages.map((message) => encodingFinding(message, was.part, now.part));
}

export function encodingFinding(message: string, old: Part, next: Part): OperationFinding {
  return {
    rule: encodingChanged,
    detail: message,
    message,
    fix: `Keep the old encoding, ${OR_MAJOR}`,
    old: old.locate(),
    new: next.locate(),
  };
}

/** A sentence if the two encodings write a value of these types differently. They are asked for only where needed. */
export function describeEncodings(
  label: string,
  name: string,
  old: Encoding,
  next: Encoding,
  types: () => TypeSet,
): string[] {
  const isSame = (["style", "explode", "delimiter", "mediaType"] as const).every((key) => old[key] === next[key]);
  const value = isSame ? undefined : tellingValue(old, next, types());
  if (value === undefined) return [];
  return [
    `${label} was written like ${encode(name, value, old)} and is now written like ${encode(name, value, next)}.`,
  ];
}

/** The types that a schema allows, at its root or in one field that it declares. */
export function typesAt({ description, message }: Exchange, schema: Schema, field?: string): TypeSet {
  try {
    const view = new View([description.compile(schema, message.flow)]);
    if (field === undefined) return view.types;
    return view.declares(field) ? view.member(field).types : NO_TYPE;
  } catch (error) {
    if (error instanceof SchemaError) return ANY_TYPE;
    throw error;
  }
}
