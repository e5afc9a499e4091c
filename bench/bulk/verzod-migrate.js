import { createVersionedEntity, defineVersion } from "verzod";
import { z } from "zod";
import { eachLine } from "./line-by-line.js";
import { toV2, toV3 } from "./schemas.js";

const text = z.string().min(1);
const amount = z.number().int().min(0);
const common = { subject: text, labels: z.array(text) };
const routed = { requester: z.object({ name: text, locale: text }), priority: z.enum(["low", "normal", "high"]) };
const comments = z.array(z.object({ author: text, text, minutes: amount }));
const messages = z.array(z.object({ author: text, body: text, seconds: amount }));

let version;
const ticket = createVersionedEntity({
  latestVersion: 3,
  versionMap: {
    1: defineVersion({
      initial: true,
      schema: z.object({ ...common, requester: text, urgent: z.boolean(), comments }),
    }),
    2: defineVersion({ initial: false, schema: z.object({ ...common, ...routed, comments }), up: toV2 }),
    3: defineVersion({ initial: false, schema: z.object({ ...common, ...routed, messages }), up: toV3 }),
  },
  getVersion: () => version,
});

await eachLine((record) => {
  version = Number.parseInt(record.schemaVersion, 10);
  const result = ticket.safeParse(record.payload);
  if (result.type !== "ok") throw new Error(result.error.type);
  record.payload = result.value;
  record.schemaVersion = "3.0.0";
  return record;
});
