// Holds the Postgres recipe against a local run, on a server of its own. It needs initdb, pg_ctl and psql on the PATH.
import assert from "node:assert/strict";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { current, lines, old } from "../bulk/fixture.js";
import { startPostgres } from "../support/postgres.js";
import { inRepository, linesOf, MIGRATE, migrateLocally, project, RECORDS, run } from "./store.js";

writeFileSync(join(project, "store.jsonl"), lines(...RECORDS));
const local = migrateLocally("store.jsonl");
const expected = ["local.jsonl", "local.rejects"].map((name) => readFileSync(join(project, name), "utf8")).join("");

const env = { PATH: process.env.PATH, ...(await startPostgres()) };
const sql = (input) => run(["psql", "-XqAt", "--set", "ON_ERROR_STOP=1"], { env, input }).trim();
/** Loads by string literals, so that nothing is shared with the recipe's way in and out. */
const load = (table, records) =>
  sql(`CREATE TABLE "${table}" (id serial PRIMARY KEY, doc jsonb);
       INSERT INTO "${table}" (doc) VALUES ${records.map((record) => `($json$${record}$json$)`).join()}, (NULL);`);
const recipe = (table, status, ...wrapper) =>
  run([inRepository("recipes/postgres/migrate.sh"), table, "id", "doc", "rejects.jsonl", ...wrapper, ...MIGRATE], {
    env,
    status,
  });

load("Stored notes", RECORDS);
load("expected", expected.split("\n").slice(0, -1));
recipe("Stored notes", 1);
const digest = (table, order) =>
  sql(`SELECT md5(string_agg(doc::text, '' ORDER BY ${order})), count(*) FROM "${table}"`);
assert.equal(digest("Stored notes", "id"), digest("expected", "doc->'id'"));
assert.equal(linesOf("rejects.jsonl").length, local.rejected.length);
assert.match(recipe("Stored notes", 1), /^0 rows updated/m);

// A row that someone edits between the export and the update keeps their edit.
load("busy", [old("a"), old("b")]);
const edit = ["bash", "-c", 'psql -Xq -c "$0" && "$@"', `UPDATE busy SET doc = '${old("edited")}' WHERE id = 2`];
assert.match(recipe("busy", 1, ...edit), /^1 rows updated, 1 changed meanwhile/m);
recipe("busy", 0);
assert.equal(sql(`SELECT doc = '${current("edited")}' FROM busy WHERE id = 2`), "t");

// A result that jsonb cannot hold costs only its own row.
load("odd", [old("nul"), old("a\u0001"), old("half")]);
rmSync(join(project, "rejects.jsonl"));
assert.match(recipe("odd", 1), /^1 rows updated, 0 changed/m);
const rejected = linesOf("rejects.jsonl").map((line) => JSON.parse(line));
assert.deepEqual(rejected.map(({ id, artifact }) => `${id} ${artifact.payload.title}`).sort(), ["1 nul", "3 half"]);
assert.equal(sql("SELECT string_agg(doc->>'schemaVersion', ' ' ORDER BY id) FROM odd"), "1.0.0 2.0.0 1.0.0");
assert.equal(statSync(join(project, "rejects.jsonl")).mode & 0o777, 0o600);
console.log(`Postgres agrees with the local run: ${local.written.length} written, ${local.rejected.length} rejected.`);
