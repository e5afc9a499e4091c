import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type { Report } from "../../gate/report.js";
import { LOCK_FILE } from "../../workspace/settings/project.js";
import { CATALOGUE } from "../catalogue.js";
import type { Location, ShownFinding } from "../finding.js";
import { findingBody } from "../finding-text.js";
import { outlineOf } from "../outline.js";
import { printableJson } from "../printable.js";
import type { Surroundings } from "../surroundings.js";

/** SARIF 2.1.0, with the properties that GitHub's code scanning asks for. */
export default function sarif(report: Report, { version, repositoryPath }: Surroundings): string {
  // GitHub opens an alert for a result whatever its `suppressions` say, so a waived finding is no result.
  const findings = outlineOf(report).findings.filter(({ isWaived }) => !isWaived);
  const ids = [...new Set(findings.map(({ rule }) => rule))];
  const run = {
    tool: { driver: { name: "schemaferry", version, rules: ids.map(descriptor) } },
    columnKind: "utf16CodeUnits",
    results: findings.map((finding) => ({
      ...result(finding),
      ruleIndex: ids.indexOf(finding.rule),
      // GitHub refuses the whole file for one result with no location.
      locations: [physical({ ...finding.location, file: repositoryPath(finding.location?.file ?? LOCK_FILE) })],
    })),
    properties: { status: report.status, mode: report.mode, bump: report.bump, rollout: report.rollout },
  };
  return printableJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] }, 2);
}

function descriptor(id: string): object {
  const { summary, explanation = summary } = CATALOGUE.get(id) ?? { summary: id };
  return { id, shortDescription: message(summary), fullDescription: message(explanation), help: message(explanation) };
}

function result(finding: ShownFinding): object {
  const { rule, level, fingerprint, change } = finding;
  return {
    ruleId: rule,
    level,
    message: message(findingBody(finding)),
    partialFingerprints: fingerprint && { "schemaferry/v1": fingerprint },
    properties: change && { direction: change.direction, severity: change.severity, effect: change.effect },
  };
}

function physical({ file, line = 1, column }: Location): object {
  const uri = isAbsolute(file)
    ? pathToFileURL(file).href
    : file.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region: { startLine: line, startColumn: column } } };
}

/** Even in SARIF's plain text, `{0}` is a placeholder and `[text](target)` a link. */
function message(text: string): { text: string } {
  return { text: text.replace(/[{}]/g, "$&$&").replaceAll("](", "]\\u0028") };
}
