import type { Entries } from "../../../operations/operation.js";
import { inPlaceChildren, revise, type SchemaNode } from "../../../schema/node.js";
import { ARRAY, OBJECT, STRING } from "../../../schema/types.js";
import { linksOf } from "../../../view/parts.js";
import { type Bounds, exactly } from "../preimage/bounds.js";
import { type Effect, hazard } from "../preimage/effect.js";
import { ANYTHING, and, has, member, NOTHING, ofType, schema, truth } from "../preimage/logic.js";
import { allowsOnly, recounted, slotOf, withoutMember } from "../preimage/members.js";
import type { Workshop } from "../preimage/workshop.js";
import { removal } from "./members.js";
import { retyping } from "./retyping.js";

const UNKNOWN: Bounds = { must: NOTHING, may: ANYTHING };

export function entries(operation: Entries, workshop: Workshop): Effect {
  const { key, value } = operation;
  const asMap = (entry: SchemaNode): SchemaNode =>
    schema({
      propertyNames: slotOf(entry, key, workshop),
      additionalProperties:
        value === undefined
          ? recounted(withoutMember(entry, key), ANYTHING, 1)
          : and(truth(allowsOnly(entry, [key, value])), slotOf(entry, value, workshop)),
    });
  const fitting = (own: SchemaNode): Bounds => {
    if (own.values) return exactly(NOTHING);
    const parts = plainParts(own.items ?? ANYTHING, workshop);
    if (own.prefixItems || own.contains || parts === undefined) return UNKNOWN;
    return exactly(and(schema({ minProperties: own.minItems, maxProperties: own.maxItems }), ...parts.map(asMap)));
  };
  const roomForKey = schema({ additionalProperties: and(ofType(OBJECT), member(key, NOTHING)) });
  const hazards = value === undefined ? [hazard("refusal", operation, roomForKey)] : [];
  return retyping(operation, { from: OBJECT, to: ARRAY, fitting, hazards }, workshop);
}

export function index(operation: Entries<"index">, workshop: Workshop): Effect {
  const { key, value } = operation;
  const withoutKey = removal(key, workshop);
  const fitting = (own: SchemaNode): Bounds => {
    if (own.values) return exactly(NOTHING);
    if (own.properties?.size || own.patternProperties || own.required) return UNKNOWN;
    const { propertyNames = ANYTHING, additionalProperties: rest = ANYTHING } = own;
    const items = and(member(key, propertyNames), value === undefined ? withoutKey(rest).must : member(value, rest));
    return exactly(schema({ items, minItems: own.minProperties, maxItems: own.maxProperties }));
  };
  const pair = value === undefined ? ANYTHING : and(has([value]), schema({ maxProperties: 2 }));
  const wellFormed = schema({ items: and(has([key], ofType(STRING)), pair) });
  // Two entries may have one key, and their order is lost.
  const short = schema({ maxItems: 1 });
  const passing = { must: and(wellFormed, short), may: wellFormed };
  const hazards = [hazard("refusal", operation, passing), hazard("merge", operation, short)];
  return retyping(operation, { from: ARRAY, to: OBJECT, fitting, hazards }, workshop);
}

/** The nodes that a value must all meet, unless one of them ties a member to another. */
function plainParts(node: SchemaNode, workshop: Workshop): SchemaNode[] | undefined {
  const parts = new Set([node]);
  for (const part of parts) {
    workshop.open(part);
    if (part.values || part.dependentRequired || inPlaceChildren(part).length > linksOf(part).length) return undefined;
    for (const link of linksOf(part)) parts.add(link);
  }
  return [...parts].map((part) => revise(part, { ref: undefined, allOf: undefined }));
}
