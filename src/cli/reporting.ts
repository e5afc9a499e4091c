import { appendFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Report } from "../gate/report.js";
import { InputError } from "../json/input-error.js";
import type { Outcome } from "../release/writer.js";
import { createPalette, type Palette } from "../report/palette.js";
import { printable } from "../report/printable.js";
import { type Format, REPORTERS } from "../report/reporter.js";
import { isWithin, pathFrom, repositoryOf, statOf } from "../workspace/files/disk.js";
import { attempt } from "../workspace/files/file-error.js";
import { EXIT, type ExitCode } from "./command.js";
import { print, stdoutPalette } from "./output.js";
import { packageVersion } from "./version.js";

const FORMATS = Object.keys(REPORTERS) as Format[];
const EXIT_FOR = { pass: EXIT.passed, fail: EXIT.failed, undecided: EXIT.undecided } as const;

export interface ReportFile {
  format: Format;
  file: string;
}

/** For the commands that print a `Report`. */
export const reportOptions = {
  format: { describe: "How to print the report", choices: FORMATS, default: "text" as Format },
  report: {
    describe: "Also write the report to a file, as FORMAT=FILE; may be repeated",
    array: true,
    coerce: (values: string[]): ReportFile[] => values.map(parseReportFile),
  },
} as const;

function parseReportFile(text: string): ReportFile {
  const format = FORMATS.find((name) => text.startsWith(`${name}=`));
  const file = text.slice(text.indexOf("=") + 1);
  if (format && file) return { format, file };
  throw new InputError(`--report takes FORMAT=FILE, not "${text}". The formats are ${FORMATS.join(", ")}.`);
}

interface ReportArguments {
  format: Format;
  report?: ReportFile[] | undefined;
  matrix?: boolean | undefined;
}

/** Prints a report, writes it to the files that were asked for, and gives the code to exit with. */
export async function printReport(
  report: Report,
  { format, report: files = [], matrix }: ReportArguments,
): Promise<ExitCode> {
  for (const { format, file } of files) {
    const text = await render(report, format, createPalette(false), matrix);
    // GitHub's job summary is shared by all commands of a step. A blank line keeps this report's markup apart.
    const summary = process.env.GITHUB_STEP_SUMMARY;
    const isShared = Boolean(summary) && resolve(summary as string) === resolve(file) && Boolean(statOf(file)?.size);
    // Not by renaming, since the file may be a device or one that the CI system holds open.
    attempt("write", file, () => (isShared ? appendFileSync(file, `\n${text}\n`) : writeFileSync(file, `${text}\n`)));
  }
  print(await render(report, format, stdoutPalette(), matrix));
  return EXIT_FOR[report.status];
}

/** Prints the check of `init` or `release`, and last what was done and what is left to do. */
export async function printOutcome({ lines, report }: Outcome): Promise<ExitCode> {
  const code = report ? await printReport(report, { format: "text" }) : EXIT.passed;
  print([...(report ? [""] : []), ...lines.map(printable)].join("\n"));
  return code;
}

async function render(report: Report, format: Format, palette: Palette, showsMatrix?: boolean): Promise<string> {
  const root = repositoryOf(process.cwd());
  const repositoryPath = (file: string): string =>
    root && isWithin(root, resolve(file)) ? pathFrom(root, file) : file;
  const { default: reporter } = await REPORTERS[format]();
  return reporter(report, { palette, version: packageVersion(), repositoryPath, showsMatrix });
}
