import { childAt } from "../../json/pointer.js";

// Keywords by which other validators decide what is valid, and which no field of a node states.

const whole = (value: unknown): unknown[] => (value === false ? [] : [value]);
const each = (value: unknown): unknown[] => [value].flat();

/** For each such keyword, the constraints in its value. */
export const UNREAD_KEYWORDS: ReadonlyMap<string, (value: unknown) => unknown[]> = new Map([
  ["x-refinements", each],
  ["x-kubernetes-validations", (value) => each(value).map((entry) => childAt(entry, "rule") ?? entry)],
  ["x-kubernetes-list-type", (value) => (value === "atomic" ? [] : [value])],
  ["x-kubernetes-list-map-keys", whole],
  ["x-kubernetes-int-or-string", whole],
  ["x-kubernetes-embedded-resource", whole],
  // From ajv-formats and ajv-keywords.
  ...["formatMinimum", "formatMaximum", "formatExclusiveMinimum", "formatExclusiveMaximum", "allRequired"].map(
    (name) => [name, whole] as const,
  ),
  ...["uniqueItemProperties", "patternRequired", "prohibited", "deepRequired"].map((name) => [name, each] as const),
  // 2019-09 split it in two, but validators still apply it, and a file with no `$schema` may well be draft 7.
  ["dependencies", (value) => Object.entries(value ?? {}).filter(([, entry]) => typeof entry !== "string")],
  // From draft 3.
  ["divisibleBy", whole],
  ["disallow", each],
]);
