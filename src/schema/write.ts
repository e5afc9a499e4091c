import { Decimal } from "../json/decimal.js";
import { parsePointer } from "../json/pointer.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.js";
import { FIELDS, type Field, pointerOf, reachableNodes, type SchemaNode, subschemasOf } from "./node.js";
import { unicodeSource } from "./pattern.js";
import { ANY_TYPE, NO_TYPE, typeNames } from "./types.js";

export interface WriteOptions {
  readonly draft: "draft-07" | "2020-12";
  /** Adjusts each subschema once it is written, for a reader with limits of its own. */
  readonly adjust?: (schema: JsonObject, node: SchemaNode) => void;
}

const ANNOTATION = /^(?:title|description|default|examples|deprecated|(?:read|write)Only|format|content[EM]\w+|x-.*)$/;
const AS_THEY_ARE = (Object.keys(FIELDS) as Field[]).filter(
  (field) => /^(?:scalar|least count|names)$/.test(FIELDS[field]) && !/^types$|^pattern$|Contains$/.test(field),
);

/**
 * A compiled schema as one document with no ids and no outside references, whatever drafts and files it came from.
 * It accepts the same values, except that draft 7 cannot count the matches of `contains`.
 */
export function writeSchema(root: SchemaNode, { draft, adjust }: WriteOptions): JsonObject {
  const isLegacy = draft === "draft-07";
  const section = isLegacy ? "definitions" : "$defs";
  const shared = sharedNodes(root);
  const names = new Map<SchemaNode, string>();
  const taken = new Set<string>();

  function addressOf(node: SchemaNode): string {
    if (node === root) return "#";
    if (!names.has(node)) {
      const stem = (parsePointer(pointerOf(node))?.at(-1) ?? "schema").replace(/[^\w.-]/g, "_");
      const name = taken.has(stem) ? `${stem}+${names.size}` : stem;
      names.set(node, name);
      taken.add(name);
    }
    return `#/${section}/${encodeURIComponent(names.get(node) as string)}`;
  }

  function use(node: SchemaNode): JsonValue {
    if (node.types === NO_TYPE || node.values?.length === 0) return false;
    if (shared.has(node)) return { $ref: addressOf(node) };
    const schema = write(node);
    return node.source !== undefined || Object.keys(schema).length > 0 ? schema : true;
  }

  function plain(part: unknown): JsonValue {
    if (part instanceof Decimal) return part.toNumber();
    if (Array.isArray(part)) return part.map(plain);
    if (!isJsonObject(part)) return part as JsonValue;
    return Object.fromEntries(Object.entries(part).map(([key, member]) => [key, plain(member)]));
  }

  function write(node: SchemaNode): JsonObject {
    if (node.types === NO_TYPE || node.values?.length === 0) return { not: {} };
    const one = (child?: SchemaNode) => child && use(child);
    const each = (children?: ReadonlyMap<string, SchemaNode>, spell = (key: string) => key) =>
      children && Object.fromEntries([...children].map(([key, child]) => [spell(key), use(child)]));
    const types = typeNames(node.types);
    const isConst = node.values?.length === 1 && node.source?.enum === undefined;
    const hasContains = node.contains !== undefined && !(isLegacy && node.minContains === 0);
    const keywords: Record<string, unknown> = {
      type: node.types === ANY_TYPE ? undefined : types.length === 1 ? types[0] : types,
      [isConst ? "const" : "enum"]: plain(isConst ? node.values?.[0] : node.values),
      ...Object.fromEntries(AS_THEY_ARE.map((field) => [field, plain(node[field])])),
      pattern: node.pattern && unicodeSource(node.pattern),
      [isLegacy ? "items" : "prefixItems"]: node.prefixItems?.length ? node.prefixItems.map(use) : undefined,
      [isLegacy && node.prefixItems?.length ? "additionalItems" : "items"]: one(node.items),
      ...(hasContains && { contains: one(node.contains) }),
      ...(hasContains && !isLegacy && { minContains: node.minContains, maxContains: node.maxContains }),
      properties: each(node.properties),
      patternProperties: each(node.patternProperties, unicodeSource),
      additionalProperties: one(node.additionalProperties),
      propertyNames: one(node.propertyNames),
      anyOf: node.anyOf?.map(use),
      oneOf: node.oneOf?.map(use),
      not: one(node.not),
      ...(node.if && { if: use(node.if), then: one(node.ifTrue), else: one(node.ifFalse) }),
    };
    const parts = node.allOf?.map(use) ?? [];
    const dependentRequired = node.dependentRequired && plain(Object.fromEntries(node.dependentRequired));
    const dependentSchemas = each(node.dependentSchemas);
    if (!isLegacy) Object.assign(keywords, { dependentRequired, dependentSchemas });
    else if (dependentRequired && dependentSchemas) parts.push({ dependencies: dependentSchemas });
    if (isLegacy) keywords.dependencies = dependentRequired ?? dependentSchemas;

    const assertions = Object.entries(keywords).filter(([, value]) => value !== undefined);
    if (node.ref !== undefined) {
      // Draft 7 ignores what stands beside `$ref`, and the root gets definitions beside it.
      if (isLegacy && (assertions.length + parts.length > 0 || node === root))
        parts.push({ $ref: addressOf(node.ref) });
      else assertions.push(["$ref", addressOf(node.ref)]);
    }
    if (parts.length > 0) assertions.push(["allOf", parts]);
    const annotations = Object.entries(node.source ?? {}).filter(([key]) => ANNOTATION.test(key));
    const schema = Object.fromEntries([...annotations.map(([key, value]) => [key, plain(value)]), ...assertions]);
    adjust?.(schema, node);
    return schema;
  }

  const schema = write(root);
  const definitions: [string, JsonObject][] = [];
  for (const [node, name] of names) definitions.push([name, write(node)]);
  return definitions.length > 0 ? { ...schema, [section]: Object.fromEntries(definitions) } : schema;
}

/** The nodes with subschemas that are reached more than once. Writing them in place could repeat without end. */
function sharedNodes(root: SchemaNode): Set<SchemaNode> {
  const seen = new Set([root]);
  const shared = new Set<SchemaNode>();
  for (const child of [...reachableNodes(root)].flatMap(subschemasOf)) {
    if (seen.has(child) && subschemasOf(child).length > 0) shared.add(child);
    seen.add(child);
  }
  return shared;
}
