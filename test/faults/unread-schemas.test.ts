import Type from "typebox";
import { expect, test } from "vitest";
import { defineTask } from "../../src/agent/index.js";
import { defineContract } from "../../src/index.js";
import { contractWith } from "../agent/payout-contract.js";

test.each([
  [Type.Array(Type.Refine(Type.Number(), (n) => n > 9)), "only TypeBox can run"],
  [{ $defs: { a: { type: "number" } }, items: { $ref: "#/$defs" } }, "Name one of them"],
])("neither a contract nor a task takes a schema with a part that would accept anything: %#", (schema, cause) => {
  const contract = () => defineContract({ type: "list", normalized: schema, versions: { "1.0.0": { schema } } });
  expect(() => contract().normalize({ type: "list", schemaVersion: "1.0.0", payload: [1] })).toThrow(cause);
  expect(() => defineTask({ ...contractWith(), inputSchema: schema })).toThrow(cause);
});
