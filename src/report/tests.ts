import type { TestReport } from "../gate/fixtures/report.js";
import type { Problem } from "../gate/report.js";
import { describeCoverage } from "../testing/cover/coverage.js";
import type { VersionSummary } from "../testing/verify/result.js";
import { findingOfProblem } from "./finding.js";
import { findingText } from "./finding-text.js";
import type { Palette } from "./palette.js";
import { printable } from "./printable.js";
import { count, listSome } from "./words.js";

/** What `schemaferry test` prints: the problems, a line for each version, and the outcome. */
export function testsText(report: TestReport, problems: readonly Problem[], palette: Palette): string {
  const { ok, fixtures, verifications, written } = report;
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const artifacts = verifications
    .flatMap(({ versions }) => versions)
    .reduce((sum, version) => sum + version.artifacts, 0);
  const outcome = ok ? palette.green("Passed") : palette.red(`Failed with ${count(errors, "error")}`);
  return [
    ...problems.map((problem) => findingText(findingOfProblem(problem), palette)),
    ...verifications.map(({ type, versions }) =>
      [palette.bold(printable(type)), ...versions.flatMap(versionLines)].join("\n"),
    ),
    written.map((file) => `Wrote ${printable(file)}`).join("\n"),
    `${outcome}: ${count(verifications.length, "contract")}, ${count(fixtures, "fixture")}, ${count(artifacts, "artifact")}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function versionLines(summary: VersionSummary): string[] {
  const { version, step, artifacts, turnedAway, coverage, refusals, observed = [] } = summary;
  const refused = refusals.reduce((sum, refusal) => sum + refusal.count, 0);
  const reasons = listSome(
    refusals.map((refusal) => `${refusal.reason} (${refusal.count})`),
    3,
  );
  const ways = observed.map(({ from, to }) =>
    [from, to].map((path) => (path === "" ? "the root" : (path ?? "(none)"))).join(" → "),
  );
  const width = Math.max(...ways.map(({ length }) => length));
  const lines = [
    step.assurance !== "identical" && `to ${step.to}: ${step.assurance}${step.reason ? `, as ${step.reason}` : ""}`,
    `${count(artifacts, "artifact")}, covering ${describeCoverage(coverage)}`,
    turnedAway > 0 && `${turnedAway} more turned away by the model`,
    refused > 0 && `${refused} refused: ${reasons}`,
    ...observed.map(({ how }, index) => `  ${ways[index]?.padEnd(width)}  ${how}`),
  ].filter((line) => line !== false);
  return lines.map((line, index) => `  ${index === 0 ? version : " ".repeat(version.length)}  ${printable(line)}`);
}
