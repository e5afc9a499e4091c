import { isJsonObject, type JsonValue } from "../json/value.js";
import { documentOf, locationIn, type SchemaDocument } from "../schema/document.js";
import { SchemaError } from "../schema/error.js";
import type { SchemaNode } from "../schema/node.js";
import type { SchemaOptions } from "../schema/options.js";
import { SchemaSet } from "../schema/schema-set.js";
import { solveInclusion } from "../solver/inclusion.js";
import { Solver, type SolverOptions } from "../solver/solver.js";
import { withRefinedResources, withRefinements } from "./models/refinements.js";
import { classifyInput } from "./recognize.js";
import { unreadReason } from "./semantic/findings.js";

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
  const solution = solveInclusion(written, read, options);
  if (solution.status === "found") return { verdict: "breaking", witness: solution.value };
  if (solution.status === "unknown") return { verdict: "unknown", reason: solution.reason };
  const reason = solution.metUnread ? doubtOf(written, read, options) : undefined;
  return reason === undefined ? { verdict: "compatible" } : { verdict: "unknown", reason };
}

/** Why a proof falls short, if either has a constraint that the solver does not read. */
function doubtOf(writer: SchemaDocument, reader: SchemaDocument, options: InclusionOptions): string | undefined {
  const [written, read] = [new SchemaSet(options).compile(writer), new SchemaSet(options).compile(reader)];
  return unreadReason(written, read, new Solver([written, read], options));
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
