import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const NOBODY = 65534;

/**
 * Starts a PostgreSQL server on the loopback address, and removes it when the process exits. It needs initdb and pg_ctl
 * on the PATH. Returns the environment by which psql and the pg driver find the server.
 */
export async function startPostgres() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  probe.close();

  const data = mkdtempSync(join(tmpdir(), "schemaferry-postgres-"));
  // Postgres refuses to run as root.
  const owner = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (owner.uid) chownSync(data, NOBODY, NOBODY);
  const run = (program, ...args) => execFileSync(program, args, { cwd: data, stdio: "pipe", ...owner });
  run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync", data);
  run("pg_ctl", "start", "-D", data, "-l", join(data, "log"), "-o", `-h 127.0.0.1 -p ${port} -k ''`);
  process.on("exit", () => {
    run("pg_ctl", "stop", "-D", data, "-m", "fast");
    rmSync(data, { recursive: true, force: true });
  });
  return { PGHOST: "127.0.0.1", PGPORT: String(port), PGUSER: "postgres" };
}
