import { win32 } from "node:path";
import { expect, test } from "vitest";
import { mappedPath, mappingsOf } from "../../../src/workspace/schemas/resources.js";

test.each([
  ["https://a.example/x/", "https://a.example/x/b%20c/d.json", "C:\\repo\\shared\\b c\\d.json"],
  ["urn:example:", "urn:example:../..\\..\\d", "C:\\repo\\shared\\d"],
  ["file://", "file:///common/d.json", "C:\\repo\\shared\\common\\d.json"],
  ["file://", "file://d.json/", "C:\\repo\\shared\\d.json"],
  ["urn:example:", "urn:example:%00", undefined],
])("on Windows, %s maps %s", (prefix, uri, path) => {
  expect(mappedPath({ prefix, folder: "C:\\repo\\shared" }, uri, win32)).toBe(path);
});

test("a prefix is spelt as a resolved reference is", () => {
  const prefixes = mappingsOf({ "https://A.example/é/": "a", "https://b.example": "b", "file://": "c" }, "/");
  expect(prefixes.map(({ prefix }) => prefix)).toEqual(["https://a.example/%C3%A9/", "https://b.example", "file://"]);
});
