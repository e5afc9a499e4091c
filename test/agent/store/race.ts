// Two processes race over the same tasks on a real PostgreSQL, and are killed at random. It needs initdb and pg_ctl.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { postgresStore, testRowStorage } from "schemaferry/agent";
import { startPostgres } from "../../support/postgres.js";

const TASKS = 1000;

Object.assign(process.env, await startPostgres());
const pool = new pg.Pool();
await testRowStorage(async () => (await postgresStore(pool, { table: "conformance" })).storage);
const embedded = new PGlite();
await testRowStorage(async () => (await postgresStore(embedded)).storage);
await embedded.close();

// What the approver and the tools did, in tables that the store knows nothing of.
await pool.query(`
  CREATE TABLE approved (task int PRIMARY KEY);
  CREATE TABLE starts (task int, tool text, key text, approved boolean);
  CREATE TABLE ended (task int PRIMARY KEY, code text)`);

let kills = 0;
async function keepRunning() {
  for (;;) {
    const child = fork(fileURLToPath(new URL("racer.ts", import.meta.url)), [String(TASKS)]);
    const exit = once(child, "exit");
    await Promise.race([once(child, "message"), exit]);
    await Promise.race([sleep(randomInt(50, 1200)), exit]);
    child.kill("SIGKILL");
    const [status, signal] = await exit;
    if (signal === null) return assert.equal(status, 0);
    kills++;
  }
}
await Promise.all([keepRunning(), keepRunning()]);

const count = async (from) => Number((await pool.query(`SELECT count(*) FROM ${from}`)).rows[0].count);
const groups = (tool, having) => `(SELECT task FROM starts WHERE tool = '${tool}' GROUP BY task HAVING ${having}) AS g`;
const rejected = TASKS / 10;
const found = {
  succeeded: await count("ended WHERE code = 'succeeded' AND task % 10 <> 0"),
  rejected: await count("ended WHERE code = 'APPROVAL_REJECTED' AND task % 10 = 0"),
  paidOnce: await count(groups("pay", "count(*) = 1")),
  mailedUnderOneKey: await count(groups("mail", "count(DISTINCT key) = 1")),
  unapproved: await count("starts WHERE NOT approved OR task % 10 = 0"),
  unfinished: (await (await postgresStore(pool)).unfinished()).length,
};
const settled = await count(`schemaferry_records WHERE value LIKE '%"settledBy"%'`);
const mailedAgain = await count(groups("mail", "count(*) > 1"));
await pool.end();
const done = TASKS - rejected;
assert.deepEqual(found, {
  succeeded: done,
  rejected,
  paidOnce: done,
  mailedUnderOneKey: done,
  unapproved: 0,
  unfinished: 0,
});
assert.ok(kills > 0 && settled > 0, "No process was killed during a payment, so the run shows nothing");
console.log(`${done} tasks paid once each and ${rejected} rejected ones never, through ${kills} kills.`);
console.log(
  `${settled} payments were settled as having happened, and ${mailedAgain} mails, safe to repeat, went again.`,
);
