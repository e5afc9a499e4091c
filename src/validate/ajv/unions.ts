import { census } from "../../json/parse/census.js";
import type { SchemaNode } from "../../schema/node.js";
import type { Predicate } from "../checks/check.js";
import type { Program } from "../program.js";
import { unionOf } from "../union.js";

/** `oneOf` or `anyOf`. Where one candidate is left, as in a tagged union, the value is passed over only once. */
export function unionPredicate(
  branches: readonly SchemaNode[],
  isExclusive: boolean,
  counts: boolean,
  program: Program,
): Predicate<unknown> {
  const union = unionOf(branches);
  // Asking for them makes them part of what `compile` covers.
  for (const branch of branches) counts ? program.counter(branch) : program.tester(branch);
  return {
    test(value) {
      const isScalar = typeof value !== "object";
      if (isScalar && typeof value !== "string" && typeof value !== "boolean" && !Number.isFinite(value)) return false;
      const candidates = union.candidates(value);
      if (counts && candidates.length === 1) return program.counter(candidates[0] as SchemaNode).test(value);
      if (counts && !census.add(value, 0)) return false;
      let fitting = 0;
      for (const candidate of candidates) {
        if (program.tester(candidate).test(value) && (++fitting > 1 || !isExclusive)) break;
      }
      return fitting === 1;
    },
  };
}
