import { statOf } from "../workspace/files/disk.js";
import { splitArgument } from "../workspace/schemas/argument.js";
import type { ExitCode } from "./command.js";

// A comparison runs much code a little, and keeps most of what it allocates. By default V8 optimizes so much at once
// that, on two cores, its threads crowd out the main one, and it copies objects within a small young generation.

/** Below this, a run is over before V8 optimizes anything, and loading `node:v8` would only cost time. */
const LARGE_BYTES = 100_000;

/** By the release of V8, since it prints an error for a flag that it does not know. These are Node 20's and 22's. */
const OPTIMIZE_LATER: Record<string, string> = {
  "11.3": "--interrupt-budget=250000",
  "12.4": "--invocation-count-for-turbofan=20000",
};

/** Call it once the command's code is loaded: after a change of flags, Node compiles its own modules afresh. */
export function tuneEngine({ isOneComparison = false } = {}): void {
  const later = OPTIMIZE_LATER[process.versions.v8.split(".", 2).join(".")];
  if (later === undefined) return;
  // This loads the modules behind standard output while that is still quick.
  void process.stdout;
  // Nearly all inner functions of a large comparison do run, so V8 need not skip each at first and read it again.
  const flags = `${isOneComparison ? `${later} --no-lazy` : ""} --no-turbo-inlining --semi-space-growth-factor=16`;
  process.getBuiltinModule("node:v8").setFlagsFromString(flags);
}

/** Left to itself, Node first waits for V8 to collect garbage, and to optimize code that will not run again. */
export function exitOnceWritten(code: ExitCode): ExitCode {
  process.stdout.write("", (error) => error || process.exit(code));
  return code;
}

export function isLarge(schemaArgument: string): boolean {
  return (statOf(splitArgument(schemaArgument).path)?.size ?? 0) > LARGE_BYTES;
}
