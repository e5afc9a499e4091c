import { formatPointer } from "../../../json/pointer.js";
import type { Operation } from "../../../operations/operation.js";
import { ANY, type Path, pathOf } from "../../../operations/path.js";
import type { SchemaNode } from "../../../schema/node.js";
import { ARRAY, OBJECT } from "../../../schema/types.js";
import { Solver } from "../../../solver/solver.js";
import { declaredBy } from "../../../view/declared.js";
import { typesOf } from "../../../view/parts.js";
import { type Aligned, type AlignedPlace, Aligner, type Alignment, align } from "../../align/align.js";
import { type Spread, spreadOf } from "../follow.js";
import { allChildrenAt, allSchemasAt } from "../places.js";
import { ANYTHING, and, member, NOTHING } from "../preimage/logic.js";
import { type Objection, unknown } from "../proof.js";
import type { Upgrade } from "../upgrade.js";
import { unlessDescribed, whereDescribed } from "./described.js";

/**
 * An open object accepts a value under any name, where no reader looks for it. That is what a misspelt `to` gives, and
 * a rename that was forgotten: a field that is gone, beside one that is new. Neither counts as proved.
 */
export function strandsNothing(upgrade: Upgrade): Objection {
  const { step, operations, effect, carried } = upgrade;
  const moved = upgrade.places.filter(({ operation }) => operation.op === "move");
  const spread = spreadOf(operations);
  const alignments = alignmentsOf(upgrade, spread);
  if (alignments.some(({ isComplete }) => !isComplete)) {
    return unknown("the two schemas could not be compared field by field");
  }
  const left = alignments
    .flatMap(({ start, places }) =>
      places.flatMap(({ path, pair }) =>
        (pair.added.length > 0 ? pair.removed : []).map(({ name }) => [...start, ...pathOf(path.pointer), name]),
      ),
    )
    .map((path) => ({ origins: [path], ends: spread([path]) }));
  for (const { origins, ends } of [...moved, ...left]) {
    for (const end of ends) {
      const claim = declaredAt(step.next, end);
      if (claim === ANYTHING) continue;
      const given = and(carried, ...[...origins, end].map((path) => declaredAt(step.old, path)));
      const solution = upgrade.declaredCounterexample(given, effect.preimage(claim).must);
      if (solution.status === "empty") continue;
      const verb = solution.status === "found" ? "ends" : "may end";
      return unknown(`a value ${verb} up at ${formatPointer(end)}, which the new schema does not declare`);
    }
  }
  // Where the paths are too many to list, one demand on the new definition covers every use, even one that extends it.
  for (const { removed, added } of alignments.flatMap(({ places }) => partlyListed(places))) {
    for (const { name } of added.length > 0 ? removed : []) {
      const claim = whereDescribed(step.next, new Map(added.map(({ owner }) => [owner, member(name, NOTHING)])));
      if (upgrade.declaredCounterexample(carried, effect.preimage(claim).must).status === "empty") continue;
      return unknown(`a value may stay under "${name}" at some use of a definition that no longer declares it`);
    }
  }
  return undefined;
}

/** Stands for any member, in a path that shows where an object's members go. */
const MEMBER = "\0";

/** The two roots, and each value that an operation carries to another path with what describes it there. */
function alignmentsOf({ step: { old, next }, places }: Upgrade, spread: Spread): (Alignment & { start: Path })[] {
  const aligner = new Aligner(new Solver([old, next]));
  const containersAt = (root: SchemaNode, path: Path): SchemaNode[] => {
    const last = path.at(-1);
    const nodes = last === undefined ? [root] : allChildrenAt(allSchemasAt([root], path.slice(0, -1)), last);
    return nodes.filter((node) => typesOf(node) & (OBJECT | ARRAY));
  };
  const carried = places.flatMap(({ operation, back }) => back(carriedBy(operation)));
  const elsewhere = carried.flatMap((start) =>
    containersAt(old, start).flatMap((from) =>
      spread([[...start, MEMBER]])
        .flatMap((end) => containersAt(next, end.slice(0, -1)))
        .map((to) => ({ start, ...align(from, to, aligner) })),
    ),
  );
  return [{ start: [], ...align(old, next, aligner) }, ...elsewhere];
}

/** The values that an operation puts at another path, from its own. */
function carriedBy(operation: Operation): Path[] {
  if (operation.op === "move" || operation.op === "wrap") return [[]];
  if (operation.op === "unwrap") return [["0"]];
  if (operation.op === "entries") return [[ANY]];
  if (operation.op === "index") return [operation.value === undefined ? [ANY] : [ANY, operation.value]];
  return [];
}

/** The pairs that more paths lead to than an alignment lists. It follows only some to each, and none round a cycle. */
function partlyListed(places: readonly AlignedPlace[]): Aligned[] {
  const pairs = new Map(places.map(({ path, pair }) => [path.place, pair]));
  const unlisted = new Map([...pairs.keys()].map((place) => [place, 0]));
  for (const { path, pair } of places) {
    for (const { to } of pair.edges) unlisted.set(to, (unlisted.get(to) ?? 0) + 1);
    if (path.from) unlisted.set(path.place, (unlisted.get(path.place) ?? 0) - 1);
  }
  const cut = new Set([...unlisted].flatMap(([place, count]) => (count > 0 ? (pairs.get(place) as Aligned) : [])));
  for (const { edges } of cut) for (const { to } of edges) cut.add(pairs.get(to) as Aligned);
  return [...cut];
}

/** The documents in which each value at the path has a name that its own branch declares, unless none declares any. */
function declaredAt(root: SchemaNode, path: Path): SchemaNode {
  const [name = ANY, owner] = [path.at(-1), path.slice(0, -1)];
  if (name === ANY || !allSchemasAt([root], owner).some(({ properties }) => properties?.size)) return ANYTHING;
  const declares = (node: SchemaNode): boolean => node.properties?.has(name) || declaredBy([node])(name);
  return unlessDescribed(root, owner, declares, member(name, NOTHING));
}
