import { gatedDirections, isPastSunset } from "../compat/policy.js";
import { fieldRemoved } from "../compat/rules/fields.js";
import type { GatedChange, GatedComparison, Problem } from "../gate/report.js";
import { codePointLength } from "../json/value.js";
import { formatLocation, type TextPosition } from "../schema/document.js";
import { count, listSome } from "./words.js";

export type Level = "error" | "warning" | "note";
export type Location = { file: string } & Partial<TextPosition>;

/** A line under a finding. With no label it continues the one before. `code` is a document or a command, where `text` is prose. */
export type Detail = { label: string; text: string } | { label: string; code: string };

/** A change or a problem, as every format but JSON shows it. Its texts are raw: each format escapes them. */
export interface ShownFinding {
  /** The word that leads it: its severity or, for a break that passes, why it does. */
  label: string;
  /** An `error` stops the gate. */
  level: Level;
  rule: string;
  path: string | undefined;
  location: Location | undefined;
  message: string;
  details: Detail[];
  fingerprint: string | undefined;
  isWaived: boolean;
  /** The change, where this is not a problem. */
  change?: GatedChange;
}

/** Characters of an example. JSON output has all of it. */
const LONGEST_EXAMPLE = 1000;
const ABRIDGED = "(abridged; --format json has all of it)";

export function placeOf(location: Location): string {
  return formatLocation({ pointer: "", ...location });
}

function exampleDetail(label: string, value: unknown): Detail {
  const whole = JSON.stringify(value);
  if (whole.length <= LONGEST_EXAMPLE) return { label, code: whole };
  const short = JSON.stringify(value, (_, part: unknown) => abridged(part));
  const cut = short.length > LONGEST_EXAMPLE ? `${short.slice(0, LONGEST_EXAMPLE)}…` : short;
  return { label, code: `${cut} ${ABRIDGED}` };
}

/** An API's example is a message of several lines, and each is a detail. */
function examplesOf({ example, witness }: GatedChange, label: string): Detail[] {
  if (example === undefined) return witness === undefined ? [] : [exampleDetail(label, witness)];
  const text = example.length > LONGEST_EXAMPLE ? `${example.slice(0, LONGEST_EXAMPLE)}… ${ABRIDGED}` : example;
  return text.split("\n").map((code, index) => ({ label: index === 0 ? label : "", code }));
}

/** A long example is usually one long string or list, whose length is its point. */
function abridged(part: unknown): unknown {
  if (Array.isArray(part) && part.length > 20) return [...part.slice(0, 3), `… ${count(part.length, "item")}`];
  if (typeof part !== "string" || part.length <= 100) return part;
  return `${part.slice(0, 20).toWellFormed()}… ${count(codePointLength(part), "character")}`;
}

/** Whether a finding about an input or an output lies only in the direction that the mode does not gate on. */
export function isUngated({ direction }: GatedChange, { kind, mode }: GatedComparison): boolean {
  return (
    (kind === "input" || kind === "output") && direction !== "both" && !gatedDirections(mode, kind).includes(direction)
  );
}

/** `others` are further findings of the same edit, such as the one in the other direction. */
export function findingOfChange(
  change: GatedChange,
  comparison: GatedComparison,
  others: readonly GatedChange[] = [],
): ShownFinding {
  const {
    effect,
    severity,
    rule,
    path,
    message,
    fingerprint,
    waiver,
    impact,
    old,
    uses = [],
    operations = [],
    reaches,
    level,
  } = change;
  const until = waiver?.expires ? ` (until ${waiver.expires})` : "";
  const isOpen = !["waived", "major", "revision", "deprecated"].includes(effect);
  const sunset = isPastSunset(change) ? undefined : change.deprecated?.sunset;
  const isSibling = (other: GatedChange): boolean =>
    rule === fieldRemoved.id && other.rule === rule && other.direction === "both" && other.path !== path;
  const siblings = others.filter(isSibling).map((other) => other.path);
  const isAdvised = isOpen && (effect === "blocks" || !isUngated(change, comparison));
  const details = [
    ...examplesOf(change, "Example"),
    change.forwardWitness !== undefined && exampleDetail("Forward", change.forwardWitness),
    siblings.length > 0 && {
      label: "Also",
      text: `${count(siblings.length, "more field")} removed: ${siblings.join(", ")}`,
    },
    ...others
      .filter((other) => !isSibling(other))
      .flatMap((other) => [
        { label: "Also", text: `${other.rule}${other.path === path ? "" : ` at ${other.path}`}: ${other.message}` },
        ...examplesOf(other, other.direction === "forward" ? "Forward" : "Example"),
      ]),
    operations.length > 1 && { label: "Also in", text: listSome(operations.slice(1)) },
    reaches && { label: "Reaches", text: listSome(reaches) },
    sunset !== undefined && { label: "Sunset", text: `It is deprecated, and may go after ${sunset}.` },
    uses.length > 0 && { label: "Also at", text: listSome(uses) },
    effect === "blocks" && old && { label: "Was", code: placeOf(old) },
    impact && { label: "Stored", text: describeImpact(impact, comparison.stored) },
    isAdvised && change.fix && { label: "Fix", text: change.fix },
    waiver && { label: "Reason", text: waiver.reason + until },
    effect === "blocks" && acceptDetail(fingerprint),
  ];
  const isWarning = effect === "tolerated" || effect === "revision" || (level ?? severity) === "warning";
  return {
    label: effect === "blocks" || effect === "passes" ? (level ?? severity) : effect,
    level: effect === "blocks" ? "error" : isWarning ? "warning" : "note",
    rule,
    path: comparison.presence || (change.operations && !path) ? undefined : path || "(root)",
    location: change.new ?? { file: comparison.file },
    message,
    details: present(details),
    fingerprint,
    isWaived: effect === "waived",
    change,
  };
}

const PROBLEM_LEVELS = { error: "error", unknown: "error", warning: "warning", info: "note" } as const;

export function findingOfProblem(problem: Problem): ShownFinding {
  const { severity, rule, path, location, message, examples = [], fix, replay, fingerprint } = problem;
  const level = PROBLEM_LEVELS[severity];
  const details = present([
    ...examples.map(({ label, value }) => exampleDetail(label, value)),
    fix && { label: "Fix", text: fix },
    replay && { label: "Replay", code: replay },
    level === "error" && fingerprint && acceptDetail(fingerprint),
  ]);
  const isWaived = problem.waiver !== undefined;
  return { label: severity, level, rule, path: path || undefined, location, message, details, fingerprint, isWaived };
}

function acceptDetail(fingerprint: string): Detail {
  return { label: "Accept", code: `schemaferry accept ${fingerprint} --reason TEXT` };
}

function describeImpact(impact: NonNullable<GatedChange["impact"]>, stored: number | undefined): string {
  const amount =
    stored === undefined ? count(impact.count, "artifact") : `${impact.count} of ${count(stored, "artifact")}`;
  return impact.examples.length > 0 ? `${amount}, such as ${listSome(impact.examples)}` : amount;
}

function present(details: readonly (Detail | false | "" | undefined)[]): Detail[] {
  return details.filter((detail) => typeof detail === "object");
}
