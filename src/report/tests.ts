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

function versionLines({ version, artifacts, coverage, refusals }: VersionSummary): string[] {
  const lines = [`  ${version}  ${count(artifacts, "artifact")}, covering ${describeCoverage(coverage)}`];
  if (refusals.length === 0) return lines;
  const refused = refusals.reduce((sum, refusal) => sum + refusal.count, 0);
  const reasons = listSome(
    refusals.map((refusal) => `${refusal.reason} (${refusal.count})`),
    3,
  );
  return [...lines, `  ${" ".repeat(version.length)}  ${refused} refused: ${printable(reasons)}`];
}
