import type { MigrateSummary, Rejection } from "../bulk/migrate/migrate.js";
import type { Group } from "../bulk/replay/groups.js";
import type { ReplayReport } from "../bulk/replay/replay.js";
import type { TallyRow } from "../bulk/tally.js";
import { append } from "../collections/groups.js";
import type { Palette } from "./palette.js";
import { printable } from "./printable.js";
import { count, listSome } from "./words.js";

const GROUPS_SHOWN = 30;
const FATES = { migrated: "migrated", current: "already current", passed: "passed through", rejected: "rejected" };
const VERDICTS = { passes: "pass", fails: "would fail", unreadable: "could not be read", skipped: "of another type" };

const figure = (amount: number): string => count(amount, "", "").trimEnd();

export function rejectionText({ file, line, code, path, message }: Rejection): string {
  return printable(`${file}:${line}: ${code}${path ? ` at ${path}` : ""}: ${message}`);
}

export function migrateText(summary: MigrateSummary, rejects: string | undefined): string {
  const { status, read, written, rejected } = summary;
  const sum = `${count(read, "record")} read = ${figure(written)} written + ${figure(rejected)} rejected`;
  const closing = {
    done: rejected > 0 ? [`The rejected records are in ${rejects}.`] : [],
    "dry-run": ["This was a dry run: nothing was written."],
    stopped: [
      "Stopped at the first bad record; no file was changed. --rejects FILE sets such records aside and goes on.",
    ],
  };
  const lines = [sum, ...table(summary.versions, FATES), ...skipped(summary.skippedFiles), ...closing[status]];
  return lines.map(printable).join("\n");
}

export function replayText(report: ReplayReport, palette: Palette): string {
  const { failed, checked, unreadable, groups } = report;
  const unread = unreadable > 0 ? `, and ${figure(unreadable)} more could not be read` : "";
  const headline = `${figure(failed)} of ${figure(checked)} would fail ${printable(report.schema)}${unread}`;
  const unshown = groups.length - GROUPS_SHOWN;
  return [
    (failed + unreadable > 0 ? palette.red : palette.green)(headline),
    ...groups.slice(0, GROUPS_SHOWN).map((group) => groupText(group, palette)),
    ...(unshown > 0 ? [`${count(unshown, "more group")}; --format json lists them.`] : []),
    ["By version", ...table(report.versions, VERDICTS), ...skipped(report.skippedFiles)].map(printable).join("\n"),
  ].join("\n\n");
}

function groupText({ path, code, count: amount, examples }: Group, palette: Palette): string {
  const heading = `${palette.bold(figure(amount))}  ${printable(code)}  ${palette.cyan(printable(path || "(root)"))}`;
  const lines = examples.map(
    (example) =>
      `  ${palette.dim(printable(`${example.file}:${example.line}`))}  ${printable(`${example.path === path ? "" : `${example.path}  `}${example.message}`)}`,
  );
  return [heading, ...lines].join("\n");
}

/** One line for each type and version. */
function table<Fate extends string>(rows: readonly TallyRow<Fate>[], words: Record<Fate, string>): string[] {
  const counts = new Map<string, string[]>();
  for (const { type, version, fate, count: amount } of rows) {
    const label = [type, version].filter((part) => part !== undefined).join(" ") || "(no version)";
    append(counts, label, `${figure(amount)} ${words[fate]}`);
  }
  const width = Math.max(...[...counts.keys()].map(({ length }) => length));
  return [...counts].map(([label, parts]) => `  ${label.padEnd(width)}  ${parts.join(", ")}`);
}

function skipped(files: readonly string[]): string[] {
  return files.length === 0 ? [] : [`Not read, since they are hidden or not named as JSON or logs: ${listSome(files)}`];
}
