import type { Rule } from "./rule.js";

const timeout = (notes: object) => ({ type: "object", properties: { timeout: { type: "integer", ...notes } } });

export const meaningChanged: Rule = {
  id: "meaning-changed",
  summary: "A value's `x-meaning` or `x-unit` changed",
  explanation:
    "Every document still validates, and each side misreads what the other writes. No schema can show this, so authors declare it: `x-meaning` says what a value stands for and `x-unit` what it is measured in. Declaring either for the first time is no change.",
  severity: "breaking",
  example: { old: timeout({ "x-unit": "s" }), new: timeout({ "x-unit": "ms" }) },
};

export const meaningDropped: Rule = {
  id: "meaning-dropped",
  summary: "A value no longer declares its `x-meaning` or `x-unit`",
  explanation: "Nothing is known to have changed, but a later change of meaning would pass unseen.",
  severity: "warning",
  example: { old: timeout({ "x-unit": "s" }), new: timeout({}) },
};

export const defaultChanged: Rule = {
  id: "default-changed",
  summary: "A `default` changed or is gone",
  explanation:
    "Validation ignores defaults, but readers that fill them in will take a document that leaves the value out to mean something else.",
  severity: "warning",
  example: { old: timeout({ default: 30 }), new: timeout({ default: 60 }) },
};

/** The annotations whose change is a finding, with the rules for another value and for none. */
export const WATCHED_ANNOTATIONS = [
  { keyword: "x-meaning", changed: meaningChanged, dropped: meaningDropped },
  { keyword: "x-unit", changed: meaningChanged, dropped: meaningDropped },
  { keyword: "default", changed: defaultChanged, dropped: defaultChanged },
] as const;
