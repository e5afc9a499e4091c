import type { Outcome } from "../release/writer.js";
import { printable } from "../report/printable.js";
import { EXIT, type ExitCode } from "./command.js";
import { print } from "./output.js";
import { printReport } from "./reporting.js";
import { EXIT_FOR } from "./status.js";

/** Prints the check of `init` or `release`, and last what was done and what is left to do. */
export async function printOutcome({ lines, report }: Outcome): Promise<ExitCode> {
  if (report) {
    await printReport(report, { format: "text" });
    print("");
  }
  print(lines.map((line) => printable(line)).join("\n"));
  return report ? EXIT_FOR[report.status] : EXIT.passed;
}
