import type { Operation, OperationName, OperationOf } from "../../../operations/operation.js";
import { overlap, type Path, pathOf } from "../../../operations/path.js";
import { pointersOf, scopeOf } from "../../../operations/scope.js";
import { at } from "../preimage/at.js";
import { chain } from "../preimage/bounds.js";
import { type Effect, type Hazard, hazardsAfter } from "../preimage/effect.js";
import type { Workshop } from "../preimage/workshop.js";
import { call, refusal } from "./authored.js";
import { oneCase } from "./case.js";
import { entries, index } from "./entries.js";
import { unwrap, wrap } from "./lists.js";
import { map } from "./map.js";
import { add, omit, remove } from "./members.js";
import { move } from "./move.js";
import { recurse } from "./recurse.js";
import { scale } from "./scale.js";
import { parse, stringify } from "./spelling.js";

/** The effect on a value at the scope of the operation. `inner` is that of the operations within it. */
type EffectOf<Op> = (operation: Op, workshop: Workshop, inner: Effect) => Effect;

const EFFECTS: { readonly [Name in OperationName]: EffectOf<OperationOf<Name>> } = {
  move,
  add,
  omit,
  remove,
  map,
  scale,
  wrap,
  unwrap,
  stringify,
  parse,
  entries,
  index,
  reserve: refusal,
  refuse: refusal,
  case: oneCase,
  recurse,
  call,
};

/** Operations that build on each other, and the values that they look at. Two strands share none, so they commute. */
interface Strand {
  readonly effects: readonly Effect[];
  readonly places: readonly Path[];
}

/** Throws `Undecided` where the operations are beyond it, and so may the effect's `preimage`. */
export function effectOf(operations: readonly Operation[], workshop: Workshop): Effect {
  const hazards: Hazard[] = [];
  let strands: Strand[] = [];
  const preimages = operations.map((operation) => {
    const inner = effectOf("operations" in operation ? operation.operations : [], workshop);
    const scope = scopeOf(operation);
    const effect = at(scope, (EFFECTS[operation.op] as EffectOf<Operation>)(operation, workshop, inner), workshop);
    // Within its scope, an operation on members looks only at those that it names.
    const places = pointersOf(operation).map((pointer) => pathOf(pointer).slice(0, scope.length + 1));
    const met = strands.filter((strand) => strand.places.some((a) => places.some((b) => overlap(a, b))));
    const earlier = met.flatMap(({ effects }) => effects);
    hazards.push(...hazardsAfter(earlier, effect));
    strands = strands.filter((strand) => !met.includes(strand));
    strands.push({ effects: [...earlier, effect], places: [...met.flatMap((strand) => strand.places), ...places] });
    return effect.preimage;
  });
  return { preimage: chain(preimages), hazards };
}
