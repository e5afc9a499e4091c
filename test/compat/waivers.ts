import { blockingChanges, compare } from "../../src/compat/index.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { Solver } from "../../src/solver/solver.js";
import { SchemaMaker } from "../differential/schemas.js";
import { Random } from "../support/random.js";

/** A document of `old` that `first` still accepts and `second` does not. */
export function furtherLoss(old, first, second) {
  const [a, b, c] = [old, first, second].map((schema) => compileSchema(schema));
  const solution = new Solver([a, b, c], { budget: 200_000 }).solve([a, b], [c]);
  return solution.status === "found" ? solution : undefined;
}

/** The findings of `second` that the waivers for `first` leave standing. */
export function unwaived(old, first, second, mode = "backward") {
  const blocking = (next) => blockingChanges(compare(old, next, { writers: "any" }), mode);
  const waived = new Set(blocking(first).map(({ fingerprint }) => fingerprint));
  return blocking(second).filter(({ fingerprint }) => !waived.has(fingerprint));
}

/** A random schema, a version with a few edits, and that version edited again. */
export function history(seed) {
  const random = new Random(seed);
  const maker = new SchemaMaker(random, "2020-12", random.pick(["number", "string", "array", "object", "object"]));
  const edited = (schema, times) => (times === 0 ? schema : edited(maker.edit(schema), times - 1));
  const old = maker.root();
  const first = edited(old, 1 + random.below(3));
  return [old, first, edited(first, 1 + random.below(2))];
}
