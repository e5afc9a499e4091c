import { pathToFileURL } from "node:url";
import { childAt } from "../../json/pointer.js";
import { dialectNamed, officialDialect } from "../../schema/detect-dialect.js";
import type { Dialect } from "../../schema/dialects.js";
import type { SchemaDocument } from "../../schema/document.js";
import type { DialectName } from "../../schema/options.js";
import { readSchemaText } from "../../schema/text/index.js";
import { displayName } from "./disk.js";

export function parseFile(path: string, content: Uint8Array | string, name = displayName(path)): SchemaDocument {
  return readSchemaText(content, { uri: pathToFileURL(path).href, name });
}

export function dialectOfDocument({ value }: SchemaDocument, fallback: DialectName | undefined): Dialect {
  return officialDialect(childAt(value, "$schema")) ?? dialectNamed(fallback ?? "2020-12");
}
