import { type ExactValue, isJsonObject } from "../../../json/value.js";
import { ANY, indexOf, type Path } from "../../../operations/path.js";
import { type Assertions, derive, type SchemaNode } from "../../../schema/node.js";
import { ANY_TYPE, ARRAY, NO_TYPE, OBJECT, type TypeSet } from "../../../schema/types.js";
import { NOWHERE } from "../../../solver/claims.js";

// Schemas as formulas. These functions never look inside their arguments, which may be cyclic and still unfinished.

export const schema = (assertions: Assertions = {}): SchemaNode => derive(NOWHERE, assertions);

export const ANYTHING = schema();
export const NOTHING = schema({ types: NO_TYPE });

export const truth = (holds: boolean): SchemaNode => (holds ? ANYTHING : NOTHING);
export const ofType = (types: TypeSet): SchemaNode => schema({ types });
export const notOfType = (types: TypeSet): SchemaNode => ofType(ANY_TYPE & ~types);
export const among = (values: readonly ExactValue[]): SchemaNode => (values.length > 0 ? schema({ values }) : NOTHING);

export function and(...parts: SchemaNode[]): SchemaNode {
  const allOf = parts.filter((part) => part !== ANYTHING);
  return allOf.includes(NOTHING) ? NOTHING : allOf.length > 1 ? schema({ allOf }) : (allOf[0] ?? ANYTHING);
}

export function or(...branches: SchemaNode[]): SchemaNode {
  const anyOf = branches.filter((branch) => branch !== NOTHING);
  return anyOf.includes(ANYTHING) ? ANYTHING : anyOf.length > 1 ? schema({ anyOf }) : (anyOf[0] ?? NOTHING);
}

export function not(node: SchemaNode): SchemaNode {
  return node === ANYTHING ? NOTHING : node === NOTHING ? ANYTHING : schema({ not: node });
}

export function when(test: SchemaNode, ifTrue: SchemaNode, ifFalse = ANYTHING): SchemaNode {
  if (test === ANYTHING || ifTrue === ifFalse) return ifTrue;
  return test === NOTHING ? ifFalse : schema({ if: test, ifTrue, ifFalse });
}

/** Where the value is an object with this member, the member meets `inner`. */
export function member(key: string, inner: SchemaNode): SchemaNode {
  return inner === ANYTHING ? ANYTHING : schema({ properties: new Map([[key, inner]]) });
}

/** The value is an object, and through objects the path leads to a value that meets `inner`. */
export function has(path: Path, inner = ANYTHING): SchemaNode {
  return path.reduceRight(
    (node, key) => schema({ types: OBJECT, required: [key], properties: new Map([[key, node]]) }),
    inner,
  );
}

/** Every value that the path leads to meets `inner`. */
export function every(path: Path, inner: SchemaNode): SchemaNode {
  if (inner === ANYTHING) return ANYTHING;
  return path.reduceRight((node, key) => {
    if (key === ANY) return schema({ items: node, additionalProperties: node });
    const index = indexOf(key);
    const prefixItems = index === undefined ? undefined : [...Array(index).fill(ANYTHING), node];
    return schema({ properties: new Map([[key, node]]), prefixItems });
  }, inner);
}

/** Accepts just this value, and lists no object or array to say so. */
export function spelledOut(value: ExactValue): SchemaNode {
  if (Array.isArray(value)) {
    return schema({ types: ARRAY, prefixItems: value.map(spelledOut), minItems: value.length, maxItems: value.length });
  }
  if (!isJsonObject(value)) return among([value]);
  const properties = new Map(Object.entries(value).map(([key, inner]) => [key, spelledOut(inner)]));
  return schema({ types: OBJECT, properties, required: [...properties.keys()], additionalProperties: NOTHING });
}
