import { Decimal } from "../../json/decimal.js";
import { jsonKey } from "../../json/equal.js";
import { locationOf } from "../../schema/node.js";
import { placeOf } from "../align/paths.js";
import type { Change, Direction, NamedComparison } from "../change.js";
import { type Finding, keywordLocation, MAJOR_VERSION } from "../finding.js";
import { deepDigestOf } from "../fingerprint.js";
import type { CheckOutcome, InclusionCheck } from "../inclusion-check.js";
import { gatedDirections } from "../policy.js";
import { undecided, unnamedBreak } from "../rules/general.js";
import { list, quote, quoteAll } from "../wording.js";
import { narrowingExtent, otherReach, wideningExtent } from "./extent.js";
import type { Break, Failure } from "./search.js";

type Kind = NamedComparison["kind"];

const PARTIES = {
  backward: { writers: "old writers", reader: "the new reader" },
  forward: { writers: "new writers", reader: "the old reader" },
} as const;

const UNDECIDED_FIX = "Simplify that keyword, raise the budget, or check the change yourself and accept this finding.";

export function describeBreak(found: Break, check: InclusionCheck, kind: Kind): Finding {
  const { key, obligation, path: chosen, outcome, occurrences } = found;
  const { reader, counterpart } = obligation;
  const { rules, field, member, segment, culprit, detail, sends, expects, undo } = obligation;
  const { direction } = check;
  const parties = PARTIES[direction];

  const { path, uses, cases } = placeOf(chosen, occurrences, segment);
  const where = cases.length > 0 && !found.lacksTags ? `where ${list(cases, "and")}, ` : "";
  const isPlainAddition =
    outcome.verdict === "conditional" &&
    field === "properties" &&
    outcome.assumptions.every(({ property }) => property === member);
  const statement = isPlainAddition
    ? `${parties.reader} declares ${quote(String(member))}, which ${parties.writers} leave open`
    : `${parties.writers} may ${sends}; ${parties.reader} ${expects}`;
  const message =
    outcome.verdict === "unknown"
      ? `${where}it is not known whether ${parties.writers} may ${sends}: ${outcome.reason}.`
      : `${where}${statement}.`;
  const read = keywordLocation(reader, field, member);
  const written = culprit
    ? locationOf(culprit)
    : keywordLocation(counterpart, field, field === "required" ? undefined : member);
  const owner = direction === "backward" ? counterpart : reader;
  // Forward, the detail comes from the old schema, and would stay the same however far a bound was loosened.
  const offered = direction === "forward" && field !== "types" ? counterpart[field] : undefined;
  const loosened = typeof offered === "object" && !(offered instanceof Decimal) ? "" : String(offered ?? "");
  const change = worded(outcome, rules[direction].id, direction, path, message, fixFor(direction, kind, undo));
  change.old = direction === "backward" ? written : read;
  change.new = direction === "backward" ? read : written;
  if (uses.length > 0) change.uses = uses;

  return {
    change,
    marks: chosen.marks,
    identity: [rules[direction].id, detail, loosened],
    // A conditional finding needs no waiver, and stays the same while the new field is edited.
    extent:
      outcome.verdict === "conditional"
        ? []
        : direction === "backward"
          ? narrowingExtent(found)
          : wideningExtent(found),
    reach: direction === "backward" && outcome.verdict !== "conditional" ? otherReach(found) : [],
    keys: [key],
    field:
      typeof segment === "string"
        ? { name: segment, owners: [owner], route: chosen.pointer + chosen.marks }
        : undefined,
  };
}

/** The finding for a outcome that no one obligation accounts for. */
export function describeUnplaced(outcome: Failure, check: InclusionCheck, kind: Kind): Finding {
  const { direction } = check;
  const { writers, reader } = PARTIES[direction];
  const [message, detail] =
    outcome.verdict === "unknown"
      ? [
          `it is not known whether ${reader} accepts all that ${writers} may send: ${outcome.reason}.`,
          outcome.location.pointer,
        ]
      : [`${writers} may send a document that ${reader} rejects.`, jsonKey(outcome.witness)];
  const fix = fixFor(direction, kind, "Keep accepting it");
  return aboutWhole(check, worded(outcome, unnamedBreak.id, direction, "", message, fix), detail);
}

/** Keeps the gate shut if every listed break is waived, since there may be others. */
export function describeUnlisted(check: InclusionCheck): Finding {
  const { direction, whole } = check;
  const [severity, listed] =
    whole.verdict === "conditional" ? (["conditional", "assumption"] as const) : (["unknown", "break"] as const);
  const message = `The budget ran out before every ${listed} was listed.`;
  const fix = "Raise the budget to see the rest.";
  return aboutWhole(check, { rule: undecided.id, direction, severity, path: "", message, fix }, "unlisted");
}

function aboutWhole({ direction, writer, reader }: InclusionCheck, change: Finding["change"], detail: string): Finding {
  const [old, next] = direction === "backward" ? [writer, reader] : [reader, writer];
  // Nothing says what it stands for, so any further edit may add to it.
  const extent = change.severity === "conditional" ? [] : [deepDigestOf(next)];
  return { change: { ...change, old: locationOf(old), new: locationOf(next) }, identity: [detail], extent };
}

function worded(
  outcome: Failure,
  rule: string,
  direction: Direction,
  path: string,
  text: string,
  fix: string,
): Finding["change"] {
  const message = text.charAt(0).toUpperCase() + text.slice(1) + caveat(outcome);
  const severity: Change["severity"] = outcome.verdict;
  if (outcome.verdict === "unknown")
    return { rule: undecided.id, direction, severity, path, message, fix: UNDECIDED_FIX };
  const check = "If they do, choose another name; if not, there is nothing to do.";
  return {
    rule,
    direction,
    severity,
    path,
    message,
    fix: severity === "conditional" ? check : fix,
    witness: outcome.witness,
  };
}

function caveat(outcome: CheckOutcome): string {
  if (outcome.contradictedBy !== undefined) return ` That it is in use is shown by ${outcome.contradictedBy}.`;
  if (outcome.verdict !== "conditional") return "";
  const names = [...new Set(outcome.assumptions.map(({ property }) => property))];
  return ` Nothing breaks unless they send ${quoteAll(names, "or")} without declaring it.`;
}

function fixFor(direction: Direction, kind: Kind, undo: string): string {
  if (kind === "output") {
    return gatedDirections("backward", kind).includes(direction)
      ? "Keep the output within its old schema, or release a major version."
      : "Deploy the new writer before any caller relies on this.";
  }
  return direction === "backward" ? `${undo}, ${MAJOR_VERSION}` : "Deploy the new readers before any writer does this.";
}
