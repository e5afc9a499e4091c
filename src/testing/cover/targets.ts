import { jsonKey } from "../../json/equal.js";
import { isPlain, type JsonValue } from "../../json/value.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, ARRAY, NUMBER, OBJECT, TYPE_BY_NAME, typeNames } from "../../schema/types.js";
import { choicesOf, lacking } from "../../view/choices.js";
import { drawSmall, find } from "../generate/find.js";
import { LOWER_BOUNDS, neighbours, toDouble, UPPER_BOUNDS } from "../generate/numbers.js";
import { keySpace, UNDECLARED_NAMES } from "../generate/objects.js";
import { COUNTS, LARGEST, ofSize } from "../generate/sizes.js";
import { isMap } from "../space/declared.js";
import type { Space } from "../space/space.js";
import type { TargetKind } from "./coverage.js";
import { type Site, siteBelow } from "./sites.js";

/** Something that one subschema asks the directed pass to visit. */
export interface Target {
  /** Absent for a step that only leads on, such as into the items. */
  kind?: TargetKind;
  /** Unique within the subschema. */
  label: string;
  site: Site;
  /** What must hold of the value at the site, beside what its space asks. */
  demand?: SchemaNode;
  /** A value that meets the demand, where one is at hand. */
  value?: JsonValue | undefined;
  /** The subschema to go on with. */
  next?: SchemaNode;
  tooLarge?: boolean;
}

export function* targetsOf(node: SchemaNode, site: Site): Iterable<Target> {
  for (const value of node.values?.filter(isPlain) ?? [])
    yield* exactly("value", `value ${jsonKey(value)}`, node, site, [value]);
  if (node.values) return;
  yield* branches(node, site);
  yield* bounds(node, site);
  if (site.space.types & OBJECT) yield* members(node, site);
  if (site.space.types & ARRAY) yield* items(node, site);
}

function* exactly(
  kind: TargetKind,
  label: string,
  node: SchemaNode,
  site: Site,
  candidates: JsonValue[],
): Iterable<Target> {
  const value = candidates.find((candidate) => site.space.accepts(candidate));
  yield { kind, label, site, value, demand: derive(node, { values: value === undefined ? [] : [value] }) };
}

function* branches(node: SchemaNode, site: Site): Iterable<Target> {
  const names = node.types === ANY_TYPE ? [] : typeNames(node.types);
  for (const name of names.length > 1 ? names : []) {
    yield {
      kind: "branch",
      label: `type ${name}`,
      site,
      demand: site.space.universe.demand({ types: TYPE_BY_NAME.get(name) }),
    };
  }
  for (const choice of choicesOf(node)) {
    for (const [index, next] of choice.options.entries()) {
      yield { kind: "branch", label: choice.label(index), site: { ...site, space: site.space.and(next) }, next };
    }
  }
}

function* bounds(node: SchemaNode, site: Site): Iterable<Target> {
  for (const keyword of site.space.types & NUMBER ? [...LOWER_BOUNDS, ...UPPER_BOUNDS] : []) {
    const bound = node[keyword];
    if (bound !== undefined)
      yield* exactly("bound", `${keyword} ${bound}`, node, site, neighbours(site.space, toDouble(bound)));
  }
  for (const [type, count] of COUNTS) {
    const [least, most] = site.space.range(count);
    for (const keyword of [`min${count}`, `max${count}`] as const) {
      const bound = node[keyword];
      if (bound === undefined || bound < least || bound > most || !(site.space.types & type)) continue;
      const demand = site.space.universe.demand(ofSize(type, bound));
      const tooLarge = bound > LARGEST[count];
      const value = tooLarge || bound < 8 ? undefined : drawSmall(site.space.and(demand), 1);
      yield { kind: "bound", label: `${keyword} ${bound}`, site, demand, value, tooLarge };
    }
  }
}

function* members(node: SchemaNode, site: Site): Iterable<Target> {
  const object = site.space.ofType(OBJECT);
  for (const [name, next] of node.properties ?? []) {
    const optional = !site.space.required.has(name);
    const label = `property ${JSON.stringify(name)}`;
    yield { ...(optional && { kind: "property" }), label: `${label} present`, site: siteBelow(site, name, true), next };
    if (!optional) continue;
    const { smallest } = object;
    const value = smallest !== undefined && !Object.hasOwn(smallest as object, name) ? smallest : undefined;
    yield {
      kind: "property",
      label: `${label} absent`,
      site: { ...site, space: object },
      demand: lacking(node, name),
      value,
    };
  }
  for (const [pattern, next] of node.patternProperties ?? []) {
    const name = otherName(object, object.universe.demand({ pattern }));
    if (name !== undefined) yield { label: `pattern ${pattern}`, site: siteBelow(site, name, false), next };
  }
  const next = node.additionalProperties;
  if (next === undefined || !isMap(object)) return;
  const patterns = [...(node.patternProperties?.keys() ?? [])].map((pattern) => derive(node, { pattern }));
  const name = otherName(object, derive(node, { minLength: 1, not: derive(node, { anyOf: patterns }) }));
  if (name !== undefined) yield { label: "other properties", site: siteBelow(site, name, false), next };
}

function otherName(object: Space, demand: SchemaNode): string | undefined {
  const spelt = derive(demand, { not: derive(demand, { values: [...object.names, ...UNDECLARED_NAMES] }) });
  const solution = find(keySpace(object).and(demand, spelt));
  return solution.status === "found" ? (solution.value as string) : undefined;
}

function* items(node: SchemaNode, site: Site): Iterable<Target> {
  const prefix = node.prefixItems ?? [];
  for (const [index, next] of [...prefix, ...(node.items ? [node.items] : [])].entries()) {
    yield { label: `item ${index}`, site: siteBelow(site, index, false), next };
  }
  if (node.contains === undefined) return;
  const item = siteBelow(site, prefix.length, false);
  yield { label: "contains", site: { ...item, space: item.space.and(node.contains) }, next: node.contains };
}
