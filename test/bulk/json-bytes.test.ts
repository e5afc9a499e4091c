import fc from "fast-check";
import { expect, it } from "vitest";
import { JsonBytes } from "../../src/bulk/output/json-bytes.js";

const out = new JsonBytes();
function expectAsStringified(value) {
  out.start(new Uint8Array(8));
  out.value(value);
  expect(Buffer.from(out.bytes()).toString()).toBe(JSON.stringify(value));
}

it("writes any value as JSON.stringify does", () => {
  const units = fc.constantFrom(...'a"\\\n\x7fé\u07ff\u0800€\ud7ff\ue000😀', "\ud83d", "\ude00");
  const text = fc.oneof(fc.string({ unit: units }), fc.string({ unit: units, minLength: 400 }));
  const number = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.tuple(fc.integer(), fc.constantFrom(1, 10, 100, 1000)).map(([digits, scale]) => digits / scale),
  );
  const value = fc.anything({ key: text, values: [text, number, fc.boolean(), fc.constant(null)], maxDepth: 3 });
  fc.assert(fc.property(value, expectAsStringified), { seed: 8, numRuns: 300 });
});

it("writes every amount in hundredths, absent members, and more keys than it keeps", () => {
  expectAsStringified([-0, ...Array.from({ length: 20_000 }, (_, index) => index / 100), (2 ** 30 - 1) / 100]);
  expectAsStringified([{ a: undefined }, { a: undefined, b: 1 }, JSON.parse('{"__proto__":1,"":{"":2}}')]);
  expectAsStringified(Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`k${index}`, { "": index }])));
});
