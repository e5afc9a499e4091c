// One case in a process of its own, for its start-up time and peak memory: node probe.js CASE [SIZE]
import assert from "node:assert";
import { createRegistry, defineContract } from "schemaferry";

const [name, size] = [process.argv[2], Number(process.argv[3])];
const contractOf = (type, schema) => defineContract({ type, normalized: schema, versions: { 1: { schema } } });
const read = (schema, text) => contractOf("case", schema).normalize(text, { version: "1" }).code ?? "ok";
const record = (index) => ({ type: "object", properties: { [`field${index}`]: { type: "string" } } });

const CASES = {
  unique() {
    const items = Array.from({ length: size }, (_, id) => ({ id, name: `item ${id}` }));
    assert.equal(read({ uniqueItems: true }, JSON.stringify(items)), "ok");
  },
  pattern() {
    assert.equal(read({ pattern: "^(a+)+$" }, `"${"a".repeat(size)}!"`), "invalid_payload");
  },
  states() {
    const text = Array.from({ length: size }, () => (Math.random() < 0.5 ? "a" : "b")).join("");
    assert.equal(read({ pattern: "a[ab]{20}b*c" }, `"${text}"`), "invalid_payload");
  },
  deep() {
    assert.equal(read({ items: { $ref: "#" } }, "[".repeat(size) + "]".repeat(size)), "too_deep");
  },
  registry() {
    const registry = createRegistry(Array.from({ length: size }, (_, index) => contractOf(`t${index}`, record(index))));
    assert(registry.normalize('{"type":"t0","schemaVersion":"1","payload":{}}').ok);
  },
};
CASES[name]();
