import { formatPointer } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { derive, hasConstraints, locationOf, pointerOf, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, NO_TYPE, OBJECT } from "../../schema/types.js";
import { linksOf } from "../../view/parts.js";
import type { NamedComparison } from "../change.js";
import type { CompiledEvidence } from "../inclusion-check.js";
import type { ComparisonOptions, Side } from "../options.js";
import { definitionAdded, definitionRemoved } from "../rules/definition.js";
import { compareSchemas } from "../schemas.js";
import { deprecationOf } from "../semantic/deprecation.js";
import { OR_MAJOR, type Subject } from "../subject.js";
import { byText, quote } from "../wording.js";
import { partOf } from "./part.js";
import { isGroupOfSchemas } from "./resemblance.js";

/** Compares two root schemas or, where the old file holds only definitions, each definition. */
export function compareSchemaFiles(old: Side, next: Side, options: ComparisonOptions): NamedComparison[] {
  const { scope = "" } = options;
  const file = options.name ?? next.document.name + (next.fragment ? `#${next.fragment}` : "");
  const [oldRoot, newRoot] = [rootOf(old), rootOf(next)];
  const evidence = options.evidence?.map(
    (item): CompiledEvidence => ("earlier" in item ? { ...item, earlier: rootOf(item.earlier) } : item),
  );
  const root: Subject = { name: file, kind: "schema", old: oldRoot, next: newRoot, scope, evidence };
  const before = old.fragment || next.fragment || !isBare(oldRoot) ? undefined : definitionsOf(old);
  if (!before?.size) return compareSchemas([root], options);

  // Unescaped, so that each name ends in its definition's.
  const nameOf = (definition: string, node: SchemaNode): string =>
    `${file}#/${pointerOf(node).split("/")[1]}/${definition}`;
  const subjects = definitionSubjects(before, definitionsOf(next), nameOf, scope);
  return compareSchemas(isBare(newRoot) && oldRoot.types === newRoot.types ? subjects : [root, ...subjects], options);
}

/** Compares two objects whose members are schemas, member by member. */
export function compareSchemaMaps(old: Side, next: Side, options: ComparisonOptions): NamedComparison[] {
  const file = options.name ?? next.document.name + (next.fragment ? `#${next.fragment}` : "");
  const nameOf = (definition: string): string => `${file}${file.includes("#") ? "" : "#"}/${definition}`;
  return compareSchemas(definitionSubjects(membersOf(old), membersOf(next), nameOf, options.scope ?? ""), options);
}

function membersOf(side: Side): Map<string, SchemaNode> {
  return new Map(
    partOf(side)
      .entries()
      .map(([name, member]) => [name, member.compile(side.set)]),
  );
}

function definitionSubjects(
  before: ReadonlyMap<string, SchemaNode>,
  after: ReadonlyMap<string, SchemaNode>,
  nameOf: (definition: string, node: SchemaNode) => string,
  scope: string,
): Subject[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort(byText).map((definition): Subject => {
    const [was, now] = [before.get(definition), after.get(definition)];
    const node = (now ?? was) as SchemaNode;
    const name = nameOf(definition, node);
    const subject = { name, kind: "definition", definition, scope, old: was ?? node, next: node } as const;
    if (was && now) return subject;
    const said = `The definition ${quote(definition)} is`;
    if (now) {
      const finding = { rule: definitionAdded, message: `${said} new.`, new: locationOf(now) };
      return { ...subject, presence: "added", findings: [finding] };
    }
    const finding = {
      rule: definitionRemoved,
      message: `${said} gone.`,
      fix: `Keep it, ${OR_MAJOR}`,
      old: locationOf(node),
      ...deprecationOf(node.source),
    };
    return { ...subject, next: derive(node, { types: NO_TYPE }), presence: "removed", findings: [finding] };
  });
}

function rootOf({ set, document, fragment }: Side): SchemaNode {
  return set.compile(document, fragment);
}

/** Some bundles say `"type": "object"` at their root, which describes no document either. */
function isBare(root: SchemaNode): boolean {
  const isUntyped = root.types === ANY_TYPE || root.types === OBJECT;
  return isUntyped && !hasConstraints(root) && linksOf(root).length === 0 && !root.anyOf && !root.oneOf;
}

/** A definition that only groups others, under `$defs` or as its own members, adds them as `group/name`. */
function definitionsOf({ set, document }: Side): Map<string, SchemaNode> {
  const definitions = set.definitions(document);
  for (const [group, node] of definitions) {
    if (!node.source || !isBare(node)) continue;
    const holders = isGroupOfSchemas(node.source) ? [[]] : [["$defs"], ["definitions"]];
    for (const steps of holders) {
      const members = steps[0] === undefined ? node.source : node.source[steps[0]];
      for (const name of isJsonObject(members) ? Object.keys(members) : []) {
        const pointer = pointerOf(node) + formatPointer([...steps, name]);
        definitions.set([group, ...steps, name].join("/"), set.compile(document, pointer.replaceAll("%", "%25")));
      }
    }
  }
  return definitions;
}
