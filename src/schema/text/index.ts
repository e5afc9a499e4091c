import { parseJson } from "../../json/parse.js";
import type { SchemaDocument } from "../document.js";
import { SchemaError } from "../error.js";
import { ExactJsonReader } from "./json.js";
import { JsonLocator } from "./json-locator.js";
import { MAX_JSON_BYTES, MAX_NESTING, MAX_YAML_BYTES } from "./limits.js";
import { type LocatedTree, Tree } from "./tree.js";
import { readYamlTree } from "./yaml.js";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

const yamlTrees = new WeakMap<SchemaDocument, LocatedTree>();

/**
 * Reads a JSON, JSONC or YAML schema file. Throws `SchemaError` where its syntax is wrong or a key has two values.
 * If `similar` is another version of it, that may save time.
 */
export function readSchemaText(
  source: string | Uint8Array,
  { uri, name }: Pick<SchemaDocument, "uri" | "name">,
  similar?: SchemaDocument,
): SchemaDocument {
  const refuse = (reason: string): never => {
    throw new SchemaError({ file: name, pointer: "" }, reason);
  };
  const limitSize = (limit: number, syntax: string): void => {
    if (source.length > limit) refuse(`a ${syntax} file may be at most ${limit / 2 ** 20} MB`);
  };

  limitSize(MAX_JSON_BYTES, "schema");
  const text = decode(source);
  // UTF-16 puts a zero byte beside each ASCII character, and neither JSON nor YAML may hold one.
  const isUtf16 = typeof source === "string" ? source.slice(0, 4).includes("\0") : source.subarray(0, 4).includes(0);
  if (isUtf16 || text === undefined)
    return refuse(`the file is ${isUtf16 ? "UTF-16" : "not UTF-8"} text; save it as UTF-8`);
  if (!/\S/.test(text)) refuse("the file is empty");

  if (isYaml(name, text)) {
    limitSize(MAX_YAML_BYTES, "YAML");
    const tree = readYamlTree(text, name, similar && yamlTrees.get(similar));
    const document: SchemaDocument = { uri, name, value: tree.value, locate: (pointer) => tree.locate(pointer) };
    yamlTrees.set(document, tree);
    return document;
  }
  // Most files are valid JSON whose numbers a double holds.
  const parsed = parseJson(text, { maxBytes: MAX_JSON_BYTES, maxDepth: MAX_NESTING });
  const [tree, isJsonc] = [new Tree(text, name), /\.jsonc$/i.test(name)];
  const locator = new JsonLocator(tree, isJsonc);
  const value = parsed.ok ? parsed.value : new ExactJsonReader(tree, isJsonc).whole();
  return { uri, name, value, locate: (pointer) => locator.locate(pointer) };
}

function decode(source: string | Uint8Array): string | undefined {
  if (typeof source === "string") return source.replace(/^\uFEFF/, "");
  try {
    return UTF8.decode(source);
  } catch {
    return undefined;
  }
}

/** By the extension or, where there is none that we know, by whether the text starts as JSON would. */
function isYaml(name: string, text: string): boolean {
  return /\.ya?ml$/i.test(name) || !(/\.jsonc?$/i.test(name) || /^\s*[{[/]/.test(text));
}
