// Messages with code and other scripts in them, and maps of scores: escapes, two-byte text, and keys that are data.
import { z } from "zod";
import { Random } from "../../test/support/random.js";
import { closed, type Payload, type Workload } from "./workload.js";

const ROLES = ["system", "user", "assistant"] as const;
const PHRASES = [
  "Could you check why the build fails? ",
  'It prints "cannot find module".\n',
  "```js\nconst path = 'C:\\\\work';\n```\n",
  "Die Prüfung läuft noch. ",
  "テストは通りました。",
  "Thanks 👍 ",
];

const text = { type: "string" };
const message = { role: { enum: ROLES }, scores: { type: "object", additionalProperties: { type: "number" } } };
const chat = (more: Record<string, object>): object =>
  closed({ model: text, messages: { type: "array", items: closed({ ...message, ...more }) } });

const zMessage = { role: z.enum(ROLES), scores: z.record(z.number()) };
const zChat = (more: z.ZodRawShape): z.ZodType =>
  z.object({ model: z.string(), messages: z.array(z.object({ ...zMessage, ...more }).strict()) }).strict();

export const chats: Workload = {
  name: "chats",
  schemas: [chat({ text }), chat({ content: text }), chat({ parts: { type: "array", items: text } })],
  zod: [zChat({ text: z.string() }), zChat({ content: z.string() }), zChat({ parts: z.array(z.string()) })],
  upgraders: [
    ({ model, messages }) => ({
      model,
      messages: messages.map(({ role, scores, text }: Payload) => ({ role, scores, content: text })),
    }),
    ({ model, messages }) => ({
      model,
      messages: messages.map(({ role, scores, content }: Payload) => ({ role, scores, parts: [content] })),
    }),
  ],
  make(entries) {
    const random = new Random(entries);
    const score = () => [`judge-${random.below(200)}`, random.below(1000) / 997];
    const entry = () => ({
      role: random.pick([...ROLES]),
      scores: Object.fromEntries(random.list(0, 2, score)),
      text: random.list(1, 8, () => random.pick(PHRASES)).join(""),
    });
    return { model: "model-1", messages: random.list(entries, entries, entry) };
  },
  spoil(payload) {
    payload.messages.at(-1).role = "robot";
  },
};
