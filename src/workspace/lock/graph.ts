import type { Side } from "../../compat/options.js";
import { jsonKey } from "../../json/equal.js";
import { childAt, parsePointer } from "../../json/pointer.js";
import { type ExactObject, type ExactValue, isJsonObject } from "../../json/value.js";
import { officialDialect } from "../../schema/detect-dialect.js";
import { pointerOf, type SchemaNode } from "../../schema/node.js";

// A digest must come out the same for as long as the lock format lasts. So it is taken from the keywords as written
// rather than from compiled nodes, and these lists belong to the format: they do not follow the tables in schema/.

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

const HOLD_VALUES = words(
  "const dependentRequired exclusiveMaximum exclusiveMinimum format maxContains maximum maxItems maxLength " +
    "maxProperties minContains minimum minItems minLength minProperties multipleOf pattern uniqueItems " +
    "$dynamicAnchor $recursiveAnchor x-meaning x-unit",
);
const HOLD_SETS = words("enum required type");
const HOLD_SCHEMAS = words(
  "additionalItems additionalProperties contains else if items not prefixItems propertyNames then unevaluatedItems " +
    "unevaluatedProperties",
);
const HOLD_BRANCHES = words("allOf anyOf oneOf");
const NAME_SCHEMAS = words("dependencies dependentSchemas patternProperties properties");

/** A subschema: what it asserts by itself, and the subschemas that it holds or refers to. */
export interface Vertex {
  label: string;
  edges: { role: string; to: Vertex }[];
}

/** A subschema as written, and the draft in force there. */
type Written = [schema: ExactValue, draft: string];
type Part = [role: string, subschema: Written];

/**
 * The subschemas that a file's root reaches, the root first. A bare `$ref` is its target, so it does not show which
 * parts are definitions, or what they are called. Only where the root describes nothing are they part of it by name.
 */
export function graphOf({ set, document }: Side, dialect: string): Vertex[] {
  const root = set.compile(document);
  const definitions = set.definitions(document);

  const draftOf = (schema: ExactValue, outer: string): string => {
    const uri = childAt(schema, "$schema");
    return typeof uri === "string" ? (officialDialect(uri)?.name ?? `${dialect} ${uri}`) : outer;
  };
  const written = (node: SchemaNode): Written => {
    const step = ([schema, outer]: Written, segment: string): Written => [
      childAt(schema, segment) as ExactValue,
      draftOf(schema, outer),
    ];
    return (parsePointer(pointerOf(node)) ?? []).reduce(step, [node.document.value as ExactValue, dialect]);
  };

  // A subschema is compiled once for each dynamic scope, so a reference may be listed twice, and may lead two ways.
  const targets = new Map<unknown, Part[]>();
  for (const { from, keyword, to } of set.references) {
    const [known, target] = [targets.get(from.source) ?? [], written(to)];
    const isListed = known.some(([role, [schema]]) => role === keyword && schema === target[0]);
    if (!isListed) targets.set(from.source, [...known, [keyword, target]]);
  }

  const vertices = new Map<ExactValue, Vertex & { parts: Part[] }>();
  const vertexOf = ([schema, outer]: Written): Vertex => {
    const known = vertices.get(schema);
    if (known) return known;
    const draft = draftOf(schema, outer);
    const { values, children } = isJsonObject(schema) ? split(schema) : { values: schema === true ? {} : schema };
    const parts = [
      ...(children ?? []).map(([role, child]): Part => [role, [child, draft]]),
      ...(targets.get(schema) ?? []),
    ];
    const own = jsonKey(values);
    if (own === "{}" && parts.length === 1 && parts[0]?.[0] === "$ref") return vertexOf(parts[0][1]);
    if (own === "{}" && parts.length === 0 && schema !== true) return vertexOf([true, draft]);
    const vertex = { label: isJsonObject(schema) ? `${draft} ${own}` : own, edges: [], parts };
    vertices.set(schema, vertex);
    return vertex;
  };

  const top = vertexOf(written(root));
  const link = (): void => {
    // The map grows while it is walked.
    for (const vertex of vertices.values()) {
      vertex.edges = vertex.parts.map(([role, part]) => ({ role, to: vertexOf(part) }));
    }
  };
  link();
  if (definitions.size === 0 || top.edges.some(({ to }) => to.label !== "{}")) return [...vertices.values()];
  const named = [...definitions].map(([name, node]) => ({ role: `#${name}`, to: vertexOf(written(node)) }));
  link();
  return [{ label: "definitions", edges: [{ role: "", to: top }, ...named] }, ...vertices.values()];
}

/** A schema's own assertions and its subschemas. Prose, ids and unknown keywords are neither. */
function split(schema: ExactObject): { values: ExactObject; children?: [role: string, child: ExactValue][] } {
  const values: Record<string, ExactValue> = {};
  const children: [string, ExactValue][] = [];
  for (const [keyword, value] of Object.entries(schema)) {
    if (HOLD_VALUES.has(keyword)) values[keyword] = value;
    else if (HOLD_SETS.has(keyword)) values[keyword] = [value].flat().map(jsonKey).sort();
    else if (HOLD_SCHEMAS.has(keyword) && !Array.isArray(value)) children.push([keyword, value]);
    else if (HOLD_BRANCHES.has(keyword) || HOLD_SCHEMAS.has(keyword) || NAME_SCHEMAS.has(keyword)) {
      // An empty list has no child to tell it from an absent one.
      if (Array.isArray(value)) values[keyword] = value.length;
      for (const [key, child] of Object.entries(value ?? {})) {
        children.push([HOLD_BRANCHES.has(keyword) ? keyword : `${keyword}/${key}`, child]);
      }
    }
  }
  return { values, children };
}
