// An agent's trace: many short objects in a tagged union, open, with optional fields and free-form arguments.
import { z } from "zod";
import { Random } from "../../test/support/random.js";
import type { Payload, Workload } from "./workload.js";

const name = { type: "string", minLength: 1, maxLength: 64 };
const open = (required: Record<string, object>, optional: Record<string, object> = {}): object => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
});
const step = {
  oneOf: [
    open({ kind: { const: "say" }, text: { type: "string" } }, { final: { type: "boolean" } }),
    open({ kind: { const: "call" }, tool: name, arguments: { type: "object" } }),
    open({ kind: { const: "result" }, tool: name, ok: { type: "boolean" } }, { ms: { type: "integer", minimum: 0 } }),
  ],
};
const steps = { type: "array", items: step };

const zName = z.string().min(1).max(64);
const zOpen = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).passthrough();
const zSteps = z.array(
  z.discriminatedUnion("kind", [
    zOpen({ kind: z.literal("say"), text: z.string(), final: z.boolean().optional() }),
    zOpen({ kind: z.literal("call"), tool: zName, arguments: z.record(z.unknown()) }),
    zOpen({ kind: z.literal("result"), tool: zName, ok: z.boolean(), ms: z.number().int().min(0).optional() }),
  ]),
);

export const traces: Workload = {
  name: "traces",
  schemas: [
    open({ model: name, log: steps }),
    open({ model: name, steps }),
    open({ agent: open({ model: name }), steps }),
  ],
  zod: [
    zOpen({ model: zName, log: zSteps }),
    zOpen({ model: zName, steps: zSteps }),
    zOpen({ agent: zOpen({ model: zName }), steps: zSteps }),
  ],
  upgraders: [({ model, log }) => ({ model, steps: log }), ({ model, steps }) => ({ agent: { model }, steps })],
  make(entries) {
    const random = new Random(entries);
    const tool = () => random.pick(["search", "files.read", "mail.send"]);
    const makers: (() => Payload)[] = [
      () => ({
        kind: "say",
        text: `Looking at item ${random.below(1000)} next.`,
        ...(random.oneIn(5) && { final: true }),
      }),
      () => ({ kind: "call", tool: tool(), arguments: { query: `q${random.below(1000)}`, limit: random.below(50) } }),
      () => ({ kind: "result", tool: tool(), ok: !random.oneIn(9), ms: random.below(900), cached: random.oneIn(2) }),
    ];
    return { model: "small-1", log: random.list(entries, entries, () => random.pick(makers)()) };
  },
  spoil(payload) {
    payload.log.at(-1).kind = "shout";
  },
};
