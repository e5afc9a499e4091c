// Holds the Spark recipe against a local run. It needs spark-submit on the PATH, and a JDK.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { lines, old } from "../bulk/fixture.js";
import { inRepository, linesOf, MIGRATE, migrateLocally, project, RECORDS, run } from "./store.js";

mkdirSync(join(project, "store"));
writeFileSync(join(project, "store/a.jsonl"), lines(...RECORDS.slice(0, 15_000)));
writeFileSync(join(project, "store/b.jsonl.gz"), gzipSync(lines(...RECORDS.slice(15_000))));
writeFileSync(
  join(project, "store/c.jsonl"),
  `{"torn":\r\n ${old("crlf")}\r\n\r\n${old("\xff")}\n${old("last")}`,
  "latin1",
);
const local = migrateLocally("store");

const settings = ["spark.ui.enabled=false", "spark.driver.host=127.0.0.1", "spark.sql.files.maxPartitionBytes=500k"];
const submit = ["spark-submit", "--master", "local[2]", ...settings.flatMap((setting) => ["--conf", setting])];
const env = { ...process.env, SPARK_LOCAL_IP: "127.0.0.1" };
const job = (target, ...options) => [
  ...submit,
  inRepository("recipes/spark/migrate.py"),
  "store",
  target,
  project,
  ...MIGRATE,
  ...options,
];

const printed = run(job("spark"), { status: 1, env });
const partsOf = (outcome) =>
  readdirSync(join(project, `spark/outcome=${outcome}`))
    .filter((name) => name.startsWith("part-"))
    .map((name) => `spark/outcome=${outcome}/${name}`);
assert.ok(partsOf("migrated").length > 2);
for (const [outcome, expected] of [
  ["migrated", local.written],
  ["rejected", local.rejected],
]) {
  const found = linesOf(...partsOf(outcome)).sort();
  for (const [index, line] of expected.toSorted().entries()) assert.equal(found[index], line);
  assert.equal(found.length, expected.length);
}
assert.ok(printed.includes(`${local.written.length} written, ${local.rejected.length} rejected`));

// The command that the manual gives for the causes.
const causes = run([...MIGRATE, "--dry-run", "--input-format", "lines", "spark/outcome=rejected"], { status: 1 });
assert.ok(causes.includes(`= 0 written + ${local.rejected.length} rejected`));

// A command that fails must fail the job, and publish nothing.
run(job("failed", "--to", "9.0.0"), { status: 1, env });
assert.ok(!readdirSync(project, { recursive: true }).some((name) => /^failed.(?:_SUCCESS|outcome)/.test(name)));
console.log(`Spark agrees with the local run: ${local.written.length} written, ${local.rejected.length} rejected.`);
