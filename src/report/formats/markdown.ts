import type { Report } from "../../gate/report.js";
import { type Finding, placeOf } from "../finding.js";
import { code, prose } from "../markdown-text.js";
import { notableSections, outlineOf } from "../outline.js";
import { coverage, headline, ROLLOUT_ADVICE, STATUS_WORDS, tallies, titleOf, verdictsOf } from "../summary.js";
import { count } from "../words.js";

/** Characters of findings. With the summary, that fits a GitHub comment's 65,536. */
const LONGEST_BODY = 55_000;

/** For a pull request's comment, a job's summary or a changelog. */
export default function markdown(report: Report): string {
  const outline = outlineOf(report);
  const sections = notableSections(outline);
  const rows = tallies(outline.findings).map(({ amount, label, rule }) => `| ${amount} | ${label} | ${code(rule)} |`);
  const entries = [
    ...outline.problems.map(item),
    ...sections.flatMap(({ comparison, findings }) => {
      const heading = `#### ${code(titleOf(comparison))}: ${verdictsOf(comparison)}`;
      const [first, ...rest] = findings.map(item);
      return [first ? `${heading}\n\n${first}` : heading, ...rest];
    }),
  ];
  let length = 0;
  const shown = entries.filter((entry) => {
    length += entry.length + 2;
    return length <= LONGEST_BODY;
  });
  const left = entries.length - shown.length;
  const paragraphs = [
    `### ${STATUS_WORDS[report.status]}: ${headline(report, outline.findings)}`,
    prose(coverage(report)),
    rows.length > 0 && ["| Findings | Kind | Rule |", "| ---: | --- | --- |", ...rows].join("\n"),
    ...shown,
    left > 0 && `Left out for length: ${count(left, "more entry", "more entries")}. The other formats show all.`,
    report.rollout && `**Rollout:** ${ROLLOUT_ADVICE[report.rollout]}`,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

function item({ label, rule, path, location, message, details }: Finding): string {
  const where = `${path ? ` at ${code(path)}` : ""}${location ? ` in ${code(placeOf(location))}` : ""}`;
  const lines = details.map(
    (detail) => `  - ${prose(detail.label)}: ${"code" in detail ? code(detail.code) : prose(detail.text)}`,
  );
  return [`- **${label}** ${code(rule)}${where}: ${prose(message)}`, ...lines].join("\n");
}
