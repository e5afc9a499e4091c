import type { Report } from "../../gate/report.js";
import { placeOf, type ShownFinding } from "../finding.js";
import { code, prose, table } from "../markdown-text.js";
import { MATRIX_LEGEND, matricesOf } from "../matrix.js";
import { notableSections, outlineOf } from "../outline.js";
import { coverage, headline, rolloutAdvice, STATUS_WORDS, stepLines, titleOf, verdictsOf } from "../summary.js";
import type { Surroundings } from "../surroundings.js";
import { count } from "../words.js";

/** Characters of the table, the matrices and the folded part. With the summary, that fits a GitHub comment's 65,536. */
const LONGEST = { table: 15_000, matrices: 10_000, whole: 55_000 };

/** For a pull request's comment, a job's summary or a changelog: a table with a row for each edit, and the rest folded. */
export default function markdown(report: Report, { showsMatrix }: Surroundings): string {
  const outline = outlineOf(report);
  const allRows = outline.findings.map(row);
  const rows = fitting(allRows, LONGEST.table, (cells) => cells.join(" | "));
  const matrices = (showsMatrix ? matricesOf(report.comparisons) : []).map(
    ({ type, rows }) => `#### ${code(type)}: which version reads which\n\n${table(rows)}`,
  );
  const open = [
    `### ${STATUS_WORDS[report.status]}: ${headline(report, outline.findings)}`,
    rows.length > 0 && table([["Kind", "Where", "What"], ...rows]),
    leftOut(allRows.length - rows.length),
    report.rollout && `**Rollout:** ${rolloutAdvice(report)}`,
    ...fitting(matrices, LONGEST.matrices),
    matrices.length > 0 && MATRIX_LEGEND,
    leftOut(matrices.length - fitting(matrices, LONGEST.matrices).length),
    prose(coverage(report)),
  ]
    .filter(Boolean)
    .join("\n\n");

  const entries = [
    ...stepLines(report).map(prose),
    ...outline.problems.map(item),
    ...notableSections(outline).flatMap(({ comparison, findings }) => {
      const heading = `#### ${code(titleOf(comparison))}: ${verdictsOf(comparison)}`;
      const [first, ...rest] = findings.map(item);
      return [first ? `${heading}\n\n${first}` : heading, ...rest];
    }),
  ];
  if (entries.length === 0) return open;
  const shown = fitting(entries, LONGEST.whole - open.length);
  const folded = [...shown, leftOut(entries.length - shown.length)].filter(Boolean).join("\n\n");
  return `${open}\n\n<details><summary>Examples, fixes and verdicts</summary>\n\n${folded}\n\n</details>`;
}

function row({ label, level, rule, path, location, message, change }: ShownFinding): string[] {
  const where = [location && placeOf(location), change?.definition, path];
  const reached = change?.reaches ? ` Reaches ${count(change.reaches.length, "more schema")}.` : "";
  return [
    `${level === "error" ? `**${label}**` : label} ${code(rule)}`,
    where.flatMap((part) => (part ? code(part) : [])).join(" "),
    prose(message) + reached,
  ];
}

function item({ label, rule, path, location, message, details }: ShownFinding): string {
  const where = `${path ? ` at ${code(path)}` : ""}${location ? ` in ${code(placeOf(location))}` : ""}`;
  const lines = details.map((detail) => {
    const content = "code" in detail ? detail.code && code(detail.code) : prose(detail.text);
    return `${detail.label ? `  - ${prose(detail.label)}:` : "    <br>"} ${content}`.trimEnd();
  });
  return [`- **${label}** ${code(rule)}${where}: ${prose(message)}`, ...lines].join("\n");
}

/** The first entries that fit into `room` characters. */
function fitting<Entry>(entries: readonly Entry[], room: number, textOf: (entry: Entry) => string = String): Entry[] {
  let length = 0;
  return entries.filter((entry) => {
    length += textOf(entry).length + 4;
    return length <= room;
  });
}

function leftOut(amount: number): string | false {
  return (
    amount > 0 && `Left out for length: ${count(amount, "more entry", "more entries")}. The other formats show all.`
  );
}
