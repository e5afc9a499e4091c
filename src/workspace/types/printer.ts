import { remembered } from "../../collections/once.js";
import { jsonKey } from "../../json/equal.js";
import { isPlain } from "../../json/value.js";
import { pointerOf, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, ARRAY, BOOLEAN, NO_TYPE, NULL, NUMBER, OBJECT, STRING, typeOf } from "../../schema/types.js";
import { freeName } from "../text.js";
import { comment, indent, intersection, keyOf, operand, type Text, UNKNOWN, union } from "./syntax.js";

const SCALARS = [
  [STRING, "string"],
  [NUMBER, "number"],
  [BOOLEAN, "boolean"],
  [NULL, "null"],
] as const;

/**
 * Declares the type of one schema, and one for each definition that it refers to. What TypeScript cannot say
 * (bounds, patterns, `not`, conditions) is left to the validator.
 */
export function declareTypes(root: SchemaNode, name: string, taken: Set<string>): string[] {
  const names = new Map([[root, name]]);

  function nameOf(node: SchemaNode): string {
    return remembered(names, node, () => {
      const words = (pointerOf(node).split("/").at(-1) || "Root").match(/[A-Za-z\d]+/g) ?? [];
      const stem = `${name}_${words.map((word) => word[0]?.toUpperCase() + word.slice(1)).join("")}`;
      const alias = freeName(stem, (each) => taken.has(each));
      taken.add(alias);
      return alias;
    });
  }

  function print(node: SchemaNode | undefined): Text {
    if (node === undefined) return UNKNOWN;
    const written = node.allOf?.filter((part) => part.source !== undefined || part.types === NO_TYPE) ?? [];
    return intersection([
      own(node),
      node.ref ? { code: nameOf(node.ref) } : UNKNOWN,
      ...written.map(print),
      ...[node.anyOf, node.oneOf].map((branches) => (branches ? union(branches.map(print)) : UNKNOWN)),
    ]);
  }

  function own(node: SchemaNode): Text {
    if (node.values) {
      const possible = node.values.filter((value) => isPlain(value) && typeOf(value) & node.types);
      return union(possible.map((value) => ({ code: jsonKey(value) })));
    }
    const hasMembers = node.properties ?? node.required ?? node.additionalProperties ?? node.patternProperties;
    // Authors who describe members or items, and leave out `type`, mean an object or an array.
    const implied = (hasMembers ? OBJECT : NO_TYPE) | (node.items || node.prefixItems ? ARRAY : NO_TYPE);
    const types = node.types === ANY_TYPE ? implied || ANY_TYPE : node.types;
    if (types === ANY_TYPE) return UNKNOWN;
    if (types === OBJECT && !hasMembers && (node.ref ?? node.allOf ?? node.anyOf ?? node.oneOf))
      return { code: "object" };
    return union([
      ...(types & OBJECT ? [object(node)] : []),
      ...(types & ARRAY ? [array(node)] : []),
      ...SCALARS.filter(([bits]) => types & bits).map(([, code]) => ({ code })),
    ]);
  }

  /** Beside declared properties, undeclared keys get no index signature: it would hide every misspelt name. */
  function object(node: SchemaNode): Text {
    const { properties = new Map(), required = [], patternProperties, additionalProperties } = node;
    const lines = [...new Set([...properties.keys(), ...required])].map((key) => {
      const schema = properties.get(key);
      const type = schema === undefined ? { code: "{} | null" } : print(schema);
      const ending = required.includes(key) ? `: ${type.code}` : `?: ${union([type, { code: "undefined" }]).code}`;
      return `${comment(schema)}${keyOf(key)}${ending};`;
    });
    const others = union([...(patternProperties?.values() ?? []), additionalProperties].map(print));
    if (lines.length === 0) return { code: `{ [key: string]: ${others.code} }` };
    const isMap = patternProperties !== undefined || (others !== UNKNOWN && others.code !== "never");
    if (isMap) lines.push("[key: string]: unknown;");
    return { code: `{\n${indent(lines.join("\n"))}\n}` };
  }

  function array({ prefixItems = [], items, minItems = 0, maxItems = Number.POSITIVE_INFINITY }: SchemaNode): Text {
    const rest = `${operand(print(items))}[]`;
    if (prefixItems.length === 0) return { code: rest };
    const prefix = prefixItems.map((schema, index) => operand(print(schema)) + (index < minItems ? "" : "?"));
    const isClosed = rest === "never[]" || maxItems <= prefix.length;
    return { code: `[${(isClosed ? prefix : [...prefix, `...${rest}`]).join(", ")}]` };
  }

  // Printing adds the definitions that it meets, and the loop goes on to them.
  const declarations: string[] = [];
  for (const [node, alias] of names) declarations.push(`${comment(node)}export type ${alias} = ${print(node).code};`);
  return declarations;
}
