import { type CharSet, complement, union } from "./char-set.js";
import type { Expression } from "./expression.js";

/**
 * Whether the next character always tells which option to take and whether to repeat, as in `[a-z]+(-[a-z]+)*`.
 * A wrong turn then fails before it has read anything, so backtracking takes linear time.
 */
export function isDeterministic(expression: Expression): boolean {
  return firstOf(expression, []) !== undefined;
}

/** What can come first in `expression` followed by one of `follow`; undefined where a choice stays open. */
function firstOf(expression: Expression, follow: CharSet): CharSet | undefined {
  switch (expression.kind) {
    case "chars":
      return expression.set;
    case "start":
    case "end":
      return follow;
    case "sequence":
      return expression.items.reduceRight<CharSet | undefined>((next, item) => next && firstOf(item, next), follow);
    case "choice":
      if (expression.items.filter((item) => item.shortest === 0).length > 1) return undefined;
      return expression.items.reduce<CharSet | undefined>((all, item) => disjointUnion(all, firstOf(item, follow)), []);
    case "repeat": {
      const { body, min, max } = expression;
      if (body.shortest === 0) return undefined;
      const first = firstOf(body, max > 1 ? union([openingOf(body), follow]) : follow);
      const either = min === max ? first : disjointUnion(first, follow);
      return min === 0 ? either : either && first;
    }
    default:
      return undefined;
  }
}

/** The characters with which a match of `expression` itself can begin. */
function openingOf(expression: Expression): CharSet {
  if (expression.kind === "chars") return expression.set;
  if (expression.kind === "repeat") return openingOf(expression.body);
  if (!("items" in expression)) return [];
  const solid = expression.kind === "sequence" ? expression.items.findIndex((item) => item.shortest > 0) : -1;
  return union(expression.items.slice(0, solid + 1 || undefined).map(openingOf));
}

function disjointUnion(a: CharSet | undefined, b: CharSet | undefined): CharSet | undefined {
  if (a === undefined || b === undefined) return undefined;
  return complement(union([complement(a), complement(b)])).length === 0 ? union([a, b]) : undefined;
}
