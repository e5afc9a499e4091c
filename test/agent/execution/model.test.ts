// Processes share one storage. Each use of it and each tool call waits in a queue, and the test decides which goes
// next, which fails, and when a process dies. What the tools saw is held to what the test itself decided.
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  createApproval,
  createTaskRunner,
  defineTask,
  ExecutionStore,
  successResult,
} from "../../../src/agent/index.js";
import { MemoryStorage } from "../../../src/agent/store/memory.js";
import { contractWith, INPUT_SCHEMAS, task } from "../payout-contract.js";

const TIMEOUT = 5000;
const VALID_FOR = 4 * TIMEOUT;
const idle = () => new Promise(setImmediate);
const contracts = [false, true].map((unattended) => defineTask(contractWith({ unattended, timeoutMs: TIMEOUT })));

class World {
  time = 0;
  storage = new MemoryStorage();
  store = new ExecutionStore(this.storage);
  queue = [];
  isQueueing = true;
  decisions = [];
  requests = [];
  unsettled = [];
  /** By tool: how often it started, how many starts people have allowed, and how often it really acted. */
  tools = { pay: { starts: 0, allowed: 1, acts: 0 }, mail: { starts: 0, allowed: 1, acts: 0 } };
  faults = [];

  constructor(unattended, isMailSafe) {
    Object.assign(this, { unattended, isMailSafe });
    this.processes = [this.spawn(), this.spawn()];
  }

  spawn() {
    const process = { controller: new AbortController(), sawApproval: false };
    const queued = (act, tool) =>
      new Promise((resolve, reject) => {
        const go = (fault) => {
          if (fault === "before") return reject(new Error("failed"));
          const value = act();
          return fault === "after" ? reject(new Error("failed")) : resolve(value);
        };
        if (this.isQueueing) this.queue.push({ process, go, tool });
        else go();
      });
    const storage = {
      get: (key) => queued(() => this.storage.get(key)),
      put: (row) => queued(() => this.storage.put(row)),
      list: (...args) =>
        queued(() => {
          if (args[0].startsWith("decision/")) process.sawApproval = this.isApproved();
          return this.storage.list(...args);
        }),
    };
    const tool = (name, safeToRepeat) => ({
      inputSchema: INPUT_SCHEMAS[name],
      safeToRepeat,
      run: (args) => {
        const seen = this.tools[name];
        if (++seen.starts > seen.allowed && !safeToRepeat) this.faults.push(`${name} started again`);
        if (!this.unattended && !process.sawApproval) this.faults.push(`${name} started unapproved`);
        if (name === "mail" && this.tools.pay.acts === 0) this.faults.push("mail started before pay had acted");
        if (
          name === "pay" &&
          this.requests.some((request) => request.arguments.calls[0].arguments.cents !== args.cents)
        ) {
          this.faults.push("pay got arguments that were not shown");
        }
        return queued(() => ++seen.acts, name);
      },
    });
    process.runner = createTaskRunner({
      contracts: [contracts[Number(this.unattended)]],
      approvals: new ExecutionStore(storage),
      now: () => this.time,
      tools: { pay: tool("pay", false), mail: tool("mail", this.isMailSafe) },
      // Like a model, it gives another answer each time.
      worker: async ({ callTool }) => {
        this.drafts = (this.drafts ?? 0) + 1;
        await callTool("pay", { cents: this.drafts });
        await callTool("mail", {});
        return successResult(task, { paid: true });
      },
    });
    return process;
  }

  isApproved() {
    const last = Math.max(...this.decisions.map(({ at }) => at));
    const latest = this.decisions.filter(({ at }) => at === last);
    return latest.length > 0 && latest.every(({ approves }) => approves) && this.time < last + VALID_FOR;
  }

  async deliver(index, byRequest) {
    const { runner, controller } = this.processes[index];
    const [request] = this.requests;
    const options = { signal: controller.signal };
    const outcome = await (byRequest && request ? runner.resume(request, options) : runner.run(task, options));
    if (outcome.approvalRequest) this.requests.push(outcome.approvalRequest);
    if (outcome.unsettled) this.unsettled.push(outcome.unsettled);
    const hasActed = Object.values(this.tools).every(({ acts }) => acts > 0);
    if (outcome.result.status === "succeeded" && !hasActed) this.faults.push("succeeded with a call missing");
    return outcome;
  }

