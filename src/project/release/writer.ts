import { existsSync, rmSync } from "node:fs";
import { attempt } from "../bulk/file-error.js";
import { displayName, writeAtomically } from "../files/disk.js";
import type { Report } from "../gate/report.js";

/** What `init` or `release` did, line by line, and a check to show: a release's, or one that stopped `init`. */
export interface Outcome {
  lines: string[];
  report?: Report;
}

/** Changes files, and keeps the account of it. */
export class Writer {
  readonly lines: string[] = [];

  write(path: string, text: string): void {
    const verb = existsSync(path) ? "Updated" : "Wrote";
    writeAtomically(path, text);
    this.say(`${verb} ${displayName(path)}`);
  }

  remove(path: string): void {
    attempt("remove", displayName(path), () => rmSync(path));
    this.say(`Removed ${displayName(path)}`);
  }

  say(line: string): void {
    this.lines.push(line);
  }
}
