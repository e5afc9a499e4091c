import { ANY, type Path } from "../../../operations/path.js";
import { acceptsAll, typesOf } from "../../../view/parts.js";
import type { Aligned } from "../../align/align.js";
import type { Pair } from "../../align/pair.js";
import { disturbs, guardFor, mayMeet } from "./guards.js";
import { below, besides, guarded, isEmpty, type Plan, textOf } from "./plan.js";
import type { Planner, Settled } from "./planner.js";
import { isAmong, isNamed, type Nodes } from "./reading.js";

interface Child {
  readonly key: string;
  readonly pair: Pair;
  readonly plan: Plan;
}

const membersIn = (parts: Nodes): Nodes =>
  parts.flatMap(({ properties, patternProperties, additionalProperties = [] }) =>
    [...(properties?.values() ?? []), ...(patternProperties?.values() ?? []), additionalProperties].flat(),
  );
const itemsIn = (parts: Nodes): Nodes =>
  parts.flatMap(({ prefixItems = [], items = [] }) => [prefixItems, items].flat());

/** For the members and items that both versions describe. */
export function planChildren(place: Aligned, settled: Settled, planner: Planner): Plan {
  const siblings = [...membersIn(place.old), ...itemsIn(place.old)].filter((node) => typesOf(node) !== 0);
  let children = place.edges.flatMap(({ segment, to: pair }): Child[] => {
    // The alignment also follows `propertyNames` and `contains`, which no path names.
    if (segment === undefined || !pair.old.some((node) => isAmong(node, siblings))) return [];
    const key = String(segment);
    if (typeof segment === "string" && key !== ANY && !isNamed(place.old, key) && pair.old.every(acceptsAll)) return [];
    const within = (paths: readonly Path[]): Path[] =>
      paths.filter(([first]) => first === key).map((path) => path.slice(1));
    return [{ key, pair, plan: planner.planValue(pair, { old: within(settled.old), next: within(settled.next) }) }];
  });

  // A `*` leads to the named members too.
  let starred: Plan = [];
  for (const star of children.filter(({ key, plan }) => key === ANY && !isEmpty(plan))) {
    if (!children.includes(star)) continue;
    const alike = children.filter(({ plan }) => textOf(plan) === textOf(star.plan));
    const covered = alike.flatMap(({ pair }) => pair.old);
    const rivals = siblings.filter((node) => !isAmong(node, covered) && disturbs(star.plan, node));
    const plan = keptFrom(star, rivals, place, planner);
    children = children.filter((child) => child !== star && !(plan && alike.includes(child)));
    starred = [...starred, ...besides(plan ?? [], starred)];
  }
  return [...starred, ...children.flatMap(({ key, plan }) => below([key], plan))];
}

/** The plan for a `*`, kept from the members and items that it is not for. */
function keptFrom({ pair, plan }: Child, rivals: Nodes, place: Aligned, planner: Planner): Plan | undefined {
  if (rivals.length === 0) return below([ANY], plan);
  const members = membersIn(place.old);
  const isAlone = rivals.every((rival) => members.includes(rival)) && !pair.old.some((node) => isAmong(node, members));
  if (isAlone) return guarded({ type: "array" }, below([ANY], plan));
  if (rivals.some((rival) => mayMeet([rival], pair.old, planner))) return undefined;
  const when = guardFor(pair.old.slice(0, 1), pair.next, rivals, planner);
  return when === undefined ? undefined : below([ANY], guarded(when, plan));
}
