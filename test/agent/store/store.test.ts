import Database from "better-sqlite3";
import { describe, expect, it, onTestFinished } from "vitest";
import { MemoryApprovalStore, sqliteStore, testRowStorage } from "../../../src/agent/index.js";
import { MemoryStorage } from "../../../src/agent/store/memory.js";
import { createProject } from "../../support/cli.js";
import { approvedPayout, codeOf, payout, task } from "../payout.js";

async function open(file) {
  const database = new Database(file);
  onTestFinished(() => void database.close());
  const store = await sqliteStore(database);
  database.pragma("synchronous = OFF");
  return store;
}

describe("the conformance test", () => {
  it("passes memory, and SQLite over several connections", async () => {
    const [memory, file] = [new MemoryStorage(), createProject().path("store.db")];
    await expect(testRowStorage(() => memory)).resolves.toBeUndefined();
    await expect(testRowStorage(async () => (await open(file)).storage)).resolves.toBeUndefined();
  });

  it("fails a storage that reads and then writes", async () => {
    const rows = new Map();
    async function put(row) {
      const stored = await rows.get(row.key);
      return row.revision === (stored?.revision ?? 0) + 1 && Boolean(rows.set(row.key, row));
    }
    await expect(testRowStorage(() => ({ get: (key) => rows.get(key), put }))).rejects.toThrow("simultaneous puts");
  });
});

it("SQLite keeps approvals and effects for the next process", async () => {
  const file = createProject().path("store.db");
  const { request } = await approvedPayout({ approvals: await open(file) });
  for (const expected of [1, 0]) {
    const { runner, counts } = payout({ approvals: await open(file) });
    expect([codeOf(await runner.resume(request)), counts()]).toEqual(["succeeded", [expected, expected]]);
  }
});

it("SQLite flushes each write, and makes no call whose record could be rolled back", async () => {
  const database = new Database();
  database.pragma("synchronous = NORMAL");
  const { runner, request, counts } = await approvedPayout({ approvals: await sqliteStore(database) });
  expect(database.pragma("synchronous", { simple: true })).toBe(2);
  database.exec("BEGIN");
  expect([codeOf(await runner.resume(request)), counts()]).toEqual(["STORE_ERROR", [0, 0]]);
});

it("a table's name is only a name", async () => {
  await expect(sqliteStore(new Database(), { table: "a; DROP TABLE b" })).rejects.toThrow('"table" must be a name');
});

it.each([
  ["memory", () => new MemoryApprovalStore()],
  ["SQLite", () => open(":memory:")],
])("%s lists pending requests, by tenant and by page", async (_, create) => {
  const { runner, approvals, decide, clock } = payout({ approvals: await create() });
  const outcomes = [];
  for (let n = 0; n < 210; n++)
    outcomes.push(await runner.run({ ...task, taskId: `${n}`, tenantId: n < 6 ? "a" : "b" }));
  await decide(outcomes[0].approvalRequest);
  await decide(outcomes[1].approvalRequest, { decision: "rejected" });
  const now = () => clock.time;
  const ids = (list) => list.map(({ executionId }) => executionId);
  const expected = ids(outcomes.slice(2, 6)).sort();
  expect(ids(await approvals.pending({ tenantId: "a", now }))).toEqual(expected);
  expect(ids(await approvals.pending({ tenantId: "a", after: expected[0], limit: 2, now }))).toEqual(
    expected.slice(1, 3),
  );
  expect(await approvals.pending({ now })).toHaveLength(208);
  const { executionId, approvalRequest } = outcomes[0];
  expect(await approvals.find(executionId, { now })).toMatchObject({ state: "ready", approvalRequest });
  clock.time = 60_000;
  expect(await approvals.pending({ tenantId: "a", now })).toHaveLength(5);
});
