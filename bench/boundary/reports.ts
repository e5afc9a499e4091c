// Mostly prose, with a short list of unique ids in each entry.
import { z } from "zod";
import { Random } from "../../test/support/random.js";
import { closed, type Payload, type Workload } from "./workload.js";

const WORDS = "the of rainfall yields rose across northern farms during spring survey measured and fell".split(" ");
const LEVELS = ["low", "medium", "high"] as const;

const text = { type: "string", minLength: 1 };
const ids = { type: "array", items: text, minItems: 1, uniqueItems: true };
const report = (claim: Record<string, object>, limitation: object): object =>
  closed({
    question: text,
    claims: { type: "array", items: closed(claim) },
    limitations: { type: "array", items: limitation },
  });

const zText = z.string().min(1);
const zIds = z
  .array(zText)
  .min(1)
  .refine((items) => new Set(items).size === items.length);
const zReport = (claim: z.ZodRawShape, limitation: z.ZodType): z.ZodType =>
  z.object({ question: zText, claims: z.array(z.object(claim).strict()), limitations: z.array(limitation) }).strict();

export const reports: Workload = {
  name: "reports",
  schemas: [
    report({ text, evidenceIds: ids, confidence: { enum: LEVELS } }, { type: "string" }),
    report({ text, sources: ids, confidence: { enum: LEVELS } }, { type: "string" }),
    report({ text, sources: ids, confidence: { enum: LEVELS } }, closed({ text: { type: "string" } })),
  ],
  zod: [
    zReport({ text: zText, evidenceIds: zIds, confidence: z.enum(LEVELS) }, z.string()),
    zReport({ text: zText, sources: zIds, confidence: z.enum(LEVELS) }, z.string()),
    zReport({ text: zText, sources: zIds, confidence: z.enum(LEVELS) }, z.object({ text: z.string() }).strict()),
  ],
  upgraders: [
    ({ question, claims, limitations }) => ({
      question,
      claims: claims.map(({ text, evidenceIds, confidence }: Payload) => ({ text, sources: evidenceIds, confidence })),
      limitations,
    }),
    ({ question, claims, limitations }) => ({
      question,
      claims,
      limitations: limitations.map((text: string) => ({ text })),
    }),
  ],
  make(entries) {
    const random = new Random(entries);
    const sentence = (): string => random.list(5, 12, () => random.pick(WORDS)).join(" ");
    const claim = () => ({
      text: sentence(),
      evidenceIds: [...new Set(random.list(1, 3, () => `ev-${random.below(10_000)}`))],
      confidence: random.pick(LEVELS),
    });
    return { question: sentence(), claims: random.list(entries, entries, claim), limitations: [sentence()] };
  },
  spoil(payload) {
    payload.claims.at(-1).confidence = "certain";
  },
};
