import { jsonEqual } from "../../../json/equal.js";
import { formatPointer } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import type { Add, Case, Operation } from "../../../operations/operation.js";
import { ANY, overlap, type Path } from "../../../operations/path.js";
import { applicable, inPlaceChildren, revise, type SchemaNode } from "../../../schema/node.js";
import { memberSchemas } from "../../../view/children.js";
import { assertsItself } from "../../../view/parts.js";
import { effectOf } from "../effects/index.js";
import { allChildrenAt, allSchemasAt, impliedValues, type Place } from "../places.js";
import { among, and, every, NOTHING, not, schema } from "../preimage/logic.js";
import { Workshop } from "../preimage/workshop.js";
import type { Upgrade } from "../upgrade.js";
import { unlessDescribed, whereDescribed } from "./described.js";

/** Sets of old documents that tell where an `add` fills in what absence meant all along, which loses nothing. */
export interface Excuse {
  /** Those that leave out no old default of this value. Each of the others means the same as one of these. */
  readonly explicit: SchemaNode;
  /** Those whose result has the value only where the new schema implies it, and that leave out no other old default. */
  readonly implied: SchemaNode;
  /** Those that do not hold the value themselves, so that it is the `add` that put it into the result. */
  readonly unmistakable: SchemaNode;
}

/** `undefined` where neither schema implies the value in any branch. */
export function excuseFor(operation: Add, upgrade: Upgrade): Excuse | undefined {
  const { step, places, effect } = upgrade;
  const own = places.filter((place) => place.operation === operation);
  const { agreeing, differing } = oldDefaults(own, upgrade);
  const another = not(among([operation.value]));
  const ends = own.flatMap((place) => {
    const stays = !places
      .slice(places.indexOf(place) + 1)
      .some((other) => changes(other, place, "ends") && !areExclusive(place, other, places));
    return place.ends.map((path) => {
      const [name, owner] = [path.at(-1), path.slice(0, -1)];
      if (!stays || name === undefined) return { isImplied: false, claim: NOTHING };
      // The only value of one branch is not the only one possible: it may be the tag of that branch.
      const isOnly = areAll(impliedValues([], allSchemasAt([step.next], path)), operation.value);
      const implies = (node: SchemaNode): boolean => {
        const slot = applicable(memberSchemas(node, name));
        return areAll(impliedValues(slot, isOnly ? slot : []), operation.value);
      };
      const claim = unlessDescribed(step.next, owner, implies, every([name], another));
      return { isImplied: allSchemasAt([step.next], owner).some(implies), claim };
    });
  });
  if (agreeing.size === 0 && !ends.some(({ isImplied }) => isImplied)) return undefined;
  const owners = own.flatMap(({ origins }) => origins.map((path) => path.slice(0, -1)));
  return {
    explicit: whereDescribed(step.old, agreeing, owners),
    implied: and(whereDescribed(step.old, differing), effect.preimage(and(...ends.map(({ claim }) => claim))).must),
    unmistakable: and(...own.flatMap(({ origins }) => origins.map((path) => every(path, another)))),
  };
}

const areAll = (values: readonly unknown[], value: JsonValue): boolean =>
  values.length > 0 && values.every((each) => jsonEqual(each, value));

/** The old subschemas that give the field of an `add` a default, each with the objects that have the field. */
function oldDefaults(own: readonly Place[], upgrade: Upgrade) {
  const { step, places } = upgrade;
  const [agreeing, differing] = [new Map<SchemaNode, SchemaNode>(), new Map<SchemaNode, SchemaNode>()];
  const cramped = new Set<SchemaNode>();
  for (const place of own) {
    const operation = place.operation as Add;
    const arrives = !places
      .slice(0, places.indexOf(place))
      .some((other) => changes(other, place, "origins") && !areExclusive(other, place, places));
    for (const path of place.origins) {
      const name = path.at(-1) ?? ANY;
      for (const node of allSchemasAt([step.old], path.slice(0, -1))) {
        const defaults = impliedValues(applicable(memberSchemas(node, name)), []);
        if (defaults.length === 0) continue;
        const agrees = arrives && areAll(defaults, operation.value);
        if (!agrees) differing.set(node, schema({ required: [name] }));
        else if (hasRoom(node, path, operation, upgrade)) agreeing.set(node, schema({ required: [name] }));
        else cramped.add(node);
      }
    }
  }
  for (const node of [...differing.keys(), ...cramped]) agreeing.delete(node);
  return { agreeing, differing };
}

