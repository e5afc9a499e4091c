import { pathToFileURL } from "node:url";
import type { SchemaDocument } from "../../schema/document.js";
import { readSchemaText } from "../../schema/text/index.js";
import { displayName } from "./disk.js";

export function parseFile(path: string, content: Uint8Array | string, name = displayName(path)): SchemaDocument {
  return readSchemaText(content, { uri: pathToFileURL(path).href, name });
}
