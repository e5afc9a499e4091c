import { jsonKey } from "../../../json/equal.js";
import { type Assertions, derive, inPlaceChildren, revise, type SchemaNode } from "../../../schema/node.js";
import {
  ANY_TYPE,
  ARRAY,
  BOOLEAN,
  FRACTION,
  INTEGER,
  NULL,
  NUMBER,
  OBJECT,
  STRING,
  typeOf,
} from "../../../schema/types.js";
import { target, typesOf } from "../../../view/parts.js";
import { integerPattern } from "./integer-pattern.js";

// A parameter or a form field travels as text, so the integer 1 and the string "1" are one value.

export type NodePair = readonly [old: SchemaNode, next: SchemaNode];

const SCALAR = STRING | NUMBER | BOOLEAN;
const ANY_NUMBER = String.raw`-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?`;

/** For a member of an object that travels as text, how its own members travel. Nothing for one that travels as JSON. */
export type Members = (name: string) => Members | undefined;

export const AS_TEXT: Members = () => AS_TEXT;
export const AS_JSON: Members = () => undefined;

/**
 * Restates two schemas so that values with the same text are the same value. Where their types agree, or no exact
 * restatement is known, they stay as they are, and any change of type then counts as one.
 */
export function asText(pair: NodePair, members = AS_TEXT, known = new Map<string, NodePair>()): NodePair {
  const key = `${pair[0].id} ${pair[1].id} ${[AS_TEXT, AS_JSON].indexOf(members)}`;
  if (known.has(key)) return known.get(key) as NodePair;
  known.set(key, pair);
  const restated = withTextChildren([typed, asList, asString].reduce(eitherWay, pair), members, known);
  known.set(key, restated);
  return restated;
}

function eitherWay(
  [old, next]: NodePair,
  restate: (one: SchemaNode, other: SchemaNode) => NodePair | undefined,
): NodePair {
  if (typesOf(old) === typesOf(next)) return [old, next];
  const [now, was] = restate(next, old) ?? [];
  return was && now ? [was, now] : (restate(old, next) ?? [old, next]);
}

/** A text is a list or an object only where a schema says so. */
function typed(one: SchemaNode, other: SchemaNode): NodePair | undefined {
  if (typesOf(one) !== ANY_TYPE) return undefined;
  return [revise(target(one), { types: SCALAR | typesOf(other) }), other];
}

/** One value reads as a list of one, and an empty list is not sent at all. */
function asList(one: SchemaNode, other: SchemaNode): NodePair | undefined {
  if (typesOf(one) & (ARRAY | OBJECT) || (typesOf(other) & ~NULL) !== ARRAY) return undefined;
  const list = target(other);
  return [
    derive(one, { types: ARRAY, items: one, minItems: 1, maxItems: 1 }),
    revise(list, { minItems: list.minItems || 1 }),
  ];
}

function asString(one: SchemaNode, other: SchemaNode): NodePair | undefined {
  const spelt = typesOf(other) & (NUMBER | BOOLEAN) & ~typesOf(one);
  if (!(typesOf(one) & STRING) || !spelt) return undefined;
  const text = target(one);
  const isFree =
    (text.values ?? text.pattern ?? text.format ?? text.maxLength) === undefined && (text.minLength ?? 0) <= 1;
  if (isFree && inPlaceChildren(text).length === 0) return [revise(text, { types: text.types | spelt }), other];
  const spellings = spellingsOf(target(other));
  return spellings && [one, revise(target(other), spellings)];
}

/** The texts of a schema's numbers and Booleans, as a schema of strings. */
function spellingsOf(node: SchemaNode): Assertions | undefined {
  const { types, values, minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = node;
  if (typesOf(node) & (STRING | ARRAY | OBJECT) || inPlaceChildren(node).length > 0 || multipleOf !== undefined)
    return undefined;
  const bounds = [minimum, exclusiveMinimum, maximum, exclusiveMaximum];
  const isBounded = bounds.some((bound) => bound !== undefined);
  const strings = { types: STRING | (types & NULL), minLength: undefined, maxLength: undefined, format: undefined };
  if (values) {
    const texts = values
      .filter((value) => typeOf(value) & types)
      .map((value) => (value === null ? null : jsonKey(value)));
    return isBounded ? undefined : { ...strings, pattern: undefined, values: texts };
  }
  if ((types & FRACTION && isBounded) || !bounds.every((bound) => /^-?\d+$/.test(String(bound ?? 0)))) return undefined;
  const [least, above, most, below] = bounds.map((bound) => (bound === undefined ? undefined : BigInt(String(bound))));
  const low = above !== undefined && (least === undefined || above >= least) ? above + 1n : least;
  const high = below !== undefined && (most === undefined || below <= most) ? below - 1n : most;
  const numbers = types & FRACTION ? [ANY_NUMBER] : types & INTEGER ? [integerPattern(low, high)] : [];
  return { ...strings, pattern: `^(?:${[...numbers, ...(types & BOOLEAN ? ["true|false"] : [])].join("|")})$` };
}

/** The same for the items, the fields and the parts of an `allOf` that both schemas have. */
function withTextChildren(pair: NodePair, members: Members, known: Map<string, NodePair>): NodePair {
  const [old, next] = [target(pair[0]), target(pair[1])];
  let isRestated = false;
  const both = (was: SchemaNode, now: SchemaNode, within = members): NodePair => {
    const restated = asText([was, now], within, known);
    isRestated ||= restated[0] !== was || restated[1] !== now;
    return restated;
  };
  const items = old.items && next.items && both(old.items, next.items);
  const fields = [...(old.properties ?? [])].flatMap(([name, was]) => {
    const [now, within] = [next.properties?.get(name), members(name)];
    return now && within ? [{ name, pair: both(was, now, within) }] : [];
  });
  const parts =
    old.allOf?.length === next.allOf?.length
      ? old.allOf?.map((was, index) => both(was, next.allOf?.[index] as SchemaNode))
      : undefined;
  if (!isRestated) return pair;
  const restated = (node: SchemaNode, side: 0 | 1): SchemaNode =>
    revise(node, {
      items: items ? items[side] : node.items,
      properties:
        node.properties &&
        new Map([...node.properties, ...fields.map(({ name, pair }) => [name, pair[side]] as const)]),
      allOf: parts?.map((part) => part[side]) ?? node.allOf,
    });
  return [restated(old, 0), restated(next, 1)];
}
