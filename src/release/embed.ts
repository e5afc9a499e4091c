import { parse } from "node:path";
import { remembered } from "../collections/once.js";
import type { Side } from "../compat/options.js";
import { childAt, formatPointer, parsePointer, valueAt } from "../json/pointer.js";
import { type ExactObject, type ExactValue, isJsonObject } from "../json/value.js";
import type { SchemaDocument } from "../schema/document.js";
import { pointerOf, type SchemaNode } from "../schema/node.js";
import type { DialectName } from "../schema/options.js";
import { dialectOfDocument } from "../workspace/files/parse.js";
import { freeName } from "../workspace/text.js";

/** What would move the base of references, or is not needed, in a subschema that is lifted out of its file. */
const LEFT_BEHIND = new Set(["$schema", "$id", "id", "$anchor", "$defs", "definitions"]);

/**
 * A copy of a compiled schema whose definitions hold all that it refers to in other files.
 * - `parts` lifts out just the subschemas in use, which reads best, but holds only within one draft.
 * - `files` embeds each file whole, under an id and its own `$schema`.
 */
export function embedReferences(side: Side, way: "parts" | "files", fallback: DialectName | undefined): ExactValue {
  const { set, document: main } = side;
  const targets = new Map<unknown, SchemaNode>();
  for (const { from, keyword, to } of set.references) {
    if (keyword === "$ref" && to.document.uri.startsWith("file:")) targets.set(from.source, to);
  }
  const { legacy, idKeyword } = dialectOfDocument(main, fallback);
  const keyword = legacy ? "definitions" : "$defs";
  const taken = new Set(Object.keys(childAt(main.value, keyword) ?? {}));
  const embedded = new Map<string, { name: string; document: SchemaDocument; pointer: string }>();

  const nameFor = (document: SchemaDocument, pointer: string): string =>
    remembered(embedded, `${document.uri}#${pointer}`, () => {
      const stem = (parsePointer(pointer)?.at(-1) ?? parse(document.name).name).replace(/[^\w.-]/g, "_");
      const name = freeName(stem, (each) => taken.has(each));
      taken.add(name);
      return { name, document, pointer };
    }).name;
  const addressOf = (to: SchemaNode, written: string, within: SchemaDocument): string => {
    const fragment = `#${encodeURI(pointerOf(to)).replaceAll("#", "%23")}`;
    if (to.document === within && written.startsWith("#") && (way === "files" || within === main)) return written;
    if (to.document === main) return way === "parts" ? fragment : `${childAt(main.value, idKeyword) ?? ""}${fragment}`;
    if (way === "files") return `${idOf(nameFor(to.document, ""))}${fragment}`;
    return `#${formatPointer([keyword, nameFor(to.document, pointerOf(to))])}`;
  };
  const copy = (value: ExactValue, within: SchemaDocument, omitted?: ReadonlySet<string>): ExactValue => {
    if (Array.isArray(value)) return value.map((item) => copy(item, within));
    if (!isJsonObject(value)) return value;
    const to = targets.get(value);
    const members = Object.entries(value).filter(([key]) => !omitted?.has(key));
    return Object.fromEntries(
      members.map(([key, member]) => [
        key,
        to && key === "$ref" ? addressOf(to, member as string, within) : copy(member, within),
      ]),
    );
  };

  const result = copy(main.value as ExactValue, main) as ExactObject;
  const definitions: [string, ExactValue][] = [];
  // The map grows while it is walked, as the copies refer to more.
  for (const { name, document, pointer } of embedded.values()) {
    const source = valueAt(document.value, parsePointer(pointer) ?? []) as ExactValue;
    if (way === "parts") {
      definitions.push([name, copy(source, document, LEFT_BEHIND)]);
      continue;
    }
    const content = copy(source, document, new Set(["$schema", "$id", "id"]));
    const head = { $schema: dialectOfDocument(document, fallback).uri, [idKeyword]: idOf(name) };
    definitions.push([name, { ...head, ...(isJsonObject(content) ? content : { allOf: [content] }) }]);
  }
  if (definitions.length === 0) return result;
  return { ...result, [keyword]: { ...(result[keyword] as ExactObject), ...Object.fromEntries(definitions) } };
}

const idOf = (name: string): string => `urn:schemaferry:embedded:${name}`;
