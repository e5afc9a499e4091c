import { InputError } from "../../json/input-error.js";
import { childAt } from "../../json/pointer.js";
import { type ExactValue, isJsonObject } from "../../json/value.js";
import { documentOf, type SchemaDocument } from "../../schema/document.js";
import { SchemaError } from "../../schema/error.js";
import type { DialectName } from "../../schema/options.js";
import { compileSchema } from "../../schema/schema-set.js";
import { Shapes } from "../../schema/shapes.js";
import { dialectOfDocument } from "../files/parse.js";
import type { SchemaFiles } from "../files/schema-files.js";
import { stemOf } from "../registry/version-name.js";
import { embedReferences } from "./embed.js";

/**
 * The JSON text of a schema that means the same by itself, with no other file and no setting.
 * `label` takes the place of `next`, or for the normalized form of the version, at the end of its id, and `fragment` picks one subschema.
 */
export function snapshotOf(files: SchemaFiles, path: string, label: string, fragment?: string): string {
  const { dialect } = files.policyOf(path);
  const file = files.side(path, { formats: "assert" });
  const side = fragment === undefined ? file : { ...file, document: pointerTo(file.document, fragment, dialect) };
  const { set, document } = side;
  const root = set.compile(document);
  set.definitions(document);

  const { uri, idKeyword } = dialectOfDocument(document, dialect);
  const id = childAt(document.value, idKeyword);
  const ownName = new RegExp(String.raw`\b${stemOf(path).replace(/\W/g, "\\$&")}(?=(?:\.[a-z]+)*#?$)`);
  const isRegistered = stemOf(path) === "next" || label === "normalized";
  const newId = typeof id === "string" && isRegistered ? id.replace(ownName, label) : id;
  const lacksDraft = dialect !== undefined && childAt(document.value, "$schema") === undefined;
  const refersOut = set.references.some(({ from }) => !String(from.source?.$ref ?? "#").startsWith("#"));
  if (!refersOut && !lacksDraft && newId === id && path.endsWith(".json")) {
    return new TextDecoder().decode(files.content(path));
  }

  for (const way of ["parts", "files"] as const) {
    const value = embedReferences(side, way, dialect);
    const snapshot = isJsonObject(value)
      ? { ...(lacksDraft && { $schema: uri }), ...value, ...(typeof newId === "string" && { [idKeyword]: newId }) }
      : value;
    try {
      const copy = compileSchema(snapshot, { dialect });
      const shapes = new Shapes([root, copy]);
      if (shapes.of(root) === shapes.of(copy)) return `${indented(snapshot, "")}\n`;
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
    }
  }
  throw new InputError(
    `${document.name} cannot be made self-contained with its meaning kept. Copy what it refers to into its definitions.`,
  );
}

/** A schema that is no more than a reference into a file. */
function pointerTo(target: SchemaDocument, fragment: string, dialect: DialectName | undefined): SchemaDocument {
  const value = { $schema: dialectOfDocument(target, dialect).uri, $ref: `${target.uri}#${fragment}` };
  return documentOf(value, target.name);
}

/** As `JSON.stringify` indents, but with every digit of a number that a double would round. */
function indented(value: ExactValue, margin: string): string {
  if (!Array.isArray(value) && !isJsonObject(value))
    return typeof value === "string" ? JSON.stringify(value) : `${value}`;
  const inner = `${margin}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const lines = Object.entries(value).map(
    ([key, member]) => `${inner}${Array.isArray(value) ? "" : `${JSON.stringify(key)}: `}${indented(member, inner)}`,
  );
  return lines.length === 0 ? `${open}${close}` : `${open}\n${lines.join(",\n")}\n${margin}${close}`;
}
