import { formatPointer } from "../../../json/pointer.js";
import { ANY, type Path, pathOf } from "../../../operations/path.js";
import type { SchemaNode } from "../../../schema/node.js";
import { declaredBy } from "../../../view/declared.js";
import { align } from "../../align/align.js";
import { spreadOf } from "../follow.js";
import { allSchemasAt } from "../places.js";
import { ANYTHING, and, member, NOTHING } from "../preimage/logic.js";
import { type Objection, unknown } from "../proof.js";
import type { Upgrade } from "../upgrade.js";
import { unlessDescribed } from "./described.js";

/**
 * An open object accepts a value under any name, where no reader looks for it. That is what a misspelt `to` gives, and
 * a rename that was forgotten: a field that is gone, beside one that is new. Neither counts as proved.
 */
export function strandsNothing(upgrade: Upgrade): Objection {
  const { step, operations, effect, carried } = upgrade;
  const moved = upgrade.places.filter(({ operation }) => operation.op === "move");
  const { places, isComplete } = align(step.old, step.next);
  if (!isComplete) return unknown("the two schemas could not be compared field by field");
  const spread = spreadOf(operations);
  const left = places
    .flatMap(({ path, pair }) =>
      (pair.added.length > 0 ? pair.removed : []).map(({ name }) => [...pathOf(path.pointer), name]),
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
  return undefined;
}

/** The documents in which each value at the path has a name that its own branch declares, unless none declares any. */
function declaredAt(root: SchemaNode, path: Path): SchemaNode {
  const [name = ANY, owner] = [path.at(-1), path.slice(0, -1)];
  if (name === ANY || !allSchemasAt([root], owner).some(({ properties }) => properties?.size)) return ANYTHING;
  const declares = (node: SchemaNode): boolean => node.properties?.has(name) || declaredBy([node])(name);
  return unlessDescribed(root, owner, declares, member(name, NOTHING));
}
