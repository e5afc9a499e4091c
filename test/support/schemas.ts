import { expect } from "vitest";
import { checkInclusion } from "../../src/compat/inclusion.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { Solver } from "../../src/solver/solver.js";

export const DRAFT_04 = "http://json-schema.org/draft-04/schema#";
export const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
export const DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema";

/** Those of the values that a schema accepts. */
export function accepted(schema, values, options = {}) {
  const node = compileSchema(schema, options);
  const solver = new Solver([node]);
  return values.filter((value) => solver.accepts(node, value));
}

export function witnessOf(writer, reader = false, options = {}) {
  const result = checkInclusion(writer, reader, options);
  expect(result.verdict).toBe("breaking");
  return result.witness;
}

export function expectInside(writer, reader, options = {}) {
  expect(checkInclusion(writer, reader, options)).toEqual({ verdict: "compatible" });
}

export function expectEmpty(schema) {
  expectInside(schema, false);
}

export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}
