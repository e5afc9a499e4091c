import { applicable, type SchemaNode } from "../schema/node.js";
import { ANY_TYPE, ARRAY, NO_TYPE, OBJECT, STRING, type TypeSet } from "../schema/types.js";
import { typesOf } from "../view/parts.js";

/** The types that a schema was written for. One with `properties` and no `type` admits arrays, but is not about them. */
export function describedTypes(schema: SchemaNode): TypeSet {
  const admitted = typesOf(schema);
  if (admitted !== ANY_TYPE) return admitted;
  return applicable([schema]).reduce((types, node) => types | namedBy(node), NO_TYPE);
}

function namedBy(node: SchemaNode): TypeSet {
  if (node.types !== ANY_TYPE) return node.types;
  const ofArrays =
    node.items ?? node.prefixItems ?? node.contains ?? node.minItems ?? node.maxItems ?? node.uniqueItems;
  const ofObjects = node.properties ?? node.required ?? node.patternProperties ?? node.additionalProperties;
  const ofStrings = node.pattern ?? node.format ?? node.minLength ?? node.maxLength;
  const given = (keyword: unknown, type: TypeSet): TypeSet => (keyword === undefined ? NO_TYPE : type);
  return given(ofArrays, ARRAY) | given(ofObjects, OBJECT) | given(ofStrings, STRING);
}
