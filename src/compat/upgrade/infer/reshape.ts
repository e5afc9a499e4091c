import { formatPointer } from "../../../json/pointer.js";
import type { Operation } from "../../../operations/operation.js";
import { ANY } from "../../../operations/path.js";
import { ARRAY, NULL, NUMBER, OBJECT, STRING } from "../../../schema/types.js";
import { notOfType, ofType } from "../preimage/logic.js";
import { below, type Plan } from "./plan.js";
import { type Planner, pairOf } from "./planner.js";
import { filling } from "./presence.js";
import { itemsOf, kindsOf, type Member, membersOf, type Nodes, viewAs } from "./reading.js";
import { shapeOf } from "./renames.js";

const KEY_NAMES = ["key", "name", "id"];

/** For a value whose new type has nothing in common with its old one, where just one way leads from the one to the other. */
export function planReshaping(old: Nodes, next: Nodes, planner: Planner): Plan | undefined {
  const [from, to] = [kindsOf(old) & ~NULL, kindsOf(next) & ~NULL];
  if (from === 0 || to === 0) return undefined;
  if (from & to) return from === ARRAY && to === ARRAY ? planListOfLists(old, next, planner) : undefined;
  const present = kindsOf(old) & NULL ? [...old, notOfType(NULL)] : old;
  const spelling = (op: "stringify" | "parse"): Plan | undefined =>
    planner.carries(present, [{ op, path: "" }], next) ? [{ op, path: "" }] : undefined;
  if (from === NUMBER && to === STRING) return spelling("stringify");
  if (from === STRING && to === NUMBER) return spelling("parse");
  if (to === ARRAY) return (from === OBJECT && planEntries(old, next, planner)) || planWrap(old, next, planner);
  if (from === ARRAY) return planUnwrap(old, next, planner);
  if (to === OBJECT) return planEnclosing(old, next, planner);
  return from === OBJECT ? planHoisting(old, next, planner) : undefined;
}

/** A list that has become the one item of another. */
function planListOfLists(old: Nodes, next: Nodes, planner: Planner): Plan | undefined {
  const isEnclosed = shapeOf(old, planner.solver) === shapeOf(itemsOf(next), planner.solver);
  return isEnclosed && !planner.carries(old, [], next) ? [{ op: "wrap", path: "" }] : undefined;
}

function planWrap(old: Nodes, next: Nodes, planner: Planner): Plan | undefined {
  const items = itemsOf(next);
  if (!(kindsOf(old) & kindsOf(items) & ~NULL)) return undefined;
  const operations: Operation[] = [{ op: "wrap", path: "" }];
  if (kindsOf(old) & NULL & ~kindsOf(items)) {
    if (kindsOf(next) & NULL) operations.push({ op: "map", path: "", values: [[[null], null]] });
    else operations[0] = { op: "wrap", path: "", empty: null };
  }
  return [...operations, ...(items.length > 0 ? below([ANY], planner.planValue(pairOf(old, items))) : [])];
}

function planUnwrap(old: Nodes, next: Nodes, planner: Planner): Plan | undefined {
  const items = itemsOf(old);
  if (!(kindsOf(items) & kindsOf(next) & ~NULL)) return undefined;
  const empty = kindsOf(next) & NULL & ~kindsOf(old) ? { empty: null } : {};
  const inner = items.length > 0 ? planner.planValue(pairOf(items, next)) : [];
  return [{ op: "unwrap", path: "", ...empty }, ...inner];
}

/** A value that is now one member of an object. */
function planEnclosing(old: Nodes, next: Nodes, planner: Planner): Plan | undefined {
  const members = membersOf(next);
  const takers = members.filter(({ nodes }) => planner.carries(old, [], nodes));
  const [taker, rival] = takers.length > 1 ? takers.filter(({ isRequired }) => isRequired) : takers;
  if (!taker || rival) return undefined;
  const others = members.filter((member) => member !== taker && member.isRequired);
  const filled = others.flatMap(({ name, nodes }) => filling([name], [], nodes, planner));
  return [{ op: "move", from: "", to: formatPointer([taker.name]) }, ...filled];
}

/** An object of one member that has given way to it. */
function planHoisting(old: Nodes, next: Nodes, planner: Planner): Plan | undefined {
  const [only, other] = membersOf(old);
  if (!only || other || !planner.carries(only.nodes, [], next)) return undefined;
  return [{ op: "move", from: formatPointer([only.name]), to: "" }];
}

/** A map that has become a list of its entries. */
function planEntries(old: Nodes, next: Nodes, planner: Planner): Plan | undefined {
  if (membersOf(old).length > 0) return undefined;
  const members = membersOf(itemsOf(next));
  const known = new Set(membersOf(viewAs(old, OBJECT).member("\u0000").given).map(({ name }) => name));
  const keys = members.filter(({ name, nodes }) => !known.has(name) && kindsOf(nodes) & STRING);
  const valueFor = (key: Member): { value?: string } =>
    members.length === 2 && !members.some(({ name }) => known.has(name))
      ? { value: (members.find((member) => member !== key) as Member).name }
      : {};
  const usual = keys.filter(({ name }) => KEY_NAMES.includes(name));
  const [operation, rival] = (usual.length === 1 ? usual : keys)
    .map((key): Operation => ({ op: "entries", path: "", key: key.name, ...valueFor(key) }))
    .filter(
      (each, _, all) =>
        (all.length === 1 && usual.length === 1) || planner.carries([...old, ofType(OBJECT)], [each], next),
    );
  return operation && !rival ? [operation] : undefined;
}
