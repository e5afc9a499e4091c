import fc from "fast-check";
import { expect, it } from "vitest";
import { Utf8Source } from "../../src/bulk/input/utf8-source.js";
import { JsonBytes } from "../../src/bulk/migrate/json-bytes.js";
import { LearningParser } from "../../src/json/parse/learned/parser.js";

const source = new Utf8Source();
const out = new JsonBytes(source);
function expectAsStringified(value) {
  for (const [margin, step] of [[], ["\n", "\t"]]) {
    out.start(new Uint8Array(8));
    out.write(value, margin, step);
    expect(String(out.bytes())).toBe(JSON.stringify(value, null, step));
  }
}

it("reads strings from their bytes, and copies only those that need no escape", () => {
  const piece = fc.constantFrom("plain ascii text", "é", "😀", "\\n", '\\"', "\\u00e9", "\\ud83d", "\\\\", "\\/");
  const spelling = fc.array(piece, { maxLength: 5 }).map((pieces) => `"${pieces.join("")}"`);
  const property = fc.property(fc.array(spelling), (spellings) => {
    const json = Buffer.from(`[${spellings}]`);
    const parser = new LearningParser(0);
    expect(parser.isReady(json.length)).toBe(true);
    const { value } = parser.read(source.load(json), 0, json.length, 9);
    expect(value).toEqual(JSON.parse(String(json)));
    expectAsStringified([value, spellings, value.toReversed()]);
  });
  fc.assert(property, { seed: 8, numRuns: 100 });
});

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
