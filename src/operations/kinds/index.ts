import type { Kind } from "../kind.js";
import type { OperationName, OperationOf } from "../operation.js";
import { call } from "./call.js";
import { oneCase } from "./case.js";
import { entries, index } from "./entries.js";
import { unwrap, wrap } from "./lists.js";
import { map } from "./map.js";
import { add, omit, remove } from "./members.js";
import { move } from "./move.js";
import { recurse } from "./recurse.js";
import { refusal } from "./refusals.js";
import { scale } from "./scale.js";
import { parse, stringify } from "./spelling.js";

export type Kinds = { readonly [Name in OperationName]: Kind<OperationOf<Name>> };

export const KINDS: Kinds = {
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
