import type { Report } from "../../gate/report.js";
import type { ShownFinding } from "../finding.js";
import { findingBody } from "../finding-text.js";
import { outlineOf } from "../outline.js";
import { printable } from "../printable.js";
import { coverage, headline, rolloutAdvice, STATUS_WORDS } from "../summary.js";
import type { Surroundings } from "../surroundings.js";

const COMMANDS = { error: "error", warning: "warning", note: "notice" } as const;

/** Workflow commands that annotate a pull request. GitHub shows only a few of them, so `info` findings get none. */
export default function github(report: Report, { repositoryPath }: Surroundings): string {
  const { findings } = outlineOf(report);
  const lines = [
    `${STATUS_WORDS[report.status]}: ${headline(report, findings)}`,
    printable(coverage(report)),
    ...findings.filter(({ label }) => label !== "info").map((finding) => annotation(finding, repositoryPath)),
    report.rollout && `Rollout: ${rolloutAdvice(report)}`,
  ];
  return lines.filter(Boolean).join("\n");
}

function annotation(finding: ShownFinding, repositoryPath: Surroundings["repositoryPath"]): string {
  const { level, label, rule, location } = finding;
  const properties = Object.entries({
    file: location && repositoryPath(location.file),
    line: location?.line,
    col: location?.column,
    title: `${rule} (${label})`,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${printable(String(value)).replace(/[%:,]/g, encodeURIComponent)}`);
  return `::${COMMANDS[level]} ${properties.join(",")}::${findingBody(finding).replace(/[%\n]/g, encodeURIComponent)}`;
}
