import fc from "fast-check";
import { expect, test } from "vitest";
import { formatPointer, parsePointer, valueAt } from "../../src/json/pointer.js";

const text = fc.string({ unit: fc.constantFrom("/", "~", "0", "1", "a", "é", "%") });

test("any segments survive being written as a pointer", () => {
  const property = fc.property(fc.array(text), (segments) => {
    expect(parsePointer(formatPointer(segments))).toEqual(segments);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("any text is either refused or read without loss", () => {
  const property = fc.property(text, (pointer) => {
    const segments = parsePointer(pointer);
    if (segments === undefined) expect(pointer).toMatch(/^[^/]|~(?![01])/);
    else expect(formatPointer(segments)).toBe(pointer);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a pointer reaches only own members and real indexes", () => {
  expect(valueAt({ a: [5, 6] }, ["a", "1"])).toBe(6);
  for (const path of [["constructor"], ["a", "length"], ["a", "01"], ["a", "-"]]) {
    expect(valueAt({ a: [5, 6] }, path)).toBeUndefined();
  }
});
