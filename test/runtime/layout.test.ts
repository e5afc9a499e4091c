import { expect, test } from "vitest";
import { createRegistry, defineContract } from "../../src/index.js";
import { ADA, artifact, closed, person } from "./people.js";

const old = { name: "Ada" };
const outcome = (result) => (result.ok ? result.value : result.code);

test("other fields, beside contracts of the default layout", () => {
  const layout = { type: "/meta/kind", version: "/meta/v", payload: "/data/0" };
  const other = defineContract({ type: "other", normalized: true, versions: { 1: { schema: true } } });
  const registry = createRegistry([other, person({ layout })]);
  const text = JSON.stringify({ type: "x", meta: { kind: "person", v: "1.0.0" }, data: [old, 2] });
  expect(outcome(registry.normalize(text))).toEqual(ADA);
  expect(outcome(registry.normalize(text.replace(",2]", ",1e999]")))).toBe("inexact_number");
  expect(outcome(registry.normalize({ type: "other", schemaVersion: "1", payload: null }))).toBe(null);
});

test("functions, which may throw on what they cannot read", () => {
  const part = (index) => (event) => event.schema.split("/")[index];
  const contract = person({ layout: { type: part(0), version: part(1), payload: ({ schema: _, ...rest }) => rest } });
  expect(outcome(contract.normalize('{"schema":"person/1.0.0","name":"Ada"}'))).toEqual(ADA);
  expect(outcome(contract.normalize('{"schema":"person/1.0.0","name":"a","name":"a"}'))).toBe("duplicate_key");
  expect(outcome(contract.normalize("{}"))).toBe("missing_type");
});

test("the caller's type and version", () => {
  const registry = createRegistry([person()]);
  expect(outcome(registry.normalize(JSON.stringify(old), { type: "person", version: "1.0.0" }))).toEqual(ADA);
  expect(outcome(registry.normalize(old, { type: "person", version: null }))).toBe("missing_version");
  expect(outcome(registry.normalize({ schemaVersion: "1.0.0", payload: old }, { type: "person" }))).toEqual(ADA);
  expect(outcome(registry.normalize({ ...artifact("1.0.0", old), type: "cat" }, { type: "person" }))).toBe(
    "unknown_type",
  );
  const wrapped = person({ layout: { type: false, version: false, payload: "/data" } });
  expect(outcome(wrapped.normalize({ data: old }, { version: "1.0.0" }))).toEqual(ADA);
});

test("data from before there were versions, with or without an envelope", () => {
  const contract = person({ unversioned: "1.0.0" });
  for (const input of [old, artifact(undefined, old), artifact("3.0.0", ADA)]) {
    expect(outcome(contract.normalize(input))).toEqual(ADA);
  }
  expect(outcome(contract.normalize(artifact(null, old)))).toBe("malformed_version");
});

test("a numbered version inside the payload", () => {
  const define = (numericVersion) =>
    defineContract({
      type: "note",
      layout: { type: false, version: "/v", payload: "", numericVersion },
      normalized: closed({ text: true }),
      versions: {
        1: { schema: closed({ v: { const: 1 }, body: true }), upgrade: ({ body }) => ({ text: body }) },
        2: {
          schema: closed({ v: { const: 2 }, text: true }),
          upgrade: ({ text }) => ({ text }),
          downgrade: (note) => note,
        },
      },
    });
  const note = define(true);
  expect(outcome(note.normalize('{"v":1,"body":"a"}'))).toEqual({ text: "a" });
  expect(outcome(note.normalize({ v: 1, body: "a" }, { version: "2" }))).toBe("conflicting_version");
  expect(outcome(note.emit("2", Object.freeze({ text: "a" })))).toEqual({ text: "a", v: 2 });
  expect(outcome(note.convert({ v: 1, body: "a" }, "1", "2"))).toEqual({ text: "a", v: 2 });
  expect(define(false).normalize({ v: 1, body: "a" }).advice).toContain("numericVersion");
});

test("headers may be bytes, as Kafka gives them", () => {
  const headers = { type: Buffer.from("person"), version: new TextEncoder().encode("3.0.0") };
  expect(person().normalize(JSON.stringify(ADA), headers)).toMatchObject({ ok: true, version: "3.0.0" });
});

test("a whole artifact is not taken for the payload that a header announces", () => {
  const open = person({ normalized: true, versions: { 1: { schema: true } } });
  expect(open.normalize(artifact("1", ADA), { version: "1" }).code).toBe("conflicting_version");
  expect(open.normalize({ type: "person", payload: 1 }, { version: "1" }).ok).toBe(true);
});
