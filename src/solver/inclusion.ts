import type { SchemaDocument } from "../schema/document.js";
import type { SchemaOptions } from "../schema/options.js";
import { SchemaSet } from "../schema/schema-set.js";
import { compileVersions } from "../schema/versions.js";
import { budgetOf, type Solution, Solver, type SolverOptions } from "./solver.js";
import { isWidening } from "./widening.js";

/** Steps that cost about as much as compiling a large schema and matching its shapes. */
const FIRST_TRY = 200_000;

/**
 * Looks for a value that the writer accepts and the reader rejects. The first try leaves the unchanged parts closed. It
 * cannot see that a changed part equals one of those, so a question that it leaves open is asked again in full.
 * `metUnread` says that a version has a keyword that the answer leaves out.
 */
export function solveInclusion(
  writer: SchemaDocument,
  reader: SchemaDocument,
  options: SchemaOptions & SolverOptions,
): Solution & { metUnread: boolean } {
  const budget = Math.min(FIRST_TRY, budgetOf(options));
  const [old, next, metUnread] = compileVersions(writer, reader, options);
  if (isWidening(old, next)) return { status: "empty", metUnread };
  const solution = new Solver([old, next], options).solve([old], [next], budget);
  if (solution.status !== "unknown") return { metUnread, ...solution };
  const [written, read] = [new SchemaSet(options).compile(writer), new SchemaSet(options).compile(reader)];
  return { metUnread, ...new Solver([written, read], options).solve([written], [read]) };
}
