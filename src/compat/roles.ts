import type { Change, NamedComparison, Outcome } from "./change.js";
import { MAJOR_VERSION } from "./finding.js";
import { blockingChanges } from "./policy.js";
import { OR_MAJOR } from "./subject.js";

type Phrases = Readonly<Record<string, string>>;

/** What the maintainer of an API or a tool says in place of readers and writers. */
function phrasesFor(kind: "input" | "output", provider: string, user: string): Phrases {
  const renamed = "each side's readers miss what the other's writers send";
  if (kind === "input") {
    return {
      "old writers": `existing ${user}s`,
      "new writers": `new ${user}s`,
      "the old reader": `the old ${provider}`,
      "the new reader": `the new ${provider}`,
      "readers lose its data": `the ${provider} no longer reads what ${user}s send in it`,
      [renamed]: `existing ${user}s still send the old name`,
      "no writer sends": `no ${user} sends`,
      "the new readers before any writer": `the new ${provider} before any ${user}`,
    };
  }
  return {
    "old writers leave": `the old ${provider} leaves`,
    "new writers leave": `the new ${provider} leaves`,
    "old writers": `the old ${provider}`,
    "new writers": `the new ${provider}`,
    "the old reader": `an existing ${user}`,
    "the new reader": `a new ${user}`,
    "readers lose its data": `${user}s lose its data`,
    [renamed]: `existing ${user}s still look for the old name`,
    "the new writer before": `the new ${provider} before`,
    "that they do not declare": "that it does not declare",
    "which they do not declare": "which it does not declare",
    "unless they send": `unless that ${provider} sends`,
    "if they do,": "if it does,",
  };
}

/** A long one is cut short, and has no closing quote. */
const QUOTED = /"(?:[^"\\]|\\.)*?(?:"|\\?…(?=[ ;,.]))/;

/** Replaces the phrases, but not within quoted names and values. */
function rewording(phrases: Phrases): (text: string) => string {
  const pattern = new RegExp(String.raw`${QUOTED.source}|\b(?:${Object.keys(phrases).join("|")})`, "gi");
  return (text) =>
    text.replace(pattern, (found) => {
      const phrase = phrases[found.toLowerCase()] ?? found;
      return /^[A-Z]/.test(found) ? phrase.charAt(0).toUpperCase() + phrase.slice(1) : phrase;
    });
}

const DEPRECABLE = ["field-removed", "field-renamed", "operation-removed", "tool-removed"];

/** No number within an API description or a tool list excuses a break, so this names what does. */
function withWaysOut(fix: string, change: Change, comparison: NamedComparison): string {
  const major = [MAJOR_VERSION, OR_MAJOR].find((ending) => fix.endsWith(ending));
  if (major === undefined) return fix;
  const mayDeprecate =
    DEPRECABLE.includes(change.rule) &&
    !change.deprecated &&
    blockingChanges({ ...comparison, changes: [{ ...change, deprecated: {} }] }, "backward").length === 0;
  const deprecate = mayDeprecate ? "deprecate it first, " : "";
  return `${fix.slice(0, -major.length)}${deprecate}accept this finding, or make the change in a new versioned file beside the old.`;
}

/**
 * Words the findings about inputs and outputs for those who provide and use them. It comes after the fingerprints, since
 * findings of one identity get theirs in the order of their messages.
 */
export function inRoles(comparisons: NamedComparison[], provider: string, user: string): NamedComparison[] {
  const [input, output] = [phrasesFor("input", provider, user), phrasesFor("output", provider, user)];
  const rewordings = { input: rewording(input), output: rewording(output) };
  return comparisons.map((comparison) => {
    const { kind, backward, forward, changes } = comparison;
    if (kind !== "input" && kind !== "output") return comparison;
    const reword = rewordings[kind];
    const outcome = (it: Outcome): Outcome => (it.verdict === "unknown" ? { ...it, reason: reword(it.reason) } : it);
    return {
      ...comparison,
      backward: outcome(backward),
      forward: outcome(forward),
      changes: changes.map((change) => ({
        ...change,
        message: reword(change.message),
        ...(change.fix !== undefined && { fix: withWaysOut(reword(change.fix), change, comparison) }),
      })),
    };
  });
}
