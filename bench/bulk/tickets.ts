// Long strings in few fields, which is where zod does best, and open objects, in which undeclared keys are looked for.
import { z } from "zod";
import { Random } from "../../test/support/random.js";
import type { Payload, Workload } from "../boundary/workload.js";

const WORDS = "the order arrived late and one part was missing so please send it again to the café".split(" ");
const PRIORITIES = ["low", "normal", "high"] as const;

const text = { type: "string", minLength: 1 };
const amount = { type: "integer", minimum: 0 };
const open = (properties: Record<string, object>): object => ({
  type: "object",
  properties,
  required: Object.keys(properties),
});
const ticket = (urgency: Record<string, object>, comment: Record<string, object>): object =>
  open({ subject: text, ...urgency, comments: { type: "array", items: open({ author: text, ...comment }) } });

const zText = z.string().min(1);
const zAmount = z.number().int().min(0);
const zTicket = (urgency: z.ZodRawShape, comment: z.ZodRawShape): z.ZodType =>
  z.object({ subject: zText, ...urgency, comments: z.array(z.object({ author: zText, ...comment })) });

export const tickets: Omit<Workload, "spoil"> = {
  name: "tickets",
  schemas: [
    ticket({ urgent: { type: "boolean" } }, { text, minutes: amount }),
    ticket({ priority: { enum: PRIORITIES } }, { text, minutes: amount }),
    ticket({ priority: { enum: PRIORITIES } }, { body: text, seconds: amount }),
  ],
  zod: [
    zTicket({ urgent: z.boolean() }, { text: zText, minutes: zAmount }),
    zTicket({ priority: z.enum(PRIORITIES) }, { text: zText, minutes: zAmount }),
    zTicket({ priority: z.enum(PRIORITIES) }, { body: zText, seconds: zAmount }),
  ],
  upgraders: [
    ({ subject, urgent, comments }) => ({ subject, priority: urgent ? "high" : "normal", comments }),
    ({ subject, priority, comments }) => ({
      subject,
      priority,
      comments: comments.map(({ author, text, minutes }: Payload) => ({ author, body: text, seconds: minutes * 60 })),
    }),
  ],
  make(entries) {
    const random = new Random(entries);
    const sentence = (): string => random.list(8, 12, () => random.pick(WORDS)).join(" ");
    const comment = () => ({ author: `agent-${random.below(40)}`, text: sentence(), minutes: random.below(90) });
    return { subject: sentence(), urgent: random.oneIn(4), comments: random.list(entries, entries, comment) };
  },
};
