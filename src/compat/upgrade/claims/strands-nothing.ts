import { formatPointer } from "../../../json/pointer.js";
import { ANY, type Path, pathOf } from "../../../operations/path.js";
import { interpreter } from "../../../operations/standard-interpreter.js";
import { propertyNamesOf } from "../../../schema/node.js";
import { declaredBy } from "../../../view/declared.js";
import { align } from "../../align/align.js";
import { schemasAt } from "../places.js";
import { every, NOTHING } from "../preimage/logic.js";
import { type Objection, unknown } from "../proof.js";
import type { Upgrade } from "../upgrade.js";

/**
 * An open object accepts a value under any name, where no reader looks for it. That is what a misspelt `to` gives, and
 * a rename that was forgotten: a field that is gone, beside one that is new. Neither counts as proved.
 */
export function strandsNothing(upgrade: Upgrade): Objection {
  const { step, operations, effect, carried } = upgrade;
  const moved = upgrade.places.filter(({ operation }) => operation.op === "move").map(({ after }) => after);
  const { places, isComplete } = align(step.old, step.next);
  if (!isComplete) return unknown("the two schemas could not be compared field by field");
  const left = places
    .flatMap(({ path, pair }) =>
      (pair.added.length > 0 ? pair.removed : []).map(({ name }) => [...pathOf(path.pointer), name]),
    )
    .map(interpreter.follower(operations));
  const isUndeclared = (place: Path): boolean => {
    const [name = ANY, owner] = [place.at(-1), schemasAt(step.next, place.slice(0, -1))];
    return name !== ANY && propertyNamesOf(owner).size > 0 && !declaredBy(owner)(name);
  };
  for (const place of [...moved, ...left].filter(isUndeclared)) {
    const solution = upgrade.declaredCounterexample(carried, effect.preimage(every(place, NOTHING)).must);
    if (solution.status === "empty") continue;
    const verb = solution.status === "found" ? "ends" : "may end";
    return unknown(`a value ${verb} up at ${formatPointer(place)}, which the new schema does not declare`);
  }
  return undefined;
}
