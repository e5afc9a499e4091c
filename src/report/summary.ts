import { gatedDirections, isPastSunset, type Rollout, rolloutOrder } from "../compat/policy.js";
import type { GatedComparison, Report } from "../gate/report.js";
import type { ShownFinding } from "./finding.js";
import { count } from "./words.js";

export const STATUS_WORDS = { pass: "Passed", fail: "Failed", undecided: "Undecided" } as const;

/** From this many findings on, a report leads with a count for each rule. */
const LONG_REPORT = 8;

const hasCallers = ({ kind }: GatedComparison): boolean => kind === "input" || kind === "output";

/** What follows the status in a report's first line. */
export function headline({ status, comparisons, against, mode }: Report, findings: readonly ShownFinding[]): string {
  const amount = (wanted: string, singular: string, plural?: string): string[] => {
    const { length } = findings.filter(({ label }) => label === wanted);
    return length > 0 ? [count(length, singular, plural)] : [];
  };
  const tolerated = findings.flatMap(({ change }) => (change?.effect === "tolerated" ? change : []));
  const otherDirection = (direction: string | undefined, harm: string): string[] => {
    const changes = tolerated.filter((change) => direction === undefined || change.direction === direction);
    const breaks = changes.filter(({ severity }) => severity === "breaking").length;
    const kind = direction === undefined ? "" : `${direction} `;
    if (breaks > 0) return [`${count(breaks, `${kind}break`)} that the mode tolerates (${harm})`];
    return changes.length > 0 ? [`${count(changes.length, `undecided ${kind}change`)} that the mode tolerates`] : [];
  };
  const parts = [
    ...amount("breaking", "breaking change"),
    ...amount("error", "error"),
    ...amount("unknown", "undecided finding"),
    ...amount("major", "break under a new major version", "breaks under a new major version"),
    ...amount("revision", "break under a new REVISION", "breaks under a new REVISION").map(
      (text) => `${text} (new readers may reject some old data)`,
    ),
    ...amount("deprecated", "removal after deprecation", "removals after deprecation"),
    // What a service receives and what it sends break in opposite directions, to the same effect.
    ...(comparisons.every(hasCallers)
      ? otherDirection(
          undefined,
          mode === "forward" ? "existing callers may fail" : "new callers may fail on the old version",
        )
      : [
          ...otherDirection("forward", "old readers may reject new data"),
          ...otherDirection("backward", "new readers may reject old data"),
        ]),
    ...amount("conditional", "conditional change"),
    ...amount("waived", "waived finding"),
    ...amount("warning", "warning"),
  ];
  if (parts.length === 0) {
    const isSettled = comparisons.some(({ historic }) => historic);
    parts.push(status === "pass" ? `no ${isSettled ? "new " : ""}breaking change` : "see the verdicts");
  }
  const isQuiet = status === "pass" && tolerated.length === 0;
  const relevant = comparisons.filter(({ historic }) => against === undefined || !historic);
  return `${[...parts, ...(isQuiet ? toleratedBefore(relevant) : [])].join(", ")}.`;
}

/** History shows no findings, but a pass must not hide that a rollout of its versions has an order. */
function toleratedBefore(comparisons: readonly GatedComparison[]): string[] {
  return ["forward", "backward"].flatMap((wanted) => {
    const breaking = comparisons.filter(({ changes }) =>
      changes.some((it) => it.effect === "tolerated" && it.severity === "breaking" && it.direction === wanted),
    );
    const { size } = new Set(breaking.map(({ file }) => file));
    return size > 0 ? `${count(size, "version")} with earlier ${wanted} breaks that the mode tolerates` : [];
  });
}

