import { oncePer } from "../collections/once.js";
import type { Segment } from "../json/pointer.js";
import { isContainer, type JsonObject, type JsonValue } from "../json/value.js";
import { reachableNodes, type SchemaNode } from "../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT } from "../schema/types.js";
import { Validator } from "../validate/validator.js";
import { View } from "../view/view.js";
import { RESULT_LIMITS } from "./result-limits.js";

const validatorOf = oncePer((node: SchemaNode) => new Validator(node));
const accepts = (node: SchemaNode, value: JsonValue): boolean => validatorOf(node).test(value, RESULT_LIMITS);

/** A member that its schema lets through without declaring it. */
export interface UndeclaredKey {
  path: Segment[];
  value: JsonValue;
}

export class UndeclaredKeys {
  private readonly root: View;
  private readonly isClosed: boolean;

  /** `isEnforced` is false where a model judges the values, since it may strip a key that its export forbids. */
  constructor(schema: SchemaNode, isEnforced = true) {
    this.root = new View([schema]);
    this.isClosed = isEnforced && isClosedThroughout(schema);
  }

  /** The outermost undeclared keys of a value that the schema accepts. */
  find(value: JsonValue): UndeclaredKey[] {
    const found: UndeclaredKey[] = [];
    if (!this.isClosed && isContainer(value)) this.walk(value, this.root, [], found);
    return found;
  }

  private walk(value: JsonObject | JsonValue[], general: View, path: Segment[], found: UndeclaredKey[]): void {
    const view = general.around(value, accepts);
    // A listed value declares its names at every depth.
    if (view.values) return;
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        const item = value[index] as JsonValue;
        if (!isContainer(item)) continue;
        path.push(index);
        this.walk(item, view.item(index), path, found);
        path.pop();
      }
      return;
    }
    for (const key in value) {
      const member = value[key] as JsonValue;
      if (!view.declares(key)) found.push({ path: [...path, key], value: member });
      else if (isContainer(member)) {
        path.push(key);
        this.walk(member, view.member(key), path, found);
        path.pop();
      }
    }
  }
}

/** A quick, cautious test for a schema that leaves no room for an undeclared key at any depth. */
function isClosedThroughout(schema: SchemaNode): boolean {
  return [...reachableNodes(schema)].every(
    ({ types, values, ref, items, additionalProperties }) =>
      ref !== undefined ||
      values?.every((value) => !isContainer(value)) ||
      ((!(types & OBJECT) || additionalProperties?.types === NO_TYPE) && (!(types & ARRAY) || items !== undefined)),
  );
}
