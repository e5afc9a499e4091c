// Compiled by types.test.ts, and never run. The expected errors show that no type has fallen back to `any`.
import { PGlite } from "@electric-sql/pglite";
import { z } from "zod4";
import {
  createArtifactReader,
  createTaskRunner,
  defineTask,
  postgresStore,
  type TaskContract,
  type Tool,
} from "../../src/agent/index.js";
import { createRegistry, defineContract } from "../../src/index.js";

declare const contract: TaskContract;

const refund = defineTask({
  ...contract,
  taskType: "refund",
  inputSchema: z.object({ cents: z.int().default(0) }),
  outputSchema: z.object({ id: z.string() }),
});
const note = defineTask<{ text: string }, { id: string }, "note">({ ...contract, taskType: "note" });
const mail: Tool<{ to: string }> = { inputSchema: {}, run: ({ to }) => to.trim() };

const runner = createTaskRunner({
  contracts: [refund, note],
  approvals: await postgresStore(new PGlite()),
  worker({ task }) {
    if (task.taskType === "refund") return task.input.cents satisfies number;
    // @ts-expect-error
    return task.input.cents;
  },
  tools: {
    mail,
    pay: {
      inputSchema: z.object({ cents: z.int().transform(BigInt) }),
      // @ts-expect-error
      run: ({ cents }, { idempotencyKey }) => [cents satisfies bigint, idempotencyKey.length, cents.trim()],
    },
    quote: { inputSchema: z.object({ cents: z.int() }), run: ({ cents }) => cents.toFixed() },
    // @ts-expect-error
    wrong: { inputSchema: z.object({ cents: z.int() }), run: ({ cents }: { cents: string }) => cents },
  },
  checks: { named: ({ output }) => output.id !== "" },
});

const Order = z.object({ cents: z.int() });
const order = defineContract({ type: "order", normalized: Order, versions: { 1: { schema: Order } } });
createArtifactReader(createRegistry([order]), { policies: { order: ({ value }) => value.cents < 5000 } });

const { result } = await runner.run({});
if (result.status === "succeeded") result.output.id satisfies string;
// @ts-expect-error
else if (result.failureCode === "NO_SUCH_CODE") result.output satisfies null;

createTaskRunner({
  contracts: [defineTask(contract), defineTask({ ...contract, inputSchema: { type: "string" } })],
  // @ts-expect-error
  worker: ({ task }) => task.input.cents,
});
