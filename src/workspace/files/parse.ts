import { pathToFileURL } from "node:url";
import { childAt } from "../../json/pointer.js";
import { dialectNamed, officialDialect } from "../../schema/detect-dialect.js";
import type { Dialect } from "../../schema/dialects.js";
import type { SchemaDocument } from "../../schema/document.js";
import type { DialectName } from "../../schema/options.js";
import { readSchemaText } from "../../schema/text/index.js";
import { displayName } from "./disk.js";

/** An API description may refer to a schema in another language. Its value is its text, to tell whether it changed. */
const OTHER_LANGUAGE = /\.(?:proto|xsd|graphql)$/i;

export function parseFile(
  path: string,
  content: Uint8Array | string,
  name = displayName(path),
  similar?: SchemaDocument,
): SchemaDocument {
  const uri = pathToFileURL(path).href;
  if (OTHER_LANGUAGE.test(path)) return { uri, name, value: Buffer.from(content).toString().replaceAll("\r\n", "\n") };
  return readSchemaText(content, { uri, name }, similar);
}

export function dialectOfDocument({ value }: SchemaDocument, fallback: DialectName | undefined): Dialect {
  return officialDialect(childAt(value, "$schema")) ?? dialectNamed(fallback ?? "2020-12");
}

/** The id at the top of a schema of any draft. */
export function idOf(schema: unknown): string | undefined {
  const id = childAt(schema, "$id") ?? childAt(schema, "id");
  return typeof id === "string" ? id : undefined;
}
