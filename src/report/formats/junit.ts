import type { Status } from "../../compat/policy.js";
import type { Report } from "../../gate/report.js";
import type { ShownFinding } from "../finding.js";
import { findingText } from "../finding-text.js";
import { outlineOf } from "../outline.js";
import { createPalette } from "../palette.js";
import { printable } from "../printable.js";
import { coverage, titleOf, verdictsOf } from "../summary.js";

interface TestCase {
  name: string;
  file: string;
  status: Status;
  message: string;
  findings: ShownFinding[];
}

const PLAIN = createPalette(false);

/** A test case for each comparison and each problem. A break is a `failure`, and an undecided case an `error`. */
export default function junit(report: Report): string {
  const { sections, problems } = outlineOf(report);
  const cases = [
    ...problems.map(caseOfProblem),
    ...sections.map(({ comparison, findings }) => ({
      ...comparison,
      name: titleOf(comparison),
      message: verdictsOf(comparison),
      findings,
    })),
  ];
  // CI systems take a report with no tests for a fault.
  if (cases.length === 0) cases.push({ name: coverage(report), file: ".", status: "pass", message: "", findings: [] });

  const amount = (wanted: Status): number => cases.filter(({ status }) => status === wanted).length;
  const totals = attributes({
    name: `schemaferry ${report.command}`,
    tests: cases.length,
    failures: amount("fail"),
    errors: amount("undecided"),
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...cases.map(element),
    "  </testsuite>",
    "</testsuites>",
  ].join("\n");
}

function caseOfProblem(finding: ShownFinding): TestCase {
  const { rule, label, level, location, message } = finding;
  const status = level !== "error" ? "pass" : label === "unknown" ? "undecided" : "fail";
  return { name: `${rule}: ${message}`, file: location?.file ?? ".", status, message, findings: [finding] };
}

function element({ name, file, status, message, findings }: TestCase): string {
  const opening = `    <testcase ${attributes({ classname: file, name, file })}`;
  if (status === "pass" && findings.length === 0) return `${opening}/>`;
  const tag = { pass: "system-out", fail: "failure", undecided: "error" }[status];
  const text = escapeXml(findings.map((finding) => findingText(finding, PLAIN)).join("\n\n"));
  const about = status === "pass" ? "" : ` ${attributes({ message })}`;
  return `${opening}>\n      <${tag}${about}>${text}</${tag}>\n    </testcase>`;
}

function attributes(values: Record<string, string | number>): string {
  const pairs = Object.entries(values).map(([name, value]) => [name, escapeXml(printable(String(value)))] as const);
  return pairs.map(([name, value]) => `${name}="${value.replaceAll('"', "&quot;")}"`).join(" ");
}

/** `printable` has already dealt with the characters that XML cannot hold. */
function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
