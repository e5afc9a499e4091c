import { expect, test } from "vitest";
import { align } from "../../src/compat/align/align.js";
import { stepsBack } from "../../src/compat/align/paths.js";
import { compileSchema } from "../../src/schema/schema-set.js";

const event = (kind, properties) => ({
  type: "object",
  properties: { kind: { const: kind }, ...properties },
  required: ["kind"],
});
const feed = (...oneOf) => compileSchema({ properties: { id: { type: "string" }, events: { items: { oneOf } } } });

test("it pairs branches by tag, and lists the fields that only one version has", () => {
  const { places, isComplete } = align(
    feed(event("a", { due_date: { type: "string" }, gone: { type: "null" } }), event("b", {})),
    feed(event("b", {}), event("a", { dueDate: { type: "string" }, size: { type: "integer" } })),
  );
  expect(isComplete).toBe(true);
  expect(places.map(({ path }) => path.pointer)).toEqual(["", "/events", "/events/*", "/events/*"]);
  const { path, pair } = places.at(-1);
  expect(stepsBack(path)[0].tags).toEqual(new Map([["kind", ["a"]]]));
  expect(pair.removed.map(({ name }) => name)).toEqual(["due_date", "gone"]);
  expect(pair.added.map(({ name }) => name)).toEqual(["dueDate", "size"]);
  expect([...pair.renames].map(([from, to]) => [from.name, to.name])).toEqual([["due_date", "dueDate"]]);
});
