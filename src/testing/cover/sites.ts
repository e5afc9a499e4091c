import { appendPointer, type Segment } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { ARRAY, OBJECT } from "../../schema/types.js";
import type { Solution } from "../../solver/solver.js";
import { find } from "../generate/find.js";
import type { Space } from "../space/space.js";
import { replaced } from "../space/spots.js";

/** A place that artifacts can have, with the branches that they take on the way to it. */
export interface Site {
  readonly space: Space;
  readonly path: string;
  readonly link?: Link | undefined;
}

interface Link {
  readonly parent: Site;
  readonly segment: Segment;
  /** A value of the parent that had room for this place. */
  host?: JsonValue;
}

export function siteBelow(site: Site, segment: Segment, spelt: boolean): Site {
  const parent = { ...site, space: site.space.ofType(typeof segment === "number" ? ARRAY : OBJECT) };
  const path = appendPointer(site.path, spelt ? segment : "*");
  return { space: parent.space.child(segment), path, link: { parent, segment } };
}

/**
 * A whole artifact that has `value`, or else another that `wanted` accept, at the site. Level by level, the value is
 * put into a small parent, and the solver is asked only where the parent then breaks.
 */
export function embed(site: Site, wanted: () => readonly SchemaNode[], value: JsonValue): Solution {
  if (site.link === undefined) return { status: "found", value };
  const { parent, segment, host = parent.space.smallest } = site.link;
  const { universe, given } = parent.space;
  const holding = () => [...given, holder(universe.anything, wanted(), segment)];
  if (host !== undefined && !(Array.isArray(host) && host.length < (segment as number))) {
    const filled = replaced(host, [segment], value);
    if (parent.space.accepts(filled)) return embed(parent, holding, filled);
  }
  const solution = find(universe.space(...holding()));
  if (solution.status !== "found") return solution;
  site.link.host = solution.value;
  return embed(parent, holding, solution.value);
}

/** Accepts the values that have what all of `wanted` accept at `segment`. */
function holder(anything: SchemaNode, wanted: readonly SchemaNode[], segment: Segment): SchemaNode {
  const child = derive(anything, { allOf: wanted });
  return typeof segment === "string"
    ? derive(anything, { required: [segment], properties: new Map([[segment, child]]) })
    : derive(anything, { minItems: segment + 1, prefixItems: [...Array(segment).fill(anything), child] });
}
