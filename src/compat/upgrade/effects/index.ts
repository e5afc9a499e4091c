import type { Operation, OperationName, OperationOf } from "../../../operations/operation.js";
import { type Effect, type EffectContext, sequence } from "../preimage/effect.js";
import { call } from "./call.js";
import { oneCase } from "./case.js";
import { unwrap, wrap } from "./lists.js";
import { map } from "./map.js";
import { entries, index } from "./maps.js";
import { add, omit, remove } from "./members.js";
import { move } from "./move.js";
import { recurse } from "./recurse.js";
import { refusal } from "./refusals.js";
import { scale } from "./scale.js";
import { parse, stringify } from "./spelling.js";

type EffectOf<Op> = (operation: Op, context: EffectContext) => Effect;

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

/** Throws `Undecided` where the operations are beyond it, and so may the effect's `preimage`. */
export function effectOf(operations: readonly Operation[], shared: Omit<EffectContext, "effectOf">): Effect {
  const context: EffectContext = { ...shared, effectOf: (inner) => effectOf(inner, shared) };
  return sequence(operations.map((operation) => (EFFECTS[operation.op] as EffectOf<Operation>)(operation, context)));
}
