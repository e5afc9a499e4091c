import type { SchemaNode } from "../../schema/node.js";
import { amount } from "../wording.js";
import type { Check } from "./check.js";
import { ValueSet } from "./value-set.js";

/** Up to here, comparing each pair of scalars is quicker than making a set. */
const FEW_ITEMS = 16;

export function* arrayChecks({ minItems, maxItems, uniqueItems }: SchemaNode): Generator<Check<unknown[]>> {
  const type = "array";
  if (minItems) {
    const message = () => `Must have ${amount("least", minItems, "item")}.`;
    yield { keyword: "minItems", type, test: (items) => items.length >= minItems, message, stock: { minItems } };
  }
  if (maxItems !== undefined) {
    const message = () => `Must have ${amount("most", maxItems, "item")}.`;
    yield { keyword: "maxItems", type, test: (items) => items.length <= maxItems, message, stock: { maxItems } };
  }
  if (uniqueItems) {
    const message = (items: unknown[]) => `Items must differ, and item ${firstRepeat(items)} repeats an earlier one.`;
    yield { keyword: "uniqueItems", type, test: hasNoRepeat, message };
  }
}

function hasNoRepeat(items: unknown[]): boolean {
  if (items.length > FEW_ITEMS) return firstRepeat(items) < 0;
  for (let index = 1; index < items.length; index++) {
    const item = items[index];
    if (typeof item === "object" && item !== null) return firstRepeat(items) < 0;
    for (let earlier = 0; earlier < index; earlier++) if (items[earlier] === item) return false;
  }
  return true;
}

function firstRepeat(items: unknown[]): number {
  const seen = new ValueSet();
  return items.findIndex((item) => !seen.add(item));
}

export function* objectChecks({ minProperties, maxProperties }: SchemaNode): Generator<Check<object>> {
  const type = "object";
  if (minProperties) {
    const message = () => `Must have ${amount("least", minProperties, "property", "properties")}.`;
    yield { keyword: "minProperties", type, test: (object) => sizeOf(object) >= minProperties, message };
  }
  if (maxProperties !== undefined) {
    const message = () => `Must have ${amount("most", maxProperties, "property", "properties")}.`;
    yield { keyword: "maxProperties", type, test: (object) => sizeOf(object) <= maxProperties, message };
  }
}

function sizeOf(object: object): number {
  return Object.values(object).filter((member) => member !== undefined).length;
}
