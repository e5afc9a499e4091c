import { statOf } from "../workspace/files/disk.js";
import type { ExitCode } from "./command.js";

// A comparison runs much code a little, and keeps most of what it allocates. By default V8 optimizes so much at once
// that, on two cores, its threads crowd out the main one, and it copies objects within a small young generation.

/** Below this, a run is over before V8 optimizes anything, and loading `node:v8` would only cost time. */
const LARGE_BYTES = 100_000;

/** By the release of V8, since it prints an error for a flag that it does not know. These are Node 20, 22 and 24. */
const OPTIMIZE_LATER: string | undefined = {
  "11.3": "--interrupt-budget=250000",
  "12.4": "--invocation-count-for-turbofan=20000",
  "13.6": "--invocation-count-for-turbofan=20000 --invocation-count-for-maglev=2000",
}[process.versions.v8.split(".", 2).join(".")];

/** After a change of flags, Node compiles its own modules afresh. So call this once the command has loaded them. */
export function tuneEngine(more = ""): void {
  if (OPTIMIZE_LATER === undefined) return;
  process.getBuiltinModule("node:v8").setFlagsFromString(`${more} --no-turbo-inlining --semi-space-growth-factor=16`);
}

/**
 * Call it before the code of `diff` is loaded. Most of that runs on large files, so V8 may as well compile it all at
 * once, and need not skim each function first.
 */
export function tuneForDiff(words: readonly string[]): void {
  if (!words.some((word) => (statOf(word.replace(/#.*/, ""))?.size ?? 0) > LARGE_BYTES)) return;
  for (const name of ["node:crypto", "node:net", "node:util"]) process.getBuiltinModule(name);
  tuneEngine(`${OPTIMIZE_LATER} --no-lazy`);
}

/** Left to itself, Node first waits for V8 to collect garbage, and to optimize code that will not run again. */
export function exitOnceWritten(code: ExitCode): ExitCode {
  process.stdout.write("", (error) => error || process.exit(code));
  return code;
}