  async decide(approves, age) {
    if (this.requests.length === 0) return;
    const at = this.time - age;
    const decision = approves ? "approved" : "rejected";
    await this.store.record(
      createApproval(this.requests[0], { approver: "a", decision, validForMs: VALID_FOR, now: () => at }),
    );
    this.decisions.push({ at, approves });
  }

  /** The person tells the truth, and waits while the service is still working on the call. */
  async settle(call) {
    if (call === undefined || this.queue.some(({ tool }) => tool === call.tool)) return;
    const happened = this.tools[call.tool].acts > 0;
    const settler = createTaskRunner({ contracts: [], worker() {}, approvals: this.store, now: () => this.time });
    const { ok } = await settler.settle(call, { happened, by: "a" });
    if (ok && !happened) this.tools[call.tool].allowed++;
  }

  kill(index) {
    const dead = this.processes[index];
    dead.controller.abort();
    this.queue = this.queue.filter(({ process }) => process !== dead);
    this.processes[index] = this.spawn();
  }

  async advance(picks, fault) {
    for (const [position, pick] of picks.entries()) {
      const [next] = this.queue.splice(pick % Math.max(1, this.queue.length), 1);
      next?.go(position === picks.length - 1 ? fault : undefined);
      await idle();
    }
  }
}

const either = fc.nat(1);
const step = (weight, ...parts) => ({
  weight,
  arbitrary: fc.tuple(...parts.map((part, at) => (at ? part : fc.constant(part)))),
});
const steps = fc.oneof(
  step(5, "deliver", either, fc.boolean()),
  step(
    10,
    "advance",
    fc.array(fc.nat(3), { minLength: 1, maxLength: 8 }),
    fc.constantFrom(undefined, undefined, undefined, "before", "after"),
  ),
  step(3, "decide", fc.constantFrom(true, true, true, false), fc.nat(2)),
  step(2, "wait", fc.constantFrom(1, 1, TIMEOUT)),
  step(1, "kill", either),
  step(2, "settle", fc.nat()),
);

test("no call starts twice or unapproved, and an approved task reaches its end", async () => {
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.boolean(),
      fc.boolean(),
      fc.array(steps, { minLength: 10, maxLength: 60, size: "max" }),
      async (unattended, isMailSafe, history) => {
        const world = new World(unattended, isMailSafe);
        for (const [name, a, b] of history) {
          if (name === "deliver") world.deliver(a, b).then(({ result }) => seen.add(result.failureCode));
          else if (name === "wait") world.time += a;
          else if (name === "settle") await world.settle(world.unsettled[a % world.unsettled.length]);
          else await world[name](a, b);
          await idle();
        }

        // From here on nothing fails, and the people agree.
        while (world.queue.length > 0) await world.advance([0]);
        world.isQueueing = false;
        world.time += TIMEOUT;
        let outcome = await world.deliver(0);
        if (outcome.executionId) world.requests.push((await world.store.find(outcome.executionId)).approvalRequest);
        await world.decide(true, 0);
        await world.settle(outcome.unsettled);
        outcome = await world.deliver(1, true);
        expect([outcome.result.status, world.faults, world.tools.pay.acts]).toEqual(["succeeded", [], 1]);
        if (!isMailSafe) expect(world.tools.mail.acts).toBe(1);
        expect(await world.store.unfinished()).toEqual([]);
      },
    ),
    { seed: 13, numRuns: 300 },
  );
  const stops = [
    "APPROVAL_REQUIRED",
    "APPROVAL_REJECTED",
    "IN_PROGRESS",
    "EFFECT_UNKNOWN",
    "STORE_ERROR",
    "TOOL_ERROR",
    "TIMEOUT",
  ];
  expect([...seen]).toEqual(expect.arrayContaining([...stops, null]));
});
