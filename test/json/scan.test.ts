import { expect, test } from "vitest";
import { readLocated } from "../../src/json/parse/scan.js";

const places = (members) => members.map(({ key, value, offset }) => `${key}@${offset}=${value}`).join(" ");
const builder = { number: String, scalar: String, array: places, object: places };

test("a builder gets each member with its place, and judges numbers and repeated keys itself", () => {
  expect(readLocated('{"a": [1e400, "\\n"],\r\n"a":null}', 9, builder).value).toBe(
    'a@1=0@7=1e400 1@14="\\n" a@22=null',
  );
});

test("comments and trailing commas are read only as JSONC", () => {
  const text = '// a\n{ /* b */ /**/"a": [1,], // c\n}';
  expect(readLocated(text, 9, { ...builder, isJsonc: true }).value).toBe("a@19=0@25=1");
  expect(readLocated(text, 9, builder)).toMatchObject({ code: "invalid_json", offset: 0 });
  for (const wrong of ["[,]", "[1,,]", "1 /* a"]) {
    expect(readLocated(wrong, 9, { ...builder, isJsonc: true }).code).toBe("invalid_json");
  }
});
