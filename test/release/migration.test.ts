import { expect, test } from "vitest";
import { withVersion } from "../../src/release/migration.js";

const step = { previous: "2", version: "3", schema: { specifier: "./3.json" }, follows: true };
const move = { op: "move", from: "/a", to: "/b" };
const question = { path: "/c", message: "It\nbroke.", answers: [{ label: "__proto__", operations: [move] }] };
const major = { ...step, upgrader: { operations: [move], questions: [question] } };

const migration = `import v2 from "./2.json"; // The newest
export default defineContract({
  normalized: v2,
  versions: {
    1: {
      schema: {},
      downgrade({ payload }) { return payload; },
      upgrade: (payload: unknown) => ({ payload }) // Wraps it
    },
    "2": { schema: v2, formats: "annotate" }
  },
});
`;

test("a major turns what led to the normalized form into steps, and keeps the author's text", () => {
  expect(withVersion(migration, major)).toBe(`import v2 from "./2.json"; // The newest
import v3 from "./3.json";
export default defineContract({
  normalized: v3,
  versions: {
    1: {
      schema: {},
      downgrade({ payload }) { return payload; },
      upgrade: (payload: unknown) => ({ payload }), // Wraps it
      to: "2",
      from: "2",
    },
    "2": {
      schema: v2, formats: "annotate",
      to: "3",
      upgrade: [
        { op: "move", from: "/a", to: "/b" },
        {
          op: "todo",
          path: "/c",
          question: "It\\nbroke.",
          answers: { ["__proto__"]: [{ op: "move", from: "/a", to: "/b" }] },
        },
      ],
    },
    "3": { schema: v3, formats: "annotate" },
  },
});
`);
});

test("line endings are kept", () => {
  const edited = withVersion(migration.replaceAll("\n", "\r\n"), major);
  expect(edited).toBe(withVersion(migration, major).replaceAll("\n", "\r\n"));
});

test("a minor shares the upgrader of a version that has one", () => {
  const text = "export default defineContract({ normalized, versions: { 2: { schema, upgrade } } });";
  expect(withVersion(text, { ...step, follows: false })).toContain(
    '{ 2: { schema, upgrade }, "3": { schema: v3, upgrade } }',
  );
});

test("versions that are computed are left to the author", () => {
  expect(withVersion("export default defineContract({ versions: { ...all } });", step)).toBeUndefined();
});

test.each([
  ['import v2 from "./2.json" with { type: "json" };', 'import v3 from "./3.json" with { type: "json" };'],
  ['import v2 from "./2.json" assert { type: "json" };', 'import v3 from "./3.json" with { type: "json" };'],
  ['import v2 from "./2.json";', 'import v3 from "./3.json";'],
  ['const v2 = require("./2.json");', 'const v3 = require("./3.json");'],
])("a new version is loaded in the manner of %s", (existing, added) => {
  const text = `${existing}\nconst contract = defineContract({ normalized: v2, versions: { 2: { schema: v2 } } });`;
  expect(withVersion(text, step).split("\n").slice(0, 2)).toEqual([existing, added]);
});
