import { isPlain } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { oncePer } from "../once.js";
import { mustBeOneOf } from "../wording.js";
import type { Check } from "./check.js";
import { arrayChecks, objectChecks } from "./containers.js";
import { numberChecks } from "./numbers.js";
import { stringChecks } from "./strings.js";
import { ValueSet } from "./value-set.js";

/** Up to here, comparing with each scalar is quicker than a set. */
const FEW_VALUES = 8;

/** What a node asserts of a value itself, apart from its type. */
export const checksOf = oncePer((node: SchemaNode): readonly Check[] =>
  [valueChecks, numberChecks, stringChecks, arrayChecks, objectChecks].flatMap((of): Check[] => [...of(node)]),
);

function* valueChecks({ values, source }: SchemaNode): Generator<Check<unknown>> {
  if (values === undefined) return;
  // No artifact can hold a number that a double would change.
  const possible = values.filter(isPlain);
  const allowed = new ValueSet();
  for (const value of possible) allowed.add(value);
  const isFew = possible.length > 0 && possible.length <= FEW_VALUES;
  let message: string | undefined;
  yield {
    keyword: source?.const !== undefined ? "const" : "enum",
    test: (value) => allowed.has(value),
    message: () => (message ??= mustBeOneOf(values)),
    stock: isFew && possible.every((value) => typeof value !== "object") ? { enum: possible } : undefined,
  };
}
