import { expect, test } from "vitest";
import { ExactJsonReader } from "../../../src/schema/text/json.js";
import { Tree } from "../../../src/schema/text/tree.js";

const read = (text, isJsonc) => new ExactJsonReader(new Tree(text, "a"), isJsonc).whole();

test("comments and trailing commas are read only as JSONC", () => {
  const text = '// a\n{ /* b */ /**/"a": [1,], // c\n}';
  expect(read(text, true)).toEqual({ a: [1] });
  expect(() => read(text, false)).toThrow("a:1:1: invalid JSON: comments are not allowed");
  for (const wrong of ["[,]", "[1,,]", "1 /* a"]) expect(() => read(wrong, true)).toThrow("invalid JSON");
});
