import { jsonKey } from "../../json/equal.js";
import { isPlain, type JsonValue } from "../../json/value.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, ARRAY, NUMBER, OBJECT, TYPE_BY_NAME, typeNames } from "../../schema/types.js";
import { patternsOf } from "../../view/children.js";
import { choicesOf, lacking } from "../../view/choices.js";
import { drawSmall, find } from "../generate/find.js";
import { LOWER_BOUNDS, neighbours, toDouble, UPPER_BOUNDS } from "../generate/numbers.js";
import { keySpace, UNDECLARED_NAMES } from "../generate/objects.js";
import { COUNTS, LARGEST, ofSize } from "../generate/sizes.js";
import { isMap } from "../space/declared.js";
import type { Space } from "../space/space.js";
import type { TargetKind } from "./coverage.js";
import { type Position, positionBelow } from "./positions.js";

/** Something that one subschema asks the directed pass to visit. */
export interface Target {
  /** Absent for a step that only leads on, such as into the items. */
  kind?: TargetKind;
  /** Unique within the subschema. */
  label: string;
  position: Position;
  /** What must hold of the value at the position, beside what its space asks. */
  demand?: SchemaNode;
  /** A value that meets the demand, where one is at hand. */
  value?: JsonValue | undefined;
  /** The subschema to go on with. */
  next?: SchemaNode;
  tooLarge?: boolean;
}

export function* targetsOf(node: SchemaNode, position: Position): Iterable<Target> {
  for (const value of node.values?.filter(isPlain) ?? [])
    yield* exactly("value", `value ${jsonKey(value)}`, node, position, [value]);
  if (node.values) return;
  yield* branches(node, position);
  yield* bounds(node, position);
  if (position.space.types & OBJECT) yield* members(node, position);
  if (position.space.types & ARRAY) yield* items(node, position);
}

function* exactly(
  kind: TargetKind,
  label: string,
  node: SchemaNode,
  position: Position,
  candidates: JsonValue[],
): Iterable<Target> {
  const value = candidates.find((candidate) => position.space.accepts(candidate));
  yield { kind, label, position, value, demand: derive(node, { values: value === undefined ? [] : [value] }) };
}

function* branches(node: SchemaNode, position: Position): Iterable<Target> {
  const names = node.types === ANY_TYPE ? [] : typeNames(node.types);
  for (const name of names.length > 1 ? names : []) {
    yield {
      kind: "branch",
      label: `type ${name}`,
      position,
      demand: position.space.universe.demand({ types: TYPE_BY_NAME.get(name) }),
    };
  }
  for (const choice of choicesOf(node)) {
    for (const [index, next] of choice.options.entries()) {
      yield {
        kind: "branch",
        label: choice.label(index),
        position: { ...position, space: position.space.and(next) },
        next,
      };
    }
  }
}

function* bounds(node: SchemaNode, position: Position): Iterable<Target> {
  for (const keyword of position.space.types & NUMBER ? [...LOWER_BOUNDS, ...UPPER_BOUNDS] : []) {
    const bound = node[keyword];
    if (bound !== undefined)
      yield* exactly("bound", `${keyword} ${bound}`, node, position, neighbours(position.space, toDouble(bound)));
  }
  for (const [type, count] of COUNTS) {
    const [least, most] = position.space.range(count);
    for (const keyword of [`min${count}`, `max${count}`] as const) {
      const bound = node[keyword];
      if (bound === undefined || bound < least || bound > most || !(position.space.types & type)) continue;
      const demand = position.space.universe.demand(ofSize(type, bound));
      const tooLarge = bound > LARGEST[count];
      const value = tooLarge || bound < 8 ? undefined : drawSmall(position.space.and(demand), 1);
      yield { kind: "bound", label: `${keyword} ${bound}`, position, demand, value, tooLarge };
    }
  }
}

function* members(node: SchemaNode, position: Position): Iterable<Target> {
  const object = position.space.ofType(OBJECT);
  for (const [name, next] of node.properties ?? []) {
    const optional = !position.space.required.has(name);
    const label = `property ${JSON.stringify(name)}`;
    yield {
      ...(optional && { kind: "property" }),
      label: `${label} present`,
      position: positionBelow(position, name, true),
      next,
    };
    if (!optional) continue;
    const { smallest } = object;
    const value = smallest !== undefined && !Object.hasOwn(smallest as object, name) ? smallest : undefined;
    yield {
      kind: "property",
      label: `${label} absent`,
      position: { ...position, space: object },
      demand: lacking(node, name),
      value,
    };
  }
  for (const [pattern, next] of node.patternProperties ?? []) {
    const name = otherName(object, object.universe.demand({ pattern }));
    if (name !== undefined) yield { label: `pattern ${pattern}`, position: positionBelow(position, name, false), next };
  }
  const next = node.additionalProperties;
  if (next === undefined || !isMap(object)) return;
  const patterns = patternsOf([node]).map((pattern) => derive(node, { pattern }));
  const name = otherName(object, derive(node, { minLength: 1, not: derive(node, { anyOf: patterns }) }));
  if (name !== undefined) yield { label: "other properties", position: positionBelow(position, name, false), next };
}

function otherName(object: Space, demand: SchemaNode): string | undefined {
  const spelt = derive(demand, { not: derive(demand, { values: [...object.names, ...UNDECLARED_NAMES] }) });
  const solution = find(keySpace(object).and(demand, spelt));
  return solution.status === "found" ? (solution.value as string) : undefined;
}

function* items(node: SchemaNode, position: Position): Iterable<Target> {
  const prefix = node.prefixItems ?? [];
  for (const [index, next] of [...prefix, ...(node.items ? [node.items] : [])].entries()) {
    yield { label: `item ${index}`, position: positionBelow(position, index, false), next };
  }
  if (node.contains === undefined) return;
  const item = positionBelow(position, prefix.length, false);
  yield { label: "contains", position: { ...item, space: item.space.and(node.contains) }, next: node.contains };
}
