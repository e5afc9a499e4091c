#!/usr/bin/env node
import { InputError } from "../json/input-error.js";
import { EXIT } from "./command.js";
import { dispatch } from "./dispatch.js";
import { printError } from "./output.js";

/** EX_SOFTWARE. Node's own code for a crash is 1, which would read as a verdict. */
const CRASHED = 70;
/** What a shell reports for a program that SIGPIPE ended. */
const PIPE_CLOSED = 141;

/** By name too, since a migration may import another copy of this package. The system's errors name their file. */
function isUsersFault(error: unknown): error is Error {
  if (!(error instanceof Error)) return false;
  return error instanceof InputError || ["InputError", "SchemaError"].includes(error.name) || "syscall" in error;
}

function report(error: unknown): number {
  if (isUsersFault(error)) {
    printError(`schemaferry: ${error.message}`);
    return EXIT.badInput;
  }
  printError(`schemaferry: unexpected error\n${error instanceof Error ? error.stack : String(error)}`);
  return CRASHED;
}

const isClosedPipe = (error: unknown): boolean => (error as NodeJS.ErrnoException | undefined)?.code === "EPIPE";

function abort(error: unknown): void {
  if (!isClosedPipe(error)) process.exit(report(error));
  // One more turn lets a command that has just printed its report set its own code.
  setImmediate(() => process.exit(process.exitCode ?? PIPE_CLOSED));
}

process.on("uncaughtException", abort);
try {
  process.exitCode = await dispatch(process.argv.slice(2));
} catch (error) {
  process.exitCode = isClosedPipe(error) ? PIPE_CLOSED : report(error);
}
