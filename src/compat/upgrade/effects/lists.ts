import type { Wrap } from "../../../operations/operation.js";
import { ARRAY, NULL } from "../../../schema/types.js";
import { itemSchemas } from "../../../view/children.js";
import { exactly, type Preimage } from "../preimage/bounds.js";
import { type Effect, effect, hazard } from "../preimage/effect.js";
import { byKeywords } from "../preimage/keywords.js";
import { ANYTHING, among, and, NOTHING, not, notOfType, ofType, or, schema, truth, when } from "../preimage/logic.js";
import type { Workshop } from "../preimage/workshop.js";

export function wrap({ empty }: Wrap, workshop: Workshop): Effect {
  const ofOne = byKeywords(workshop, (own) => {
    const { minItems = 0, maxItems = 1, contains, minContains = 1, maxContains = 1 } = own;
    if (!(own.types & ARRAY) || own.values || minItems > 1 || maxItems < 1) return NOTHING;
    const matches = contains && when(contains, truth(minContains <= 1 && maxContains >= 1), truth(minContains === 0));
    return and(...itemSchemas(own, 0), matches ?? ANYTHING);
  });
  if (empty === undefined) return effect(ofOne);
  return effect((node) => exactly(when(among([empty]), truth(workshop.accepts(node, [])), ofOne(node).must)));
}

export function unwrap(operation: Wrap<"unwrap">, workshop: Workshop): Effect {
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
  const merge = hazard("merge", operation, notOfType(ARRAY), nullStaysApart, isList);
  return effect(preimage, hazard("refusal", operation, passing), merge);
}
