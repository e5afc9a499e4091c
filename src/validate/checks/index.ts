import { isPlain } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { ANY_TYPE } from "../../schema/types.js";
import { mustBeOneOf } from "../wording.js";
import { Check } from "./check.js";
import { addContainerChecks } from "./containers.js";
import { Hasher } from "./hash.js";
import { addStringChecks, type Matchers } from "./strings.js";
import { ValueSet } from "./value-set.js";

/** Up to here, comparing with each scalar is quicker than a set. */
const FEW_VALUES = 24;

export interface CheckTools extends Matchers {
  /** For a node that `hasNumberChecks`. */
  addNumberChecks(checks: Check[], node: SchemaNode): void;
}

export function hasNumberChecks(node: SchemaNode): boolean {
  return (
    (node.minimum ?? node.exclusiveMinimum ?? node.maximum ?? node.exclusiveMaximum ?? node.multipleOf) !== undefined
  );
}

/** What a node asserts of a value itself, apart from its type. */
export function checksOf(node: SchemaNode, tools: CheckTools): Check[] {
  const checks: Check[] = node.values === undefined ? [] : [valueCheck(node)];
  if (hasNumberChecks(node)) tools.addNumberChecks(checks, node);
  addStringChecks(checks, node, tools);
  addContainerChecks(checks, node);
  return checks;
}

function valueCheck({ values = [], source }: SchemaNode): Check<unknown> {
  // No artifact can hold a number that a double would change.
  const possible = values.filter(isPlain);
  const keyword = source?.const !== undefined ? "const" : "enum";
  let message: string | undefined;
  const listed = () => (message ??= mustBeOneOf(values));
  const isFew = possible.length > 0 && possible.length <= FEW_VALUES;
  if (isFew && possible.every((value) => typeof value !== "object" || value === null)) {
    const stock = possible.includes(null) ? undefined : { enum: possible };
    return new Check(keyword, ANY_TYPE, (value) => (possible as unknown[]).includes(value), listed, stock);
  }
  const allowed = new ValueSet();
  const hashing = { hasher: new Hasher() };
  for (const value of possible) allowed.add(value, hashing);
  return new Check(keyword, ANY_TYPE, (value, context) => allowed.has(value, context), listed);
}
