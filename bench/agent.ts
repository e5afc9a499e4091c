import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import Database from "better-sqlite3";
import canonicalize from "canonicalize";
import pg from "pg";
import { createRegistry, defineContract } from "schemaferry";
import {
  canonicalJson,
  createApproval,
  createArtifact,
  createArtifactReader,
  createTaskRunner,
  defineTask,
  type ExecutionStore,
  MemoryApprovalStore,
  postgresStore,
  sqliteStore,
  successResult,
  type TaskOutcome,
} from "schemaferry/agent";
import envelopeSchema from "schemaferry/schemas/artifact-envelope.json" with { type: "json" };
import followUp from "../examples/agent/meeting-follow-up.contract.json" with { type: "json" };
import { startPostgres } from "../test/support/postgres.js";
import type { Bench } from "./harness/bench.js";

function meetingOf(actions: number) {
  return {
    summary: "The release ships on Friday, once the café's menu has been “approved”.",
    actions: Array.from({ length: actions }, (_, n) => ({
      description: `Update section ${n} of the help pages`,
      owner: n % 3 === 0 ? null : `team-${n % 17}`,
      dueDate: `2027-03-${10 + (n % 19)}`,
    })),
    reviewRequired: true,
  };
}

/** A refusal is quick, and timing one by mistake would flatter. */
function must(passed: unknown): void {
  if (!passed) throw new Error("The benchmark's input was refused");
}

export default async function (bench: Bench) {
  const sizes = { "1 KB": 10, "100 KB": 1100, ...(bench.quick ? {} : { "10 MB": 110_000 }) };
  for (const [size, actions] of Object.entries(sizes)) await envelopes(bench, size, meetingOf(actions));

  const schema = JSON.parse(readFileSync(`${bench.shared}/real/sarif-2.1.0.json`, "utf8"));
  const values = Object.entries(sizes).map(([size, actions]): [string, unknown] => [size, meetingOf(actions)]);
  for (const [name, value] of [...values, ["the SARIF schema", schema]]) {
    must(canonicalJson(value) === canonicalize(value));
    await bench.functions(`Canonical JSON, ${name}`, {
      schemaferry: () => Buffer.from(canonicalJson(value)),
      canonicalize: () => Buffer.from(canonicalize(value) as string),
    });
  }

  const stores = await openStores(bench);
  await tasks(bench, stores, "1 KB", meetingOf(sizes["1 KB"]));
  await tasks(bench, stores, "100 KB", meetingOf(sizes["100 KB"]));
}

async function envelopes(bench: Bench, size: string, payload: unknown) {
  const schema = followUp.outputSchema;
  const registry = createRegistry([
    defineContract({ type: "meeting", normalized: schema, versions: { "1.0": { schema } } }),
  ]);
  const reader = createArtifactReader(registry);
  const run = { runId: "run-1", tenantId: "acme" };
  const context = { ...run, evidence: [{ id: "e1", source: "transcript", ...run }] };
  const producer = { component: "notes", version: "2.1.0" };
  const evidence = [{ id: "e1", source: "transcript" }];
  const text = JSON.stringify(
    createArtifact({ type: "meeting", schemaVersion: "1.0", runId: "run-1", producer, payload, evidence }),
  );
  const ajv = new Ajv2020({ allowUnionTypes: true });
  addFormats.default(ajv);
  const byHand = ajv.compile({ ...envelopeSchema, properties: { ...envelopeSchema.properties, payload: schema } });
  await bench.functions(`Validate an envelope from text, ${size}`, {
    "schemaferry reader (frozen, evidence checked)": async () => must((await reader.read(text, context)).ok),
    "schemaferry registry (payload only)": () => must(registry.normalize(text).ok),
    "JSON.parse and Ajv (structure only)": () => must(byHand(JSON.parse(text))),
  });
}

/** Each store, on a database that flushes every commit to the disk. PostgreSQL takes part if `initdb` is on the PATH. */
async function openStores(bench: Bench) {
  const file = new Database(join(bench.scratch(), "store.db"));
  file.pragma("journal_mode = WAL");
  file.pragma("synchronous = FULL");
  const stores: Record<string, ExecutionStore> = {
    memory: new MemoryApprovalStore(),
    "SQLite, in memory": await sqliteStore(new Database(":memory:")),
    "SQLite, in a file": await sqliteStore(file),
  };
  if (spawnSync("initdb", ["--version"]).status === 0) {
    Object.assign(process.env, await startPostgres());
    const pool = new pg.Pool({ allowExitOnIdle: true });
    stores["PostgreSQL, on this machine"] = await postgresStore(pool);
  }
  return stores;
}

let taskCount = 0;

/** The worker, the tools and the checks do nothing, so all of the time is the runner's and the store's. */
async function tasks(bench: Bench, stores: Record<string, ExecutionStore>, size: string, output: unknown) {
  const { taskType, contractVersion } = followUp;
  const first = { taskId: "t", runId: size, tenantId: "acme", taskType, contractVersion, input: { transcript: "…" } };
  const next = () => ({ ...first, taskId: String(taskCount++) });
  function runnerFor(approvals: ExecutionStore, unattended: boolean) {
    const changes = { allowedTools: ["transcript.read", "mail.send"], sideEffectMode: "approved", unattended };
    return createTaskRunner({
      contracts: [defineTask({ ...followUp, policy: { ...followUp.policy, ...changes } })],
      async worker({ task, callTool }) {
        await callTool("transcript.read", { page: 1 });
        await callTool("mail.send", { to: "team@example.com" });
        return successResult(task, output);
      },
      tools: {
        "transcript.read": { readOnly: true, run: () => "…" },
        "mail.send": { inputSchema: { properties: { to: { type: "string" } } }, run: () => "sent" },
      },
      checks: { required_fields: () => true, human_review: () => true },
      approvals,
    });
  }
  const succeeds = async (outcome: Promise<TaskOutcome>) => must((await outcome).result.status === "succeeded");
  const flows: Record<string, (store: ExecutionStore) => () => Promise<void>> = {
    unattended(store) {
      const runner = runnerFor(store, true);
      return () => succeeds(runner.run(next()));
    },
    "run, approved and resumed"(store) {
      const runner = runnerFor(store, false);
      return async () => {
        const { approvalRequest } = await runner.run(next());
        const decision = { approver: "a", decision: "approved", validForMs: 60_000 } as const;
        if (approvalRequest) await store.record(createApproval(approvalRequest, decision));
        await succeeds(runner.resume(approvalRequest));
      };
    },
    "delivered again"(store) {
      const runner = runnerFor(store, true);
      return () => succeeds(runner.run(first));
    },
  };
  for (const [name, flow] of Object.entries(flows)) {
    await bench.functions(
      `The runner's overhead for a task with a read, a side effect and ${size} of output: ${name}`,
      Object.fromEntries(Object.entries(stores).map(([title, store]) => [title, flow(store)])),
    );
  }
}
