import { existsSync, rmSync } from "node:fs";
import type { Report } from "../gate/report.js";
import { excerpt } from "../json/excerpt.js";
import { displayName, writeAtomically } from "../workspace/files/disk.js";
import { attempt } from "../workspace/files/file-error.js";
import { inline } from "./upgrade/print.js";
import type { Upgrader } from "./upgrade/settle.js";

/** What `init` or `release` did, line by line, and a check to show: a release's, or one that stopped `init`. */
export interface Outcome {
  lines: string[];
  report?: Report;
}

/** Adopting a tree takes hundreds of steps, which would bury what is left to do. */
const MOST_STEPS = 20;

/** Changes files, and keeps the account of it. */
export class Writer {
  readonly #steps: { verb: string; noun: string; object: string }[] = [];
  readonly #notes: string[] = [];

  /** What was done, step by step or else counted, and then the notes. */
  get lines(): string[] {
    const steps = this.#steps;
    const counted = ({ verb, noun }: (typeof steps)[number]): string => {
      const { length } = steps.filter((step) => step.verb === verb);
      return `${verb} ${length} ${noun}${length === 1 ? "" : "s"}`;
    };
    const done =
      steps.length > MOST_STEPS ? new Set(steps.map(counted)) : steps.map(({ verb, object }) => `${verb} ${object}`);
    return [...done, ...this.#notes];
  }

  write(path: string, text: string): void {
    const verb = existsSync(path) ? "Updated" : "Wrote";
    writeAtomically(path, text);
    this.did(verb, "file", displayName(path));
  }

  remove(path: string): void {
    attempt("remove", displayName(path), () => rmSync(path));
    this.did("Removed", "file", displayName(path));
  }

  did(verb: string, noun: string, object: string): void {
    this.#steps.push({ verb, noun, object });
  }

  /** Shows the operations that were written, for review. */
  showUpgrader(step: string, upgrader: Upgrader | undefined): void {
    if (upgrader === undefined) return;
    const lines = upgrader.operations.map((operation) => `  ${excerpt(inline(operation), 160)}`);
    const { length } = upgrader.questions;
    const open = length > 0 ? `, and ${length} open question${length === 1 ? "" : "s"}` : "";
    if (lines.length === 0 || lines.length > MOST_STEPS)
      this.say(`The upgrader of ${step} has ${lines.length} operations${open}.`);
    else this.#notes.push(`The upgrader of ${step}${open}:`, ...lines);
  }

  say(line: string): void {
    this.#notes.push(line);
  }
}
