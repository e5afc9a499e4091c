import { ANY, indexOf, type Path } from "../../../operations/path.js";
import { nestedChildren, revise, type SchemaNode } from "../../../schema/node.js";
import { ARRAY } from "../../../schema/types.js";
import { itemSchemas, memberSchemas } from "../../../view/children.js";
import {
  type Bounds,
  chain,
  combine,
  exactly,
  isExact,
  isJust,
  mapBounds,
  type Preimage,
  type Side,
} from "./bounds.js";
import { type Effect, type Hazard, isMerge, lifted } from "./effect.js";
import { byKeywords } from "./keywords.js";
import { ANYTHING, and, every, notOfType, or, schema } from "./logic.js";
import { isRequired, withMember } from "./members.js";
import type { Workshop } from "./workshop.js";

/** The effect of applying another to each value that a path leads to. */
export function at(path: Path, inner: Effect, workshop: Workshop): Effect {
  const preimageAt = (key: string, { preimage, hazards }: Effect): Preimage => {
    if (preimage === exactly) return exactly;
    if (key === ANY) return atEach(preimage, hazards.filter(isMerge), workshop);
    const [named, index] = [atMember(key, preimage, workshop), indexOf(key)];
    return index === undefined ? named : chain([named, atItem(index, preimage, workshop)]);
  };
  return path.reduceRight(
    (below, key) => ({
      preimage: preimageAt(key, below),
      hazards: lifted(below.hazards, (node) => every([key], node)),
    }),
    inner,
  );
}

export function atMember(key: string, inner: Preimage, workshop: Workshop): Preimage {
  return byKeywords(workshop, (own) => {
    const slot = and(...memberSchemas(own, key));
    const bounds = inner(slot);
    if (isJust(slot, bounds)) return undefined;
    const { propertyNames } = own;
    return mapBounds(bounds, (node) => revise(withMember(own, key, node, isRequired(own, key)), { propertyNames }));
  });
}

function atItem(index: number, inner: Preimage, workshop: Workshop): Preimage {
  return byKeywords(workshop, (own) => {
    const slotAt = (position: number): SchemaNode => and(...itemSchemas(own, position));
    const bounds = inner(slotAt(index));
    const comparesItems = own.uniqueItems || own.contains;
    if (!comparesItems && isJust(slotAt(index), bounds)) return undefined;
    const slots = Array.from({ length: Math.max(index + 1, own.prefixItems?.length ?? 0) }, (_, each) => slotAt(each));
    const loose = mapBounds(bounds, (node) =>
      revise(own, { prefixItems: slots.with(index, node), uniqueItems: undefined, contains: undefined }),
    );
    return comparesItems ? { must: and(own, schema({ maxItems: index })), may: loose.may } : loose;
  });
}

function atEach(inner: Preimage, merges: readonly Hazard[], workshop: Workshop): Preimage {
  return byKeywords(workshop, (own) => {
    const children = nestedChildren(revise(own, { propertyNames: undefined }));
    const known = new Map(children.map((child) => [child, inner(child)]));
    const mayRepeat = own.uniqueItems === true && merges.length > 0;
    if (!mayRepeat && [...known].every(([child, bounds]) => isJust(child, bounds))) return undefined;
    const build = (side: Side): SchemaNode => {
      const one = (child: SchemaNode): SchemaNode => (known.get(child) as Bounds)[side];
      const each = (map?: ReadonlyMap<string, SchemaNode>) =>
        map && new Map([...map].map(([key, child]) => [key, one(child)]));
      const { properties, patternProperties, additionalProperties, prefixItems, items, contains } = own;
      // An upper limit on matches needs to know just which items match.
      const isUncounted = contains && own.maxContains !== undefined && !isExact(known.get(contains) as Bounds);
      const node = revise(own, {
        properties: each(properties),
        patternProperties: each(patternProperties),
        additionalProperties: additionalProperties && one(additionalProperties),
        prefixItems: prefixItems?.map(one),
        items: items && one(items),
        contains: contains && one(contains),
        maxContains: isUncounted ? undefined : own.maxContains,
      });
      return isUncounted && side === "must" ? and(node, notOfType(ARRAY)) : node;
    };
    const bounds = combine([...known.values()], build);
    return mayRepeat ? { must: and(bounds.must, stayDistinct(merges)), may: bounds.may } : bounds;
  });
}

/** Lists whose distinct items are sure to get distinct results. */
function stayDistinct(merges: readonly Hazard[]): SchemaNode {
  const ofItems = ({ must }: Bounds): SchemaNode => (must === ANYTHING ? must : schema({ items: must }));
  return or(schema({ maxItems: 1 }), and(...merges.map(({ safe }) => or(...safe.map(ofItems)))));
}
