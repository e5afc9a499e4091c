import { append, gather } from "../../collections/groups.js";
import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { FRACTION, INTEGER, NUMBER, OBJECT, type TypeSet } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { definitionName, hasSameText, target, typesOf } from "../../view/parts.js";
import { discriminatorName, tagsOf } from "../../view/tags.js";
import { View } from "../../view/view.js";

interface Pairing {
  /** For each branch on the left, the one on the right that is taken for its other version. */
  readonly partners: ReadonlyMap<SchemaNode, SchemaNode>;
  readonly discriminator: string | undefined;
}

/** Past this many pairs of leftover branches, likeness is not worth its quadratic cost. */
const MOST_LIKENESS_PAIRS = 10_000;
const LEAST_LIKENESS = 0.5;

/**
 * Pairs the branches of two versions of a union, one to one. Pairing only chooses where a finding is placed:
 * the solver confirms each break against the whole union.
 */
export function pairBranches(left: readonly SchemaNode[], right: readonly SchemaNode[], solver: Solver): Pairing {
  const partners = new Map<SchemaNode, SchemaNode>();
  const free = new Set(right);
  const join = (from: SchemaNode, to: SchemaNode): void => {
    partners.set(from, to);
    free.delete(to);
  };
  const pairBy = (keysOf: (branch: SchemaNode) => readonly unknown[]): void => {
    if (free.size === 0 || partners.size === left.length) return;
    const groups = new Map<unknown, SchemaNode[]>();
    for (const branch of free) for (const key of keysOf(branch)) append(groups, key, branch);
    for (const branch of left) {
      if (partners.has(branch)) continue;
      const matches = new Set(gather(keysOf(branch), (key) => groups.get(key)));
      const candidates = [...matches].filter((candidate) => free.has(candidate));
      const [first, rival] = candidates;
      if (!first || (rival && !solver.same(first, branch))) continue;
      // Branches of one shape may still differ in what they mean.
      join(branch, (rival && candidates.find((candidate) => hasSameText(candidate, branch))) ?? first);
    }
  };

  const discriminator = discriminatorName(right) ?? discriminatorName(left);
  const tags = (branch: SchemaNode): string[] =>
    (discriminator === undefined ? [] : (tagsOf(branch).get(discriminator) ?? [])).map(jsonKey);
  const clash = (a: SchemaNode, b: SchemaNode): boolean => {
    const [ours, theirs] = [tags(a), tags(b)];
    return ours.length > 0 && theirs.length > 0 && !ours.some((tag) => theirs.includes(tag));
  };

  pairBy((branch) => [`${solver.shapeOf(branch)} ${definitionName(target(branch))}`]);
  pairBy((branch) => [solver.shapeOf(branch)]);
  pairBy(tags);
  pairBy((branch) => [definitionName(target(branch))].filter((name) => name !== undefined));
  if (free.size > 1) pairBy((branch) => [jsonKey((branch.source ?? branch.id) as ExactValue)]);

  const [ours, theirs] = [left, right].map((side) => side.filter((branch) => typesOf(branch) & OBJECT).length);
  const isOnlyObject = ours === 1 && theirs === 1;
  const leftover = left.filter((branch) => !partners.has(branch));
  if (leftover.length * free.size <= MOST_LIKENESS_PAIRS) {
    const candidates = gather(leftover, (from) =>
      [...free].filter((to) => kindOf(from) & kindOf(to) && !clash(from, to)).map((to) => ({ from, to })),
    );
    const names = new Map([...leftover, ...free].map((branch) => [branch, new View([branch]).names]));
    const scored = candidates.map((pair) => ({ ...pair, score: likeness(pair.from, pair.to, names) }));
    for (const { from, to, score } of scored.sort((a, b) => b.score - a.score)) {
      if ((isOnlyObject || score >= LEAST_LIKENESS) && !partners.has(from) && free.has(to)) join(from, to);
    }
  }
  return { partners, discriminator };
}

function kindOf(node: SchemaNode): TypeSet {
  const types = typesOf(node);
  return types & (INTEGER | FRACTION) ? types | NUMBER : types;
}

/** From 0 to 1. Objects are alike by the names that they share, and other values by their types. */
function likeness(a: SchemaNode, b: SchemaNode, names: ReadonlyMap<SchemaNode, ReadonlySet<string>>): number {
  const [ours, theirs] = [names.get(a), names.get(b)] as [ReadonlySet<string>, ReadonlySet<string>];
  if (ours.size === 0 || theirs.size === 0 || !(typesOf(a) & typesOf(b) & OBJECT)) {
    const isObject = typesOf(a) & typesOf(b) & OBJECT;
    if (isObject && ours.size !== theirs.size) return 0;
    return typesOf(a) === typesOf(b) ? 1 : LEAST_LIKENESS;
  }
  const shared = [...ours].filter((name) => theirs.has(name)).length;
  return shared / (ours.size + theirs.size - shared);
}
