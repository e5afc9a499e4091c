import { createPalette, type Palette } from "../report/palette.js";
import { printable, printableJson } from "../report/printable.js";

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
