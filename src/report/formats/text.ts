import type { Report } from "../../project/gate/report.js";
import type { Finding } from "../finding.js";
import { findingText } from "../finding-text.js";
import { notableSections, outlineOf, type Section } from "../outline.js";
import type { Palette } from "../palette.js";
import { printable } from "../printable.js";
import type { Surroundings } from "../reporter.js";
import { coverage, headline, ROLLOUT_ADVICE, STATUS_WORDS, tallies, titleOf, verdictsOf } from "../summary.js";

const STATUS_COLOURS = { pass: "green", fail: "red", undecided: "yellow" } as const;

/** More findings than this that stop nothing would bury those that do. */
const MOST_IN_FULL = 100;

export default function text(report: Report, { palette }: Surroundings): string {
  const outline = outlineOf(report);
  const sections = notableSections(outline);
  const status = palette.bold(palette[STATUS_COLOURS[report.status]](`${STATUS_WORDS[report.status]}:`));
  const rows = tallies(outline.findings).map(
    ({ amount, label, rule }) => `${String(amount).padStart(5)}  ${label.padEnd(11)}  ${rule}`,
  );
  const isCrowded = outline.findings.filter(({ level }) => level !== "error").length > MOST_IN_FULL;
  const show = (finding: Finding): string =>
    findingText(isCrowded && finding.level !== "error" ? { ...finding, details: [] } : finding, palette);
  const paragraphs = [
    `${status} ${headline(report, outline.findings)}\n${printable(coverage(report))}`,
    rows.join("\n"),
    isCrowded && "Findings that let the gate pass are shown without their examples. The other formats have them.",
    ...outline.problems.map((finding) => show(finding)),
    ...sections
      .filter(({ findings }) => findings.length > 0)
      .flatMap((section) => [heading(section, palette), ...section.findings.map((finding) => show(finding))]),
    sections
      .filter(({ findings }) => findings.length === 0)
      .map((section) => heading(section, palette))
      .join("\n"),
    report.rollout && `${palette.bold("Rollout:")} ${ROLLOUT_ADVICE[report.rollout]}`,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function heading({ comparison }: Section, palette: Palette): string {
  return `${palette.bold(printable(`${titleOf(comparison)}: `))}${verdictsOf(comparison)}`;
}
