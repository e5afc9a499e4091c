// Short strings and numbers, with nothing that Ajv is slow at: the least there is to gain, and the most to check for loss.
import { z } from "zod";
import { Random } from "../../test/support/random.js";
import { closed, type Payload, type Workload } from "./workload.js";

const sku = { type: "string", pattern: "^[A-Z]{3}-\\d{4}$" };
const quantity = { type: "integer", minimum: 1 };
const amount = { type: "number", minimum: 0 };
const note = { type: ["string", "null"] };
const order = (line: Record<string, object>): object =>
  closed({ id: { type: "string" }, lines: { type: "array", items: closed(line) } });

const zLine = { sku: z.string().regex(/^[A-Z]{3}-\d{4}$/), note: z.string().nullable() };
const zQuantity = z.number().int().min(1);
const zAmount = z.number().min(0);
const zOrder = (line: z.ZodRawShape): z.ZodType =>
  z.object({ id: z.string(), lines: z.array(z.object({ ...zLine, ...line }).strict()) }).strict();

export const orders: Workload = {
  name: "orders",
  schemas: [
    order({ sku, count: quantity, price: amount, note }),
    order({ sku, quantity, price: amount, note }),
    order({ sku, quantity, price: closed({ amount, currency: { enum: ["EUR", "USD"] } }), note }),
  ],
  zod: [
    zOrder({ count: zQuantity, price: zAmount }),
    zOrder({ quantity: zQuantity, price: zAmount }),
    zOrder({ quantity: zQuantity, price: z.object({ amount: zAmount, currency: z.enum(["EUR", "USD"]) }).strict() }),
  ],
  upgraders: [
    ({ id, lines }) => ({
      id,
      lines: lines.map(({ sku, count, price, note }: Payload) => ({ sku, quantity: count, price, note })),
    }),
    ({ id, lines }) => ({
      id,
      lines: lines.map(({ sku, quantity, price, note }: Payload) => ({
        sku,
        quantity,
        price: { amount: price, currency: "EUR" },
        note,
      })),
    }),
  ],
  make(entries) {
    const random = new Random(entries);
    const line = () => ({
      sku: `${random.pick(["ABC", "KLM", "XYZ"])}-${1000 + random.below(9000)}`,
      count: 1 + random.below(20),
      price: random.below(100_000) / 100,
      note: random.oneIn(4) ? "Leave it at the door" : null,
    });
    return { id: "order-1", lines: random.list(entries, entries, line) };
  },
  spoil(payload) {
    payload.lines.at(-1).count = 0;
  },
};
