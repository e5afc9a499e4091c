import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { formatLock, parseLock } from "../../../src/workspace/lock/format.js";
import { runCli } from "../../support/cli.js";

/** What each release stored must pass `check` whole: as it is, and once its lock file has been written anew. */
export default async function (shared: string): Promise<boolean> {
  const results = readdirSync(join(shared, "released")).map((release) => {
    const cwd = mkdtempSync(join(tmpdir(), "schemaferry-"));
    try {
      cpSync(join(shared, "released", release), cwd, { recursive: true });
      const passes = (): boolean => {
        const { status, stdout, stderr } = runCli(["check", "--format", "json"], { cwd });
        const isWhole = status === 0 && !stdout.includes('"waiver-stale"');
        if (!isWhole) console.log(stderr || runCli(["check"], { cwd }).stdout);
        return isWhole;
      };
      const asStored = passes();
      const lock = join(cwd, "schemaferry.lock");
      const text = formatLock(parseLock(readFileSync(lock, "utf8"), lock));
      rmSync(lock);
      writeFileSync(lock, text);
      const ok = asStored && passes();
      console.log(`Released ${release}: check ${ok ? "passes, and every waiver still applies" : "FAILED"}`);
      return ok;
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  });
  return results.length > 0 && results.every(Boolean);
}
