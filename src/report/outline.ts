import { append } from "../collections/groups.js";
import type { GatedChange, GatedComparison, Report } from "../gate/report.js";
import { findingOfChange, findingOfProblem, isUngated, type ShownFinding } from "./finding.js";

export interface Section {
  comparison: GatedComparison;
  findings: ShownFinding[];
}

/** What a reader is shown of a report, gravest first. */
export interface Outline {
  sections: Section[];
  problems: ShownFinding[];
  /** Those of the problems and of every section. */
  findings: ShownFinding[];
}

const LEVEL_ORDER = { error: 0, warning: 1, note: 2 };
const STATUS_ORDER = { fail: 0, undecided: 1, pass: 2 };

const byLevel = (a: ShownFinding, b: ShownFinding): number => LEVEL_ORDER[a.level] - LEVEL_ORDER[b.level];

/**
 * Each finding is shown once, though a definition's change recurs in those that use it, and a version's against
 * each earlier one. Of settled history, only what blocks is shown. What a version inherits from the one before it is
 * history too: otherwise each release would repeat the harmless findings of all before it.
 */
export function outlineOf(report: Report): Outline {
  const seen = new Set<string>();
  // A version is held against the nearest first.
  const nearest = new Map(
    report.comparisons.toReversed().flatMap(({ file, versions }) => (versions ? [[file, versions.old]] : [])),
  );
  const isShown = (change: GatedChange, comparison: GatedComparison): boolean => {
    const { historic, file, versions } = comparison;
    const isIdle = change.severity === "conditional" && change.effect === "passes" && change.level === undefined;
    if (isIdle && isUngated(change, comparison)) return false;
    if (change.inheritedFrom !== undefined || (historic && change.effect !== "blocks")) return false;
    const isDistant = versions !== undefined && versions.old !== nearest.get(file);
    if (isDistant && (change.effect === "tolerated" || change.effect === "passes")) return false;
    const key = JSON.stringify([change.fingerprint, change.direction, change.effect, change.message, file]);
    return !seen.has(key) && Boolean(seen.add(key));
  };
  const sections = report.comparisons
    .toSorted((a, b) => STATUS_ORDER[a.status] - STATUS_ORDER[b.status])
    .map((comparison) => {
      const changes = comparison.changes.filter((change) => isShown(change, comparison));
      const findings = byEdit(changes).map(([first, ...others]) => findingOfChange(first, comparison, others));
      return { comparison, findings: findings.sort(byLevel) };
    });
  const problems = report.problems.map(findingOfProblem).sort(byLevel);
  return { sections, problems, findings: [...problems, ...sections.flatMap(({ findings }) => findings)].sort(byLevel) };
}

/** The findings of each edit, led by one that stops the gate. Where none does, only those with one effect go together. */
function byEdit(changes: readonly GatedChange[]): [GatedChange, ...GatedChange[]][] {
  const blocking = changes.filter(({ effect }) => effect === "blocks");
  const blocked = new Set(blocking.map(({ edit }) => edit));
  const groups = new Map<unknown, [GatedChange, ...GatedChange[]]>();
  for (const change of new Set([...blocking, ...changes])) {
    const { edit, effect } = change;
    const key = edit === undefined ? change : `${edit} ${blocked.has(edit) && effect !== "waived" ? "blocks" : effect}`;
    append(groups, key, change);
  }
  return [...groups.values()];
}

/**
 * The sections that deserve a heading. Of a file's many definitions, the unchanged ones do not. Nor does a schema that
 * only refers to an edited one: the finding lists it.
 */
export function notableSections({ sections }: Outline): Section[] {
  const isEcho = ({ changes }: GatedComparison): boolean =>
    changes.length > 0 && changes.every(({ inheritedFrom, edit }) => inheritedFrom !== undefined && edit !== undefined);
  return sections.filter(
    ({ comparison }) =>
      (comparison.bump !== "none" || comparison.changes.length > 0 || sections.length === 1) && !isEcho(comparison),
  );
}
