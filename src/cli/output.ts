import { fstatSync, writeFileSync } from "node:fs";
import { createPalette, type Palette } from "../report/palette.js";
import { printable, printableJson } from "../report/printable.js";
import { fileError } from "../workspace/files/file-error.js";

/**
 * Makes standard output and standard error write all that they are given, or fail. Where they are files, Node writes
 * once and ignores how much was taken, so a disk that fills up cuts the text short without an error.
 */
export function checkWrites(): void {
  for (const [fd, stream, name] of [
    [1, "stdout", "output"],
    [2, "stderr", "error"],
  ] as const) {
    if (!fstatSync(fd).isFile()) continue;
    process[stream]._write = (chunk: Buffer, _encoding, done) => {
      try {
        writeFileSync(fd, chunk);
      } catch (error) {
        return done(fileError("write", `to standard ${name}`, error) as Error);
      }
      done();
    };
  }
}

/** Prints a report as it is: users' text in it must have been through `printable`. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(printableJson(value, 2));
}

/** Prints to standard error, with every line made printable. */
export function printError(text: string): void {
  process.stderr.write(`${text.split("\n").map(printable).join("\n")}\n`);
}

/** Colours for standard output: on a terminal or under `FORCE_COLOR`, and never under `NO_COLOR`. */
export function stdoutPalette(): Palette {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? !["0", "false"].includes(FORCE_COLOR) : process.stdout.isTTY && TERM !== "dumb";
  return createPalette(!NO_COLOR && Boolean(wanted));
}
