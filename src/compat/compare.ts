import { gather } from "../collections/groups.js";
import { InputError } from "../json/input-error.js";
import { documentOf } from "../schema/document.js";
import type { SchemaOptions } from "../schema/options.js";
import { SchemaSet } from "../schema/schema-set.js";
import { isGraver } from "./breaks/search.js";
import type { Change, Comparison, Direction, NamedComparison, Outcome } from "./change.js";
import { compareDocuments } from "./documents.js";
import { withRefinedResources, withRefinements } from "./models/refinements.js";
import type { ComparisonOptions, Side } from "./options.js";
import { largestBump } from "./policy.js";

export interface CompareOptions extends SchemaOptions, Pick<ComparisonOptions, "writers" | "budget"> {}

/**
 * Compares two versions of a schema in both directions, and lists every break with its place and a witness.
 *
 * A schema that holds only definitions is compared definition by definition. Each verdict is then the gravest among
 * those that both versions have, and each change names its `definition`.
 *
 * Tools, task contracts and API descriptions are read as `diff` reads them. `backward` then says whether existing callers
 * keep working, for inputs and outputs alike, and each change names its `subject`.
 *
 * Throws a `SchemaError` for an input that cannot be read.
 */
export function compare(oldSchema: unknown, newSchema: unknown, options: CompareOptions = {}): Comparison {
  const { writers, budget } = options;
  if (writers !== undefined && writers !== "declared" && writers !== "any") {
    throw new InputError(`"writers" must be "declared" or "any".`);
  }
  const sideOf = (schema: unknown, name: string): Side => ({
    set: new SchemaSet(withRefinedResources(options)),
    document: documentOf(withRefinements(schema, name), name),
  });
  const comparisons = compareDocuments(sideOf(oldSchema, "old"), sideOf(newSchema, "new"), { writers, budget }).map(
    forCallers,
  );
  const gravest = (direction: Direction): Outcome => {
    // A removed definition is a semantic rule's finding, which leaves the verdict alone. The bare roots are equal.
    const outcomes = gather(comparisons, (comparison) =>
      comparison.presence && comparison.kind === "definition" ? [] : comparison[direction],
    );
    const worst = outcomes.reduce((a, b) => (isGraver(b, a) ? b : a), { verdict: "compatible" });
    if (worst.verdict !== "conditional") return worst;
    return {
      ...worst,
      assumptions: gather(outcomes, (outcome) => (outcome.verdict === "conditional" ? outcome.assumptions : [])),
    };
  };
  return {
    backward: gravest("backward"),
    forward: gravest("forward"),
    bump: largestBump(comparisons.map(({ bump }) => bump)),
    changes: gather(comparisons, ({ changes }) => changes.filter((change) => change.inheritedFrom === undefined)),
  };
}

const OPPOSITE = { backward: "forward", forward: "backward", both: "both" } as const;

/** One result has no room for each comparison's kind, so the directions of an output change places here. */
function forCallers(comparison: NamedComparison): NamedComparison {
  const { name, kind, backward, forward } = comparison;
  if (kind !== "input" && kind !== "output") return comparison;
  const changes = comparison.changes.map((change): Change => ({ ...change, subject: name.replace(/^new: /, "") }));
  if (kind === "input") return { ...comparison, changes };
  const turned = changes.map((change) => ({ ...change, direction: OPPOSITE[change.direction] }));
  return { ...comparison, backward: forward, forward: backward, changes: turned };
}
