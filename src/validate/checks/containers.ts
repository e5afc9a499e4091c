import { jsonEqual } from "../../json/equal.js";
import type { SchemaNode } from "../../schema/node.js";
import { ARRAY, OBJECT } from "../../schema/types.js";
import { amount } from "../wording.js";
import { Check, type CheckContext } from "./check.js";
import { ValueSet } from "./value-set.js";

/** Up to here, comparing each pair is quicker than making a set. */
const FEW_ITEMS = 12;

export function addContainerChecks(checks: Check[], node: SchemaNode): void {
  const { minItems, maxItems, minProperties, maxProperties } = node;
  if (minItems) {
    const message = () => `Must have ${amount("least", minItems, "item")}.`;
    checks.push(new Check("minItems", ARRAY, (items: unknown[]) => items.length >= minItems, message, { minItems }));
  }
  if (maxItems !== undefined) {
    const message = () => `Must have ${amount("most", maxItems, "item")}.`;
    checks.push(new Check("maxItems", ARRAY, (items: unknown[]) => items.length <= maxItems, message, { maxItems }));
  }
  if (node.uniqueItems) checks.push(UNIQUE_ITEMS);
  if (minProperties) {
    const message = () => `Must have ${amount("least", minProperties, "property", "properties")}.`;
    checks.push(new Check("minProperties", OBJECT, (object: object) => sizeOf(object) >= minProperties, message));
  }
  if (maxProperties !== undefined) {
    const message = () => `Must have ${amount("most", maxProperties, "property", "properties")}.`;
    checks.push(new Check("maxProperties", OBJECT, (object: object) => sizeOf(object) <= maxProperties, message));
  }
}

const UNIQUE_ITEMS = new Check<unknown[]>(
  "uniqueItems",
  ARRAY,
  (items, context) => firstRepeat(items, context) < 0,
  (items, context) => `Items must differ, and item ${firstRepeat(items, context)} repeats an earlier one.`,
);

function firstRepeat(items: unknown[], context: CheckContext): number {
  if (items.length > FEW_ITEMS) {
    const seen = new ValueSet();
    return items.findIndex((item) => !seen.add(item, context));
  }
  for (let index = 1; index < items.length; index++) {
    for (let earlier = 0; earlier < index; earlier++) if (jsonEqual(items[earlier], items[index])) return index;
  }
  return -1;
}

function sizeOf(object: object): number {
  let size = 0;
  for (const member of Object.values(object)) if (member !== undefined) size++;
  return size;
}
