import type { Outcome } from "../project/release/writer.js";
import { printable } from "../report/printable.js";
import { EXIT, type ExitCode } from "./command.js";
import { print } from "./output.js";
import { printReport } from "./reporting.js";
import { EXIT_FOR } from "./status.js";

/** Prints the check that stopped `init` or `release`, and last what was done and what is left to do. */
export async function printOutcome({ lines, stoppedBy }: Outcome): Promise<ExitCode> {
  if (stoppedBy) {
    await printReport(stoppedBy, { format: "text" });
    print("");
  }
  print(lines.map((line) => printable(line)).join("\n"));
  return stoppedBy ? EXIT_FOR[stoppedBy.status] : EXIT.passed;
}
