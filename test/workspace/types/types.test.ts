import { expect, test } from "vitest";
import { compileSchema } from "../../../src/schema/schema-set.js";
import { openProject } from "../../../src/workspace/settings/project.js";
import { staleTypes } from "../../../src/workspace/types/index.js";
import { typesModule } from "../../../src/workspace/types/module.js";
import { declareTypes } from "../../../src/workspace/types/printer.js";
import { createProject } from "../../support/cli.js";

const print = (schema) =>
  declareTypes(compileSchema(schema), "T", new Set()).join(" ").replaceAll(/\s+/g, " ").replaceAll("export type ", "");

test.each([
  [true, "T = unknown;"],
  [false, "T = never;"],
  [{ type: ["integer", "null"] }, "T = number | null;"],
  [{ type: "string", enum: ["a", 1, 'b"'] }, 'T = "a" | "b\\"";'],
  [{ items: { anyOf: [{ type: "string" }, { const: 1 }] } }, "T = (string | 1)[];"],
  [{ prefixItems: [{ type: "string" }, { type: "null" }], items: false, minItems: 1 }, "T = [string, null?];"],
  [{ prefixItems: [{ type: "string" }] }, "T = [string?, ...unknown[]];"],
  [{ type: "object", additionalProperties: { type: "number" } }, "T = { [key: string]: number };"],
  [
    { properties: { "a-b": { type: "null" }, c: true }, required: ["c"] },
    'T = { "a-b"?: null | undefined; c: unknown; };',
  ],
  [{ items: { $ref: "#" } }, "T = T[];"],
  [{ $ref: "#/$defs/line item", $defs: { "line item": { type: "null" } } }, "T = T_LineItem; T_LineItem = null;"],
  [{ type: "null", description: "*/ evil()\n@ts-nocheck" }, "/** * *\\/ evil() * \\@ts-nocheck */ T = null;"],
])("%j", (schema, text) => {
  expect(print(schema)).toBe(text);
});

test("check fails on stale types, and on nothing else about them", () => {
  const project = createProject({ "schemas/note/1.0.0.json": { type: "string" } });
  const stale = () => project.run(["check", "--format", "json"]).stdout.includes("types-stale");
  expect(project.run(["types"]).stdout).toBe("Wrote migrations/note.generated.ts\n");
  project.write({
    "migrations/note.generated.ts": project.read("migrations/note.generated.ts").replaceAll("\n", "\r\n"),
  });
  expect(stale()).toBe(false);
  project.write({ "schemas/note/1.0.0.json": { type: ["string", "null"] } });
  expect(stale()).toBe(true);
  expect(project.run(["types", "nope"])).toMatchObject({ status: 2, stderr: expect.stringContaining("It has note") });
});

test("this repository's types are fresh", () => {
  expect(staleTypes(openProject())).toEqual([]);
});

test("control characters in a schema reach the generated file as escapes", () => {
  const text = "a\u001b[2J\u202e\u009b";
  const node = compileSchema({ type: "object", description: text, properties: { [text]: { const: text } } });
  const code = typesModule(text, new Map([["1", node]]), node);
  expect(code.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(code).toContain(String.raw`"a\u001b[2J\u202e\u009b"?: "a\u001b[2J\u202e\u009b"`);
});
