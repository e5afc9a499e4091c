// One process of race.ts. It delivers every task that has not ended, and plays the approver and the settler too.
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { createApproval, createTaskRunner, defineTask, postgresStore, successResult } from "schemaferry/agent";
import { contractWith, INPUT_SCHEMAS, task } from "../payout-contract.js";

const LANES = 8;
const pool = new pg.Pool({ max: LANES });
const approvals = await postgresStore(pool);

const tool = (name, safeToRepeat) => ({
  inputSchema: INPUT_SCHEMAS[name],
  safeToRepeat,
  async run(_, { task, idempotencyKey }) {
    const insert = "INSERT INTO starts VALUES ($1, $2, $3, EXISTS (SELECT FROM approved WHERE task = $1))";
    await pool.query(insert, [task.taskId, name, idempotencyKey]);
    await sleep(Math.random() * 5);
  },
});
const runner = createTaskRunner({
  contracts: [defineTask(contractWith({ timeoutMs: 2000 }))],
  approvals,
  tools: { pay: tool("pay", false), mail: tool("mail", true) },
  async worker({ task, callTool }) {
    await callTool("pay", { cents: Math.floor(Math.random() * 1000) });
    await callTool("mail", {});
    return successResult(task, { paid: true });
  },
});

async function deliver(number) {
  let outcome = await runner.run({ ...task, taskId: String(number) });
  const { approvalRequest } = outcome;
  if (approvalRequest) {
    const decision = number % 10 === 0 ? "rejected" : "approved";
    if (decision === "approved") await pool.query("INSERT INTO approved VALUES ($1) ON CONFLICT DO NOTHING", [number]);
    await approvals.record(createApproval(approvalRequest, { approver: "a", decision, validForMs: 3_600_000 }));
    outcome = await runner.resume(approvalRequest);
  }
  if (outcome.unsettled) {
    const { rowCount } = await pool.query("SELECT FROM starts WHERE task = $1 AND tool = 'pay'", [number]);
    await runner.settle(outcome.unsettled, { happened: rowCount > 0, by: "a" });
  }
  const code = outcome.result.failureCode ?? "succeeded";
  if (code !== "succeeded" && code !== "APPROVAL_REJECTED") return;
  await pool.query("INSERT INTO ended VALUES ($1, $2) ON CONFLICT DO NOTHING", [number, code]);
}

process.send("ready");
for (;;) {
  const open =
    "SELECT n FROM generate_series(1, $1::int) n WHERE n NOT IN (SELECT task FROM ended) ORDER BY n LIMIT 64";
  const { rows } = await pool.query(open, [process.argv[2]]);
  if (rows.length === 0) break;
  // Both processes take the tasks in the same order, so that they meet on each.
  const lane = async () => {
    for (let row = rows.shift(); row; row = rows.shift()) await deliver(row.n);
  };
  await Promise.all(Array.from({ length: LANES }, lane));
}
await pool.end();
process.disconnect();
