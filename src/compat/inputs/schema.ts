import { locationOf, pointerOf, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, OBJECT } from "../../schema/types.js";
import type { NamedComparison } from "../change.js";
import type { Exhibit } from "../inquiry.js";
import type { ComparisonOptions, Side } from "../options.js";
import { definitionAdded, definitionRemoved } from "../rules/definition.js";
import { compareSchemas, type Subject } from "../schemas.js";
import { hasConstraints, linksOf } from "../structure/parts.js";
import { quote } from "../wording.js";
import { changeOf, OR_MAJOR, oneSided } from "./notice.js";

/** Compares two root schemas or, where the old file holds only definitions, each definition. */
export function compareSchemaFiles(old: Side, next: Side, options: ComparisonOptions): NamedComparison[] {
  const { scope = "", evidence = [] } = options;
  const file = options.name ?? next.document.name + (next.fragment ? `#${next.fragment}` : "");
  const [oldRoot, newRoot] = [rootOf(old), rootOf(next)];
  const exhibits = evidence.map(
    (item): Exhibit => ("earlier" in item ? { ...item, earlier: rootOf(item.earlier) } : item),
  );
  const root: Subject = { name: file, kind: "schema", old: oldRoot, next: newRoot, scope, exhibits };
  const before = old.fragment || next.fragment || !isBare(oldRoot) ? undefined : old.set.definitions(old.document);
  if (!before?.size) return compareSchemas([root], options);

  const after = next.set.definitions(next.document);
  // Unescaped, so that it ends in the definition's name.
  const nameOf = (node: SchemaNode, definition: string): string =>
    `${file}#/${pointerOf(node).split("/")[1]}/${definition}`;
  const subjects: Subject[] = isBare(newRoot) && oldRoot.types === newRoot.types ? [] : [root];
  const unpaired: NamedComparison[] = [];
  for (const [definition, node] of before) {
    const successor = after.get(definition);
    if (successor) {
      subjects.push({
        name: nameOf(successor, definition),
        kind: "definition",
        old: node,
        next: successor,
        definition,
        scope,
      });
      continue;
    }
    const message = `The definition ${quote(definition)} is gone.`;
    const change = changeOf(
      { rule: definitionRemoved, detail: definition, message, fix: `Keep it, ${OR_MAJOR}`, old: locationOf(node) },
      scope,
    );
    unpaired.push(
      oneSided({ name: nameOf(node, definition), kind: "definition", presence: "removed" }, { ...change, definition }),
    );
  }
  for (const [definition, node] of after) {
    if (before.has(definition)) continue;
    const message = `The definition ${quote(definition)} is new.`;
    const change = changeOf({ rule: definitionAdded, detail: definition, message, new: locationOf(node) }, scope);
    unpaired.push(
      oneSided({ name: nameOf(node, definition), kind: "definition", presence: "added" }, { ...change, definition }),
    );
  }
  return [...compareSchemas(subjects, options), ...unpaired];
}

function rootOf({ set, document, fragment }: Side): SchemaNode {
  return set.compile(document, fragment);
}

/** Some bundles say `"type": "object"` at their root, which describes no document either. */
function isBare(root: SchemaNode): boolean {
  const isUntyped = root.types === ANY_TYPE || root.types === OBJECT;
  return isUntyped && !hasConstraints(root) && linksOf(root).length === 0 && !root.anyOf && !root.oneOf;
}
