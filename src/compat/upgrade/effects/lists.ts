import type { Wrap } from "../../../operations/operation.js";
import { pathOf } from "../../../operations/path.js";
import { ARRAY, NULL } from "../../../schema/types.js";
import { itemSchemas } from "../../../view/children.js";
import { at } from "../preimage/at.js";
import { exactly, type Preimage } from "../preimage/bounds.js";
import { type Effect, type EffectContext, effect, guard, merge } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { ANYTHING, among, and, NOTHING, not, notOfType, ofType, or, schema, truth, when } from "../preimage/logic.js";

export function wrap({ path, empty }: Wrap, { workshop }: EffectContext): Effect {
  const ofOne = byKeywords(workshop, (own) => {
    const { minItems = 0, maxItems = 1, contains, minContains = 1, maxContains = 1 } = own;
    if (!(own.types & ARRAY) || own.values || minItems > 1 || maxItems < 1) return NOTHING;
    const matches = contains && when(contains, truth(minContains <= 1 && maxContains >= 1), truth(minContains === 0));
    return and(...itemSchemas(own, 0), matches ?? ANYTHING);
  });
  const preimage: Preimage = (node) =>
    empty === undefined
      ? ofOne(node)
      : exactly(when(among([empty]), truth(workshop.accepts(node, [])), ofOne(node).must));
  return at(pathOf(path), effect(preimage), workshop);
}

export function unwrap(operation: Wrap<"unwrap">, { workshop }: EffectContext): Effect {
  const { empty } = operation;
  const isList = ofType(ARRAY);
  const preimage: Preimage = (node) => {
    if (node === ANYTHING) return exactly(node);
    const minItems = empty !== undefined && workshop.accepts(node, empty) ? undefined : 1;
    return exactly(when(isList, schema({ items: node, minItems }), node));
  };
  const passing = schema(
    empty === undefined ? { minItems: 1, maxItems: 1 } : { maxItems: 1, items: not(among([empty])) },
  );
  const nullStaysApart = or(ofType(NULL), schema({ types: ARRAY, minItems: 1, items: notOfType(NULL) }));
  const merges = [merge(operation, notOfType(ARRAY), nullStaysApart, isList)];
  return at(pathOf(operation.path), effect(preimage, [guard(operation, passing)], merges), workshop);
}
