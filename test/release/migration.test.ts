import { expect, test } from "vitest";
import { withVersion } from "../../src/release/migration.js";

const step = { previous: "2", version: "3", specifier: "./3.json", breaks: [] };
const major = { ...step, breaks: [{ path: "/a", message: "It\nbroke." }] };

const migration = `import v2 from "./2.json"; // The newest
export default defineContract({
  normalized: v2,
  versions: {
    1: {
      schema: {},
      upgrade: (payload: unknown) => ({ payload }) // Wraps it
    },
    "2": { schema: v2, formats: "annotate" }
  },
});
`;

test("a major turns what led to the normalized form into steps, and keeps the author's text", () => {
  expect(withVersion(migration, major, true, true)).toBe(`import v2 from "./2.json"; // The newest
import v3 from "./3.json";
export default defineContract({
  normalized: v3,
  versions: {
    1: {
      schema: {},
      upgrade: (payload: unknown) => ({ payload }), // Wraps it
      to: "2",
    },
    "2": {
      schema: v2, formats: "annotate",
      to: "3",
      upgrade: (payload) => {
        const upgraded = JSON.parse(JSON.stringify(payload));
        // TODO /a: It broke.
        throw new Error("Finish the upgrader from 2 to 3, and delete this line.");
        return upgraded;
      },
    },
    "3": { schema: v3, formats: "annotate" },
  },
});
`);
});

test("line endings are kept", () => {
  const edited = withVersion(migration.replaceAll("\n", "\r\n"), major, true, true);
  expect(edited).toBe(withVersion(migration, major, true, true).replaceAll("\n", "\r\n"));
});

test("a minor shares the upgrader of a version that has one", () => {
  const text = "export default defineContract({ normalized, versions: { 2: { schema, upgrade } } });";
  expect(withVersion(text, step, false, false)).toContain('{ 2: { schema, upgrade }, "3": { schema: v3, upgrade } }');
});

test("versions that are computed are left to the author", () => {
  expect(withVersion("export default defineContract({ versions: { ...all } });", step, true, true)).toBeUndefined();
});

test.each([
  ['import v2 from "./2.json" with { type: "json" };', 'import v3 from "./3.json" with { type: "json" };'],
  ['import v2 from "./2.json" assert { type: "json" };', 'import v3 from "./3.json" with { type: "json" };'],
  ['import v2 from "./2.json";', 'import v3 from "./3.json";'],
  ['const v2 = require("./2.json");', 'const v3 = require("./3.json");'],
])("a new version is loaded in the manner of %s", (existing, added) => {
  const text = `${existing}\nconst contract = defineContract({ normalized: v2, versions: { 2: { schema: v2 } } });`;
  expect(withVersion(text, step, true, false).split("\n").slice(0, 2)).toEqual([existing, added]);
});
