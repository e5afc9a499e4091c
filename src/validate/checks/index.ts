import { isPlain } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { ANY_TYPE } from "../../schema/types.js";
import { mustBeOneOf } from "../wording.js";
import { Check } from "./check.js";
import { addContainerChecks } from "./containers.js";
import { Hasher } from "./hash.js";
import { addNumberChecks } from "./numbers.js";
import { addStringChecks, type Matchers } from "./strings.js";
import { ValueSet } from "./value-set.js";

/** Up to here, comparing with each scalar is quicker than a set. */
const FEW_VALUES = 8;

/** What a node asserts of a value itself, apart from its type. */
export function checksOf(node: SchemaNode, matchers: Matchers): Check[] {
  const checks: Check[] = node.values === undefined ? [] : [valueCheck(node)];
  addNumberChecks(checks, node);
  addStringChecks(checks, node, matchers);
  addContainerChecks(checks, node);
  return checks;
}

function valueCheck({ values = [], source }: SchemaNode): Check<unknown> {
  // No artifact can hold a number that a double would change.
  const possible = values.filter(isPlain);
  const allowed = new ValueSet();
  const hashing = { hasher: new Hasher() };
  for (const value of possible) allowed.add(value, hashing);
  const isFew = possible.length > 0 && possible.length <= FEW_VALUES;
  let message: string | undefined;
  return new Check(
    source?.const !== undefined ? "const" : "enum",
    ANY_TYPE,
    (value, pass) => allowed.has(value, pass),
    () => (message ??= mustBeOneOf(values)),
    isFew && possible.every((value) => typeof value !== "object") ? { enum: possible } : undefined,
  );
}
