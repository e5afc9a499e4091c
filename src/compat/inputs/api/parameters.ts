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
import { type Exchange, exampleOf } from "./example.js";
import type { Encoding, Parameter, Schema } from "./model.js";
import type { ExchangePair, OperationFinding, Review } from "./review.js";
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
    const findings = presenceFindings(label, was, now, pair);
    if (was && now) {
      const types = (): TypeSet => typesAt(pair.old, was.schema) & typesAt(pair.next, now.schema) || STRING;
      const messages = encodingChanges(pair, label, name, was.encoding, now.encoding, types);
      findings.push(...messages.map((text) => encodingFinding(text, was.part, now.part)));
    }
    for (const finding of findings) review.report(pair, { ...finding, detail: `${detail} ${finding.detail ?? ""}` });
    if (!was || !now) continue;
    const isText = !isJson(was.encoding.mediaType) && !isJson(now.encoding.mediaType);
    review.compare(pair, {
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
  const places = [was?.part ?? pair.old.message.part, now?.part ?? pair.next.message.part] as const;
  if (was && !now) {
    const deprecation = deprecationOf(was.part.value);
    const removal = {
      rule: fieldRemoved,
      message: `${label} is gone.`,
      fix: `Keep it, ${OR_MAJOR}`,
      old: was.part.locate(),
      example: () => exampleOf(pair.old, { parameter: was }),
      ...deprecation,
    };
    // Deprecation excuses the removal, but not the loss of something that readers were promised.
    const isPromised = was.isRequired && "deprecated" in deprecation;
    return isPromised ? [removal, requirementFinding(pair, label, false, ...places)] : [removal];
  }
  const isRequired = now?.isRequired ?? false;
  if (isRequired !== (was?.isRequired ?? false)) return [requirementFinding(pair, label, isRequired, ...places)];
  return was ? [] : [{ rule: fieldAdded, severity: "info", message: `${label} is new.`, new: places[1].locate() }];
}

/** For a parameter or a body that has become required, or optional. */
export function requirementFinding(
  pair: ExchangePair,
  label: string,
  isRequired: boolean,
  old: Part,
  next: Part,
): OperationFinding {
  const direction = isRequired ? "backward" : "forward";
  const isGated = isRequired === (pair.flow === "input");
  return {
    rule: requiredRules[direction],
    direction,
    message: `${label} is ${isRequired ? "now" : "no longer"} required.`,
    ...(isGated && { fix: `Keep it ${isRequired ? "optional" : "required"}, ${OR_MAJOR}` }),
    old: old.locate(),
    new: next.locate(),
    example: () => exampleOf(isRequired ? pair.old : pair.next),
  };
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

/** A sentence for each way in which a reader may misread a value of these types, which are asked for only if needed. */
export function encodingChanges(
  { flow }: ExchangePair,
  label: string,
  name: string,
  old: Encoding,
  next: Encoding,
  types: () => TypeSet,
): string[] {
  const [writer, reader] = flow === "input" ? [old, next] : [next, old];
  const lost = (writer.allowances ?? []).filter((each) => !reader.allowances?.includes(each));
  const changes = lost.map((allowance) => `${label} ${flow === "input" ? "no longer" : "now"} has ${allowance}.`);
  const isSame = (["style", "explode", "delimiter", "mediaType"] as const).every((key) => old[key] === next[key]);
  const value = isSame ? undefined : tellingValue(old, next, types());
  if (value === undefined) return changes;
  const [was, now] = [encode(name, value, old), encode(name, value, next)];
  return [`${label} was written like ${was} and is now written like ${now}.`, ...changes];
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