/** Whether old documents stay valid when the value is written out at the path, in each object that meets `node`. */
function hasRoom(node: SchemaNode, path: Path, operation: Add, { step, solver }: Upgrade): boolean {
  const operations = [{ ...operation, path: formatPointer(path.slice(-1)) }];
  const staysValid = (holder: SchemaNode, rest: Path): boolean => {
    if (!allSchemasAt([holder], rest).includes(node)) return true;
    if (independentParts(holder, rest)?.every(([part, below]) => staysValid(part, below))) return true;
    const filling: Case = { op: "case", path: formatPointer(rest), when: {}, operations };
    const filled = effectOf([filling], new Workshop(solver, () => node)).preimage(holder).must;
    const leavesOut = not(whereDescribed(holder, new Map([[node, schema({ required: path.slice(-1) })]])));
    return solver.solve([holder, rest.length > 0 ? leavesOut : node], [filled]).status === "empty";
  };
  return staysValid(step.old, path.slice(0, -1));
}

/** The subschemas that alone decide, each for itself, whether a node accepts a change at the end of the path. */
function independentParts(node: SchemaNode, path: Path): [SchemaNode, Path][] | undefined {
  const [key, ...rest] = path;
  if (key === undefined || node.values || node.uniqueItems || node.contains || node.patternProperties) return undefined;
  const parts = inPlaceChildren(node);
  if (parts.length === 0) return allChildrenAt([node], key).map((child) => [child, rest]);
  const isAlone = !assertsItself(revise(node, { anyOf: undefined })) && parts.length === (node.anyOf?.length ?? 1);
  return isAlone ? parts.map((part) => [part, path]) : undefined;
}

const changesValues = ({ op }: Operation): boolean => !["case", "recurse", "refuse", "reserve"].includes(op);

/** Whether another operation may change the value of an `add`, at the same place of the old or the new document. */
function changes({ operation, ...other }: Place, place: Place, side: "origins" | "ends"): boolean {
  const { value } = place.operation as Add;
  if (!changesValues(operation) || operation.op === "add") return false;
  const depths = place[side].flatMap((path) =>
    other[side].filter((each) => overlap(each, path)).map((each) => each.length - path.length),
  );
  if (depths.some((depth) => depth > 0) && typeof value === "object" && Object.keys(value ?? {}).length > 0)
    return true;
  if (!depths.includes(0) || operation.op === "move") return false;
  if (operation.op === "map")
    return operation.values.some(([from, to]) => jsonEqual(from, value) && !jsonEqual(to, value));
  return operation.op !== "omit" || jsonEqual(operation.value, value);
}

/** Whether two places lie in cases that ask for different values of one tag, which nothing between them rewrites. */
function areExclusive(earlier: Place, later: Place, places: readonly Place[]): boolean {
  const tagsOf = (place: Place) =>
    place.cases.flatMap((operation) => {
      const index = places.slice(0, places.indexOf(place)).findLastIndex((each) => each.operation === operation);
      return Object.entries(operation.where ?? {}).flatMap(([name, value]) => {
        const [origin, ...others] = (places[index] as Place).back([[name]]);
        return origin && others.length === 0 ? { index, origin, value } : [];
      });
    });
  const [firsts, seconds] = [tagsOf(earlier), tagsOf(later)];
  return firsts.some(({ index, origin, value }) => {
    const rewrites = ({ operation, origins }: Place): boolean =>
      changesValues(operation) && origins.some((path) => overlap(path, origin));
    return seconds.some(
      (second) =>
        second.value !== value &&
        formatPointer(second.origin) === formatPointer(origin) &&
        !places.slice(index, second.index).some(rewrites),
    );
  });
}
