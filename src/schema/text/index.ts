import type { SchemaDocument } from "../document.js";
import { SchemaError } from "../error.js";
import { readJsonTree } from "./json.js";
import { MAX_JSON_BYTES, MAX_YAML_BYTES } from "./limits.js";
import type { Tree } from "./tree.js";
import { readYamlTree } from "./yaml.js";

const UTF8 = new TextDecoder("utf-8", { fatal: true });

/** Reads a JSON or YAML schema file. Throws `SchemaError` where its syntax is wrong or a key is given twice. */
export function readSchemaText(
  source: string | Uint8Array,
  { uri, name }: Pick<SchemaDocument, "uri" | "name">,
): SchemaDocument {
  const refuse = (reason: string): never => {
    throw new SchemaError({ file: name, pointer: "" }, reason);
  };
  const limitSize = (limit: number, syntax: string): void => {
    if (source.length > limit) refuse(`a ${syntax} file may be at most ${limit / 2 ** 20} MB`);
  };

  limitSize(MAX_JSON_BYTES, "schema");
  const text = decode(source) ?? refuse("the file is not UTF-8 text; save it as UTF-8");
  if (!/\S/.test(text)) refuse("the file is empty");

  let tree: Tree | undefined;
  if (isYaml(name, text)) {
    limitSize(MAX_YAML_BYTES, "YAML");
    tree = readYamlTree(text, name);
  }
  const readTree = (): Tree => (tree ??= readJsonTree(text, name));
  return { uri, name, value: readTree().value, locate: (pointer) => readTree().locate(pointer) };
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
  return /\.ya?ml$/i.test(name) || !(/\.json$/i.test(name) || /^\s*[{[/]/.test(text));
}
