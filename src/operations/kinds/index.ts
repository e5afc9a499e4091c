import type { Kinds } from "../interpreter.js";
import { add } from "./add.js";
import { call } from "./call.js";
import { oneCase } from "./case.js";
import { entries } from "./entries.js";
import { index } from "./index-by.js";
import { map } from "./map.js";
import { move } from "./move.js";
import { omit } from "./omit.js";
import { parse } from "./parse.js";
import { recurse } from "./recurse.js";
import { refuse } from "./refuse.js";
import { remove } from "./remove.js";
import { reserve } from "./reserve.js";
import { scale } from "./scale.js";
import { stringify } from "./stringify.js";
import { unwrap } from "./unwrap.js";
import { wrap } from "./wrap.js";

export const KINDS: Required<Kinds> = {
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
  reserve,
  refuse,
  case: oneCase,
  recurse,
  call,
};