/** How much was looked at, so that a pass over nothing cannot go unnoticed. */
export function coverage({ counts, comparisons, against, mode, bump, command }: Report): string {
  const { schemas, compared, unchanged, added, skipped, projects, contracts, fixtures, artifacts, stored } = counts;
  const apis = new Set(comparisons.flatMap(({ operations, file }) => (operations === undefined ? [] : file)));
  const operationCount = comparisons.reduce((sum, { operations = 0 }) => sum + operations, 0);
  const kinds = (...wanted: string[]): number =>
    comparisons.filter(({ kind, file }) => wanted.includes(kind) && !apis.has(file)).length;
  const some = (amount: number | undefined, singular: string, plural?: string): string[] =>
    amount ? [count(amount, singular, plural)] : [];
  const within = [
    ...some(kinds("definition"), "definition"),
    ...some(operationCount, "operation"),
    ...some(kinds("input", "output"), "input or output", "inputs and outputs"),
  ];
  const files = [...some(unchanged, "unchanged", "unchanged"), ...some(added, "new", "new")];
  const tested = [...some(fixtures, "fixture"), ...some(artifacts, "generated artifact")];
  const aside = (parts: string[]): string => (parts.length > 0 ? ` (${parts.join(", ")})` : "");
  const base = against ? ` against ${against.ref} at ${against.commit.slice(0, 7)}` : "";
  const sentences = [
    command === "check" &&
      `Found ${count(schemas, "schema")}${aside(files)}${projects ? ` in ${projects} projects` : ""}.`,
    `Compared ${count(compared, "pair")} of schemas${aside(within)}${base}, in ${mode} mode.`,
    skipped !== undefined && `${count(skipped, "changed file")} not compared.`,
    contracts && `Tested ${count(contracts, "contract")}${aside(tested)}.`,
    stored !== undefined && `Read ${count(stored, "stored artifact")}.`,
    comparisons.length > 1 && comparisons.every(({ versions }) => !versions) && `Bump: ${bump}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** A line for each contract, on how far each of its steps is known to be right. */
export function stepLines({ steps = [] }: Report): string[] {
  return [...new Set(steps.map(({ type }) => type))].map((name) => {
    const own = steps.filter(({ type }) => type === name);
    return `Steps of ${name}: ${own.map(({ from, to, assurance }) => `${from} to ${to} ${assurance}`).join(", ")}.`;
  });
}

/** A comparison's name. One version is held against several, so there it also names the earlier one. */
export function titleOf({ name, versions }: GatedComparison): string {
  return versions ? `${name} against ${versions.old}` : name;
}

export function verdictsOf(comparison: GatedComparison): string {
  const { presence, backward, forward, bump, versions, changes, historic, kind, mode } = comparison;
  const solved = `backward ${backward.verdict}, forward ${forward.verdict}`;
  // A semantic rule finds breaks that no document shows, and leaves the verdicts alone.
  const breaksInMeaning =
    changes.some((it) => it.direction === "both" && it.severity === "breaking" && !isPastSunset(it)) &&
    gatedDirections(mode, kind).every((direction) => comparison[direction].verdict !== "breaking");
  const verdicts = presence ?? (breaksInMeaning ? `breaking in meaning (by validation alone, ${solved})` : solved);
  const isMisnumbered = versions?.declared !== undefined && versions.declared !== bump && versions.new !== "next";
  const isRevision = changes.some(({ effect }) => effect === "revision");
  const declared = isMisnumbered ? `, numbered as a ${isRevision ? "REVISION" : versions.declared}` : "";
  const waived = historic ? changes.filter(({ effect }) => effect === "waived").length : 0;
  const excuse = waived > 0 ? `; ${count(waived, "waived finding")}` : "";
  return `${verdicts}; ${bump === "none" ? "no" : bump} bump${declared}${excuse}`;
}

export interface Tally {
  label: string;
  rule: string;
  amount: number;
}

/** The findings of a long report by rule, those with one label together. */
export function tallies(findings: readonly ShownFinding[]): Tally[] {
  if (findings.length < LONG_REPORT) return [];
  const rows = new Map<string, Tally>();
  for (const { label, rule } of findings) {
    const key = `${label} ${rule}`;
    rows.set(key, { label, rule, amount: (rows.get(key)?.amount ?? 0) + 1 });
  }
  const labels = [...new Set(findings.map(({ label }) => label))];
  return [...rows.values()].sort((a, b) => labels.indexOf(a.label) - labels.indexOf(b.label) || b.amount - a.amount);
}

/** In what order to deploy. The provider of an API or a tool reads the inputs and writes the outputs. */
export function rolloutAdvice({ rollout = "either", comparisons }: Report): string {
  const current = comparisons.filter(({ historic }) => !historic);
  if (current.length === 0 || !current.every(hasCallers)) return ROLLOUT_ADVICE[rollout];
  const [input, output] = ["input", "output"].map((wanted) =>
    rolloutOrder(current.filter(({ kind }) => kind === wanted)),
  );
  if (input === "either" && output === "either") return "either order. Existing callers keep working.";
  if ((input === "either" || input === "readers-first") && (output === "either" || output === "writers-first")) {
    return "the service first. Existing callers keep working, and new ones need the new version.";
  }
  return "existing callers may break. Keep serving the old version until they have all moved to the new one.";
}

const ROLLOUT_ADVICE: Record<Rollout, string> = {
  either: "either order. Old and new readers accept what old and new writers write.",
  "readers-first": "readers first. Update every reader before any writer uses the new schema.",
  "writers-first":
    "writers first. Update every writer, and migrate stored data, before any reader uses the new schema.",
  "side-by-side":
    "both versions side by side. First deploy readers that take both, then the new writers, and retire the old one last.",
};
