import type { SchemaNode } from "../../schema/node.js";
import { conjuncts } from "../../view/parts.js";
import { WATCHED_ANNOTATIONS } from "../rules/meaning.js";

export function hasWatchedAnnotation(node: SchemaNode): boolean {
  return conjuncts([node]).some(({ source }) =>
    WATCHED_ANNOTATIONS.some(({ keyword }) => source?.[keyword] !== undefined),
  );
}

/** Whether a node gives a value, or one of its fields, an annotation that `base` gives it too. */
export function overrides(node: SchemaNode, base: SchemaNode): boolean {
  const own = WATCHED_ANNOTATIONS.filter(({ keyword }) => node.source?.[keyword] !== undefined);
  if (own.length === 0 && !node.properties) return false;
  return conjuncts([base]).some(
    ({ source, properties }) =>
      own.some(({ keyword }) => source?.[keyword] !== undefined) ||
      [...(node.properties ?? [])].some(([name, field]) => {
        const inherited = properties?.get(name);
        return inherited !== undefined && overrides(field, inherited);
      }),
  );
}
