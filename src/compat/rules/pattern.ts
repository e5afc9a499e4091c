import { quote } from "../wording.js";
import { checkWhole, type KeywordCheck, type RulePair } from "./obligation.js";
import { mirrored } from "./rule.js";

export const patternRules = mirrored(
  {
    id: "pattern-narrowed",
    summary: "A `pattern` matches fewer strings",
    explanation:
      "Patterns are compared by the strings that they match, not by their text, so the example is a string that old writers may send and the new pattern misses.",
  },
  {
    id: "pattern-widened",
    summary: "A `pattern` matches more strings",
    explanation: "Old readers reject the strings that only the new pattern matches.",
  },
  { wide: { type: "string", pattern: "^[a-z0-9]+$" }, narrow: { type: "string", pattern: "^[a-z]+$" } },
);

/** The check for a keyword that names a set of strings. */
export function checkStrings(field: "pattern" | "format", rules: RulePair): KeywordCheck {
  return checkWhole(field, (source, writer) => ({
    rules,
    detail: source,
    sends: `send a string outside the ${field} ${quote(source)}`,
    expects: "rejects it",
    undo: writer ? `Keep the ${field} ${quote(writer[field] as string)}` : `Leave out the ${field}`,
  }));
}

export const checkPattern = checkStrings("pattern", patternRules);
