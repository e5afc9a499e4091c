#!/usr/bin/env node
import module from "node:module";
import { EXIT } from "./command.js";
import { dispatch } from "./dispatch.js";
import { isUsersFault } from "./faults.js";
import { checkWrites, printError } from "./output.js";

/** EX_SOFTWARE. Node's own code for a crash is 1, which would read as a verdict. */
const CRASHED = 70;
/** What a shell reports for a program that SIGPIPE ended. */
const PIPE_CLOSED = 141;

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

// From Node 22 on, this spares later runs the compiling.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
process.on("uncaughtException", abort);
try {
  checkWrites();
  process.exitCode = await dispatch(process.argv.slice(2));
} catch (error) {
  process.exitCode = isClosedPipe(error) ? PIPE_CLOSED : report(error);
}
