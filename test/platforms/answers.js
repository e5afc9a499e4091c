// Run by each platform. Reads enough texts for every tier to take over, and prints the answers from before and after.
import { defineContract } from "schemaferry";

const schema = {
  type: "object",
  properties: {
    id: { type: "string", format: "uuid" },
    host: { format: "idn-hostname" },
    name: { pattern: "^(a+)+$" },
    tags: { type: "array", uniqueItems: true, items: { anyOf: [{ type: "string" }, { multipleOf: 0.01 }] } },
  },
  required: ["id"],
  additionalProperties: false,
};
const old = { schema: { required: ["key"] }, upgrade: [{ op: "move", from: "/key", to: "/id" }] };
const contract = defineContract({ type: "item", normalized: schema, versions: { 1: old, 2: { schema } } });

const id = '"123e4567-e89b-42d3-a456-426614174000"';
const payloads = [
  [2, `{"id":${id},"host":"bücher.example","name":"aaa","tags":["é\\n😀",19.99]}`],
  [1, `{"key":${id}}`],
  [2, `{"id":"x","host":"-","name":"${"a".repeat(50)}!","tags":[0.001,0.001],"more":1}`],
  [2, `{"id":${id},"id":${id}}`],
  [2, `{"id":${id},"tags":[9007199254740993]}`],
  [2, `{"id":${"[".repeat(200)}${"]".repeat(200)}}`],
  [2, '{"id":}'],
];
const texts = payloads.map(([version, payload]) => `{"type":"item","schemaVersion":"${version}","payload":${payload}}`);
const inputs = [...texts, new TextEncoder().encode(texts[0]), Uint8Array.of(34, 255, 34), JSON.parse(texts[2])];

export function answers(rounds = 24_000) {
  const read = () => inputs.map((input) => contract.normalize(input));
  const before = read();
  for (let round = 0; round < rounds; round++) contract.normalize(texts[round % 3]);
  return JSON.stringify({ before, after: read() });
}
