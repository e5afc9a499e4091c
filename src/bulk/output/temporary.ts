import { readdirSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";

/** A process id means something only on its own host and, on Linux, in its own container. */
const PREFIX = `.schemaferry-${hostname().replace(/\W/g, "_")}-${namespace()}-`;

const swept = new Set<string>();
let count = 0;

/** A new hidden name in a folder. The first call for a folder removes what runs that were killed have left there. */
export function temporaryIn(folder: string): string {
  const real = realpathSync.native(folder);
  if (!swept.has(real)) sweep(real);
  swept.add(real);
  return join(folder, `${PREFIX}${process.pid}-${count++}.tmp`);
}

function sweep(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const owner = name.startsWith(PREFIX) ? /^(\d+)-\d+\.tmp$/.exec(name.slice(PREFIX.length)) : null;
      if (owner && !isAnotherRun(Number(owner[1]))) rmSync(join(folder, name), { force: true, recursive: true });
    }
  } catch {
    // A folder that may be written but not listed, or another user's file, is no reason to stop.
  }
}

function isAnotherRun(id: number): boolean {
  try {
    // Signal 0 only asks whether the process is there.
    return id !== process.pid && process.kill(id, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

function namespace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid").replace(/\D/g, "");
  } catch {
    return "0";
  }
}
