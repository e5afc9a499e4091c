import fc from "fast-check";
import { expect, test } from "vitest";
import { bumpBetween, compareVersions, nextVersion, parseVersion } from "../../src/runtime/version.js";

test.each([
  ["1.2.0", "semver", 1],
  ["v1.2", "major.minor", 1],
  ["2", "integer", 2],
  ["v2", "integer", 2],
  ["1-0-2", "schemaver", 1],
  ["2025-06-18", "date", 20250618],
])("%s is a version", (text, spelling, major) => {
  expect(parseVersion(text)).toMatchObject({ text, spelling, major });
});

test.each([
  "",
  "1.",
  "01.0",
  "1.0.0.0",
  " 1",
  "1\n",
  "1-0",
  "1.0.0-beta",
  "2025-02-30",
  "2025-13-01",
  "1e3",
  "-1",
  "9".repeat(16),
])("%j is not", (text) => expect(parseVersion(text)).toBeUndefined());

test.each([
  [["1.2", "1.9", "1.10", "2.0"]],
  [["v2", "v10"]],
  [["1-0-2", "1-0-10", "1-1-0", "2-0-0"]],
  [["2024-12-31", "2025-01-01"]],
])("%j are in order", (texts) => {
  expect(
    texts
      .toReversed()
      .map(parseVersion)
      .sort(compareVersions)
      .map(({ text }) => text),
  ).toEqual(texts);
});

test.each([
  ["1.2.3", ["1.2.4", "1.3.0", "2.0.0"]],
  ["1.9", ["1.10", "1.10", "2.0"]],
  ["v2", ["v3", "v3", "v3"]],
  ["1-0-2", ["1-0-3", "1-0-3", "2-0-0"]],
  ["2025-06-18", [undefined, undefined, undefined]],
])("what follows %s", (text, next) => {
  expect(["patch", "minor", "major"].map((bump) => nextVersion(parseVersion(text), bump))).toEqual(next);
});

test("every new date is a major", () => {
  expect(bumpBetween(parseVersion("2025-06-18"), parseVersion("2025-06-19"))).toBe("major");
});

test("any text is no version, or one whose successors are later, spelt alike and announce their bump", () => {
  const bumps = ["patch", "minor", "major"];
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: fc.constantFrom(..."01299..--v") }));
  fc.assert(
    fc.property(text, fc.constantFrom(...bumps), (text, bump) => {
      const version = parseVersion(text);
      if (version === undefined || version.spelling === "date") return;
      const next = parseVersion(nextVersion(version, bump));
      expect([version.text, next.spelling]).toEqual([text, version.spelling]);
      expect(compareVersions(version, next)).toBeLessThan(0);
      expect(bumps.indexOf(bumpBetween(version, next))).toBeGreaterThanOrEqual(bumps.indexOf(bump));
    }),
    { seed: 5, numRuns: 3000 },
  );
});
