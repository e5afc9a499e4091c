import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import canonicalize from "canonicalize";
import { createRegistry, defineContract } from "schemaferry";
import {
  canonicalJson,
  createApproval,
  createArtifact,
  createArtifactReader,
  createTaskRunner,
  defineTask,
  MemoryApprovalStore,
  successResult,
  type TaskRunnerOptions,
} from "schemaferry/agent";
import envelopeSchema from "schemaferry/schemas/artifact-envelope.json" with { type: "json" };
import followUp from "../examples/agent/meeting-follow-up.contract.json" with { type: "json" };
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

  await tasks(bench, "1 KB", meetingOf(sizes["1 KB"]));
  await tasks(bench, "100 KB", meetingOf(sizes["100 KB"]));
}

async function envelopes(bench: Bench, size: string, payload: unknown) {
  const schema = followUp.outputSchema;
  const registry = createRegistry([
    defineContract({ type: "meeting", normalized: schema, versions: { "1.0": { schema } } }),
  ]);
  const reader = createArtifactReader(registry);
  const context = { runId: "run-1", tenantId: "acme", evidence: [{ id: "e1", runId: "run-1", tenantId: "acme" }] };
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

/** The worker, the tools and the checks do nothing, so all of the time is the runner's. */
async function tasks(bench: Bench, size: string, output: unknown) {
  const { taskType, contractVersion } = followUp;
  const task = { taskId: "t", runId: "r", tenantId: "acme", taskType, contractVersion, input: { transcript: "…" } };
  function runnerFor(policy: object, options: Partial<TaskRunnerOptions> = {}) {
    const changes = { allowedTools: ["transcript.read", "mail.send"], sideEffectMode: "approved", ...policy };
    return createTaskRunner({
      contracts: [defineTask({ ...followUp, policy: { ...followUp.policy, ...changes } })],
      async worker({ callTool }) {
        await callTool("transcript.read", { page: 1 });
        await callTool("mail.send", { to: "team@example.com" });
        return successResult(task, output);
      },
      tools: { "transcript.read": { readOnly: true, run: () => "…" }, "mail.send": { run: () => "sent" } },
      checks: { required_fields: () => true, human_review: () => true },
      ...options,
    });
  }
  const approvals = new MemoryApprovalStore();
  const direct = runnerFor({});
  const guarded = runnerFor({ highImpact: true }, { approvals });
  await bench.functions(`The runner's overhead for a task with two tool calls, ${size} of output`, {
    run: async () => must((await direct.run(task)).result.status === "succeeded"),
    async "run, approve and resume"() {
      const { approvalRequest } = await guarded.run(task);
      if (approvalRequest)
        approvals.record(createApproval(approvalRequest, { approver: "a", decision: "approved", validForMs: 60_000 }));
      must((await guarded.resume(approvalRequest)).result.status === "succeeded");
    },
  });
}
