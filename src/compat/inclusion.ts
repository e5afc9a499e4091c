import { isJsonObject, type JsonValue } from "../json/value.js";
import { documentOf, locationIn, type SchemaDocument } from "../schema/document.js";
import { SchemaError } from "../schema/error.js";
import type { SchemaNode } from "../schema/node.js";
import type { SchemaOptions } from "../schema/options.js";
import { SchemaSet } from "../schema/schema-set.js";
import { compileVersions } from "../schema/versions.js";
import { budgetOf, Solver, type SolverOptions } from "../solver/solver.js";
import { isWidening } from "../solver/widening.js";
import { withRefinedResources, withRefinements } from "./models/refinements.js";
import { classifyInput } from "./recognize.js";
import { unreadReason } from "./semantic/findings.js";

/** Steps that cost about as much as compiling a schema whole and matching its shapes: at least, and for each subschema. */
const [FIRST_TRY, STEPS_PER_SUBSCHEMA] = [200_000, 100];

export interface InclusionOptions extends SchemaOptions, SolverOptions {}

export type Inclusion =
  { verdict: "compatible" } | { verdict: "breaking"; witness: JsonValue } | { verdict: "unknown"; reason: string };

/**
 * Whether `reader` accepts every document that `writer` does. `compatible` is a proof, and `breaking` comes with a
 * document that the writer accepts and the reader rejects. Throws a `SchemaError` for a schema that cannot be read.
 */
export function checkInclusion(writer: unknown, reader: unknown, given: InclusionOptions = {}): Inclusion {
  const options = withRefinedResources(given);
  const [written, read] = [schemaDocument(writer, "writer"), schemaDocument(reader, "reader")];
  const [old, next, metUnread, size] = compileVersions(written, read, options);
  const budget = Math.min(Math.max(FIRST_TRY, STEPS_PER_SUBSCHEMA * size), budgetOf(options));
  const quick = isWidening(old, next) ? undefined : new Solver([old, next], { budget }).solve([old], [next]);
  if (quick?.status === "found") return { verdict: "breaking", witness: quick.value };
  if (quick?.status !== "unknown" && !metUnread) return { verdict: "compatible" };

  // With the unchanged parts closed, the solver cannot see that a changed part equals one, and nothing can be aligned.
  const [whole, other] = [new SchemaSet(options).compile(written), new SchemaSet(options).compile(read)];
  const solver = new Solver([whole, other], options);
  const solution = quick?.status === "unknown" ? solver.solve([whole], [other]) : undefined;
  if (solution?.status === "found") return { verdict: "breaking", witness: solution.value };
  const reason = solution?.status === "unknown" ? solution.reason : unreadReason(whole, other, solver);
  return reason === undefined ? { verdict: "compatible" } : { verdict: "unknown", reason };
}

export function compileOne(schema: unknown, options: SchemaOptions, name: string): SchemaNode {
  return new SchemaSet(withRefinedResources(options)).compile(schemaDocument(schema, name));
}

/** Takes a schema or a model, and refuses any other input, which would read as a schema that accepts anything. */
function schemaDocument(schema: unknown, name: string): SchemaDocument {
  const document = documentOf(withRefinements(schema, name), name);
  const { kind, noun } = classifyInput(document.value, true);
  if (kind === "schema" || !isJsonObject(document.value)) return document;
  const remedy =
    kind === "data"
      ? 'If it is one, give it a "$schema"'
      : kind === "unread"
        ? "Pass one schema from it"
        : "Use compare";
  throw new SchemaError(locationIn(document, ""), `this is ${noun}, not one schema. ${remedy}`);
}
