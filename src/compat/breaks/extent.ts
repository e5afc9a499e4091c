import { distinct, gather } from "../../collections/groups.js";
import { derive, pointerOf, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE } from "../../schema/types.js";
import { conjuncts, typesOf } from "../../view/parts.js";
import { constantsOf } from "../../view/tags.js";
import { stepsBack } from "../align/paths.js";
import { beyondDigest, deepDigestOf } from "../fingerprint.js";
import type { Break } from "./search.js";

// A waiver must not cover a later edit that loses more. A finding's rule, path and detail mostly say what is lost. Its
// *extent* says the rest, and is empty where there is no rest, so that such a finding keeps its stored fingerprint.

/** What decides how much a narrowing loses: in the obligation itself, and in each step on the way to it. */
export function narrowingExtent({ obligation, path }: Break): string[] {
  const steps = stepsBack(path);
  const last = steps.findLastIndex(({ extent }) => extent);
  let inner = obligation.schema;
  const extents = steps.map((step, index) => {
    const extent = step.extent?.(inner) ?? "";
    if (index < last) inner = step.demand(inner);
    return extent;
  });
  return [obligation.extent?.() ?? "", ...extents];
}

/** The paths at which the new schema uses the same definition for something that the old one wrote elsewhere. */
export function otherReach({ obligation, occurrences }: Break): string[] {
  const originOf = ({ culprit, counterpart }: Break["obligation"]): string => pointerOf(culprit ?? counterpart);
  const others = occurrences.filter(
    (other) => other.obligation !== obligation && originOf(other.obligation) !== originOf(obligation),
  );
  return distinct(others.map(({ path }) => path.pointer + path.marks)).sort();
}

const BOUNDS = ["minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"] as const;
const TEXT = ["minLength", "maxLength", "pattern", "format"] as const;

/** For a keyword of the old schema, those of the new one that say how far past it new writers may go. */
const SUCCESSORS: Partial<Record<keyof SchemaNode, readonly (keyof SchemaNode)[]>> = {
  values: [...BOUNDS, ...TEXT, "not"],
  minimum: ["exclusiveMinimum", "values"],
  exclusiveMinimum: ["minimum", "values"],
  maximum: ["exclusiveMaximum", "values"],
  exclusiveMaximum: ["maximum", "values"],
  multipleOf: ["values"],
  minLength: ["values"],
  maxLength: ["values"],
  pattern: ["format", "values"],
  format: ["pattern", "values"],
  not: ["not"],
  propertyNames: ["propertyNames"],
  contains: ["contains", "minContains", "maxContains"],
};

/** What decides how much a widening lets in, besides a bound that merely moved. */
export function wideningExtent({ obligation: { field, detail, reader, culprit }, path }: Break): string[] {
  if (field === "values" && detail !== "unlisted") return [];
  // A new branch with a tag is waived as a whole, whatever it comes to hold.
  if ((field === "anyOf" || field === "oneOf") && culprit) return constantsOf(culprit) ? [] : [beyondDigest(culprit)];
  const parts = conjuncts(path.place.writer);
  const limits = gather(parts, (part) =>
    gather(SUCCESSORS[field] ?? [], (name) =>
      part[name] === undefined ? [] : deepDigestOf(derive(part, { [name]: part[name] })),
    ),
  );
  const types = typesOf(...parts);
  const hasOtherTypes = field === "values" && reader.types === ANY_TYPE && types !== typesOf(reader);
  return [...limits.sort(), hasOtherTypes ? String(types) : ""];
}
