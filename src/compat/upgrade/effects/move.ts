import type { Move } from "../../../operations/operation.js";
import type { Path } from "../../../operations/path.js";
import { type Ends, endsOf } from "../../../operations/scope.js";
import type { SchemaNode } from "../../../schema/node.js";
import { NULL, OBJECT } from "../../../schema/types.js";
import { atMember } from "../preimage/at.js";
import { chain, exactly, type Preimage } from "../preimage/bounds.js";
import { type Effect, effect, hazard } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import {
  ANYTHING,
  among,
  and,
  has,
  member,
  NOTHING,
  not,
  notOfType,
  ofType,
  or,
  schema,
  truth,
  when,
} from "../preimage/logic.js";
import {
  allowsOnly,
  hasCounts,
  isRequired,
  minds,
  NO_OBJECT,
  recounted,
  slotOf,
  withMember,
  withoutMember,
} from "../preimage/members.js";
import type { Workshop } from "../preimage/workshop.js";
import { removal } from "./members.js";

/** A far move is taken one level at a time. This is the key that the value has on the way. */
const IN_TRANSIT = "\u0000in transit";

export function move(operation: Move, workshop: Workshop): Effect {
  const ends = endsOf(operation);
  const { from, to } = ends;
  if (from.length === 0) return effect(chain(to.toReversed().map((key) => enclosing(key, workshop))));
  if (to.length === 0) return replacing(operation, from);

  const key = from.length === 1 ? (from[0] as string) : to.length === 1 ? (to[0] as string) : IN_TRANSIT;
  const preimage =
    from.length + to.length === 2
      ? renaming(key, to[0] as string, workshop)
      : chain([...hoistings(ends, 0, key, workshop), ...nestings(to, key, workshop)]);
  const owners = to.slice(1).map((_, index) => to.slice(0, index + 1));
  const blocked = owners.map((owner) => and(has(from), has(owner, NO_OBJECT)));
  const fillings = owners.map((owner) =>
    hazard("filling", operation, when(has(from), has(owner)), when(has(from), not(has(owner, among([{}]))))),
  );
  return effect(preimage, hazard("refusal", operation, not(or(has(to), ...blocked))), ...fillings);
}

function renaming(from: string, to: string, workshop: Workshop): Preimage {
  return byKeywords(workshop, (own) => {
    if (!minds(own, from, to)) return undefined;
    const node = withMember(withoutMember(own, to), from, slotOf(own, to, workshop), isRequired(own, to));
    return isRequired(own, from) ? and(node, NO_OBJECT) : node;
  });
}

/** Brings the value up to the object at this depth, as its member `key`. */
function hoistings(ends: Ends, depth: number, key: string, workshop: Workshop): Preimage[] {
  const [owner, name, deeper] = ends.from.slice(depth) as [string, ...string[]];
  if (name === undefined) return [];
  const inner = hoistings(ends, depth + 1, IN_TRANSIT, workshop).map((each) => atMember(owner, each, workshop));
  const isKept = ends.isKept(ends.from.slice(0, depth + 1));
  return [...inner, hoisting(owner, deeper === undefined ? name : IN_TRANSIT, key, isKept, workshop)];
}

/** `owner/name` becomes `key`. */
function hoisting(owner: string, name: string, key: string, isKept: boolean, workshop: Workshop): Preimage {
  const rest = removal(name, workshop);
  const dropped = isKept ? NOTHING : and(has([name]), schema({ maxProperties: 1 }));
  return byKeywords(workshop, (own) => {
    if (!minds(own, owner, key)) return undefined;
    const remainder = rest(slotOf(own, owner, workshop)).must;
    const slot = and(
      member(name, slotOf(own, key, workshop)),
      isRequired(own, key) ? has([name]) : ANYTHING,
      isRequired(own, owner) ? and(not(dropped), remainder) : or(dropped, remainder),
    );
    const node = withMember(withoutMember(own, key), owner, slot, isRequired(own, owner) || isRequired(own, key));
    return recounted(node, has([owner], and(has([name]), not(dropped))), 1);
  });
}

/** Takes the member `key` down a path. */
function nestings([owner, name, ...deeper]: Path, key: string, workshop: Workshop): Preimage[] {
  if (owner === undefined || name === undefined) return [];
  const inner = nestings([name, ...deeper], IN_TRANSIT, workshop).map((each) => atMember(owner, each, workshop));
  return [nesting(key, owner, deeper.length === 0 ? name : IN_TRANSIT, workshop), ...inner];
}

/** `key` becomes `owner/name`. No case is split on whether it is there, or many such moves would multiply. */
function nesting(key: string, owner: string, name: string, workshop: Workshop): Preimage {
  const [hasKey, hasOwner] = [has([key]), has([owner])];
  // What the owner's schema asks, as a schema for the object above it, where the owner will be there.
  const fromAbove = byKeywords(workshop, (own) => {
    const rest = withoutMember(own, name);
    const stays = hasCounts(own)
      ? when(hasKey, member(owner, recounted(rest, ANYTHING, 1)), member(owner, rest))
      : member(owner, rest);
    return and(
      stays,
      member(key, slotOf(own, name, workshop)),
      allowsOnly(own, [name]) ? ANYTHING : hasOwner,
      isRequired(own, name) ? or(hasKey, member(owner, NO_OBJECT)) : ANYTHING,
    );
  });
  const isThere = or(hasKey, hasOwner);
  return byKeywords(workshop, (own) => {
    if (!minds(own, key, owner)) return undefined;
    const rest = withMember(withMember(own, key, ANYTHING), owner, ANYTHING);
    return and(
      recounted(rest, and(hasKey, hasOwner), -1),
      when(isThere, fromAbove(slotOf(own, owner, workshop)).must, isRequired(own, owner) ? NO_OBJECT : ANYTHING),
      isRequired(own, key) ? NO_OBJECT : ANYTHING,
    );
  });
}

/** A value becomes the only member of an object. */
function enclosing(key: string, workshop: Workshop): Preimage {
  return byKeywords(workshop, (own) => and(truth(allowsOnly(own, [key])), slotOf(own, key, workshop)));
}

/** An object gives way to the value within it. */
function replacing(operation: Move, from: Path): Effect {
  const isThere = has(from);
  const alone = from.reduceRight<SchemaNode>(
    (inner, key) => and(schema({ types: OBJECT, maxProperties: 1 }), member(key, inner)),
    ANYTHING,
  );
  const nullStaysApart = or(ofType(NULL), has(from, notOfType(NULL)));
  return effect(
    (node) => exactly(node === ANYTHING ? node : when(isThere, has(from, node), node)),
    hazard("refusal", operation, when(isThere, alone)),
    hazard("merge", operation, not(isThere), nullStaysApart, isThere),
  );
}
