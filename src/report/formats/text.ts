import type { GatedComparison, Report } from "../../gate/report.js";
import { findingText } from "../finding-text.js";
import { MATRIX_LEGEND, matricesOf } from "../matrix.js";
import { notableSections, outlineOf, type Section } from "../outline.js";
import { printable } from "../printable.js";
import {
  coverage,
  headline,
  rolloutAdvice,
  STATUS_WORDS,
  stepLines,
  tallies,
  titleOf,
  verdictsOf,
} from "../summary.js";
import type { Surroundings } from "../surroundings.js";
import { count, listSome } from "../words.js";

const STATUS_COLOURS = { pass: "green", fail: "red", undecided: "yellow" } as const;

/** More findings than this that stop nothing would bury those that do. */
const MOST_IN_FULL = 100;
/** More lines of verdicts than this would push the findings off the screen. */
const MOST_VERDICTS = 20;

export default function text(report: Report, { palette, showsMatrix }: Surroundings): string {
  const outline = outlineOf(report);
  const isCrowded = outline.findings.filter(({ level }) => level !== "error").length > MOST_IN_FULL;
  const sections = notableSections(outline).map((section) => (isCrowded ? shortened(section) : section));
  const heading = (comparison: GatedComparison): string =>
    `${palette.bold(printable(`${titleOf(comparison)}:`))} ${verdictsOf(comparison)}`;
  const quiet = sections.flatMap(({ comparison, findings }) => (findings.length > 0 ? [] : comparison));
  const isPass = report.status === "pass";
  const isHistory = ({ versions, historic }: GatedComparison): boolean => Boolean(isPass ? historic : versions);
  const history = quiet.filter(isHistory);
  const isBuried = history.length > MOST_VERDICTS;

  const status = palette.bold(palette[STATUS_COLOURS[report.status]](`${STATUS_WORDS[report.status]}:`));
  const counted = outline.findings.filter(({ level }) => level === "error" || isPass || !isCrowded);
  const rows = tallies(counted).map(
    ({ amount, label, rule }) => `${String(amount).padStart(5)}  ${label.padEnd(11)}  ${rule}`,
  );
  const matrices = showsMatrix ? matricesOf(report.comparisons) : [];
  const paragraphs = [
    `${status} ${headline(report, outline.findings)}\n${[coverage(report), ...stepLines(report)].map(printable).join("\n")}`,
    rows.join("\n"),
    isCrowded && "Only the findings that stop the gate are shown in full. --format json has all of them.",
    ...outline.problems.map((finding) => findingText(finding, palette)),
    ...sections.flatMap(({ comparison, findings }) =>
      findings.length > 0 ? [heading(comparison), ...findings.map((finding) => findingText(finding, palette))] : [],
    ),
    merged(isBuried ? quiet.filter((comparison) => !isHistory(comparison)) : quiet)
      .map(heading)
      .join("\n"),
    isBuried &&
      `${count(history.length, "more comparison")} of versions found nothing ${isPass ? "" : "else "}that stops the gate.`,
    ...matrices.map(
      ({ type, rows }) => `${palette.bold(printable(`${type}:`))} which version reads which\n${grid(rows)}`,
    ),
    matrices.length > 0 && MATRIX_LEGEND,
    report.rollout && `${palette.bold("Rollout:")} ${rolloutAdvice(report)}`,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function grid(rows: readonly (readonly string[])[]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  return rows
    .map((cells) => `  ${cells.map((cell, column) => cell.padEnd(widthOf(column))).join("  ")}`.trimEnd())
    .join("\n");
}

function shortened({ comparison, findings }: Section): Section {
  if (comparison.versions && comparison.status === "pass") return { comparison, findings: [] };
  return { comparison, findings: findings.map((it) => (it.level === "error" ? it : { ...it, details: [] })) };
}

/** A version that has the same verdicts against several earlier ones needs one line for them. */
function merged(comparisons: readonly GatedComparison[]): GatedComparison[] {
  const groups = new Map<string, GatedComparison[]>();
  for (const comparison of comparisons) {
    const key = `${comparison.name} ${verdictsOf(comparison)}`;
    groups.set(key, [comparison, ...(groups.get(key) ?? [])]);
  }
  return [...groups.values()].map((group) => {
    const first = group[0] as GatedComparison;
    const old = listSome(group.flatMap(({ versions }) => versions?.old ?? []));
    return { ...first, versions: first.versions && { ...first.versions, old } };
  });
}
