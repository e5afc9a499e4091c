import fc from "fast-check";
import { expect, test } from "vitest";
import { appendPointer } from "../../../src/json/pointer.js";
import { readSchemaText } from "../../../src/schema/text/index.js";

/** Writes a value on one line with `filler` between its tokens, and notes the column of each member. */
function written(value, filler) {
  const columns = new Map();
  let text = filler;
  const write = (each, pointer) => {
    if (typeof each !== "object" || each === null) {
      text += JSON.stringify(each) + filler;
      return;
    }
    const isList = Array.isArray(each);
    text += (isList ? "[" : "{") + filler;
    for (const [index, key] of Object.keys(each).entries()) {
      if (index > 0) text += `,${filler}`;
      columns.set(appendPointer(pointer, key), text.length + 1);
      if (!isList) text += `${JSON.stringify(key)}${filler}:${filler}`;
      write(each[key], appendPointer(pointer, key));
    }
    text += (isList ? "]" : "}") + filler;
  };
  write(value, "");
  return { text, columns };
}

test("every member is found, and a missing one is placed at its nearest ancestor", () => {
  const string = fc.string({ unit: fc.constantFrom(...'a"\\{}[],:/*~é') });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, true, -1.5e30),
      string,
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(string, tie("value"), { maxKeys: 4 }),
    ),
  }));
  const property = fc.property(value, fc.constantFrom("", " \t", '/* "}, */'), (each, filler) => {
    const { text, columns } = written([each], filler);
    const { locate } = readSchemaText(text, { name: "a.jsonc", uri: "file:///a" });
    for (const [pointer, column] of columns) {
      expect([locate?.(pointer), locate?.(`${pointer}/absent/0`)]).toEqual(Array(2).fill({ line: 1, column }));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("line comments and trailing commas are passed over", () => {
  const { locate } = readSchemaText('{ // "a": {\r\n "b": [1,],\n "a": 2, }', { name: "a.jsonc", uri: "file:///a" });
  expect(locate?.("/a")).toEqual({ line: 3, column: 2 });
});
