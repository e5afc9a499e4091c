import { apiDialectOf } from "../compat/inputs/api-dialect.js";
import type { Side } from "../compat/options.js";
import { classifyInput } from "../compat/recognize.js";
import { InputError } from "../json/input-error.js";
import { childAt } from "../json/pointer.js";
import { type ExactValue, isJsonObject } from "../json/value.js";
import { documentOf } from "../schema/document.js";
import { SchemaError } from "../schema/error.js";
import type { DialectName } from "../schema/options.js";
import { compileSchema } from "../schema/schema-set.js";
import { Shapes } from "../schema/shapes.js";
import { dialectOfDocument } from "../workspace/files/parse.js";
import { partOf } from "../workspace/schemas/argument.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { isDraft, versionedName } from "../workspace/version-name.js";
import { embedReferences } from "./embed.js";

/**
 * The JSON text of a schema that means the same by itself, with no other file and no setting.
 * For a draft or a normalized form, `label` replaces the `next` or the version that its id ends in.
 * `fragment` picks one subschema.
 */
export function snapshotOf(files: SchemaFiles, path: string, label: string, fragment?: string): string {
  const part = partOf(files.side(path, { formats: "assert" }), fragment);
  const defaultDialect = apiDialectOf(part.document.value);
  const dialect = defaultDialect
    ? part.set.with({ defaultDialect }).rootOf(part.document).dialect.name
    : files.policyOf(path).dialect;
  const side = asRoot(part, dialect);
  const { set, document } = side;
  const root = set.compile(document);
  set.definitions(document);

  const { uri, idKeyword } = dialectOfDocument(document, dialect);
  const id = childAt(document.value, idKeyword);
  const isRelabelled = isDraft(path) || label === "normalized";
  const newId = typeof id === "string" && isRelabelled ? relabelled(id, label) : id;
  // A `$schema` would make a schema of what is none, such as a list of tools.
  const takesDraft = dialect !== undefined || classifyInput(document.value).kind === "schema";
  const lacksDraft = takesDraft && childAt(document.value, "$schema") === undefined;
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
      const copy = compileSchema(snapshot, { dialect, refusesOpaquePatterns: false });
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

/** A subschema becomes a schema that is no more than a reference to it. */
function asRoot({ set, document, fragment }: Side, dialect: DialectName | undefined): Side {
  if (fragment === undefined) return { set, document };
  // So that a missing one is reported in the user's file.
  set.compile(document, fragment);
  const value = { $schema: dialectOfDocument(document, dialect).uri, $ref: `${document.uri}#${fragment}` };
  return { set, document: documentOf(value, document.name) };
}

/** A draft often starts as a copy of the last version, whose id it must not keep. */
function relabelled(id: string, label: string): string {
  const [, head = "", name = "", tail = ""] = /^(.*[/:@])(.+?)((?:\.[a-z]+)*#?)$/s.exec(id) ?? [];
  const [old] = /(?<![a-z\d])(?:next|v?\d[\d.-]*)$/i.exec(name) ?? [];
  if (old === undefined || (old !== "next" && versionedName(name) === undefined)) return id;
  const prefix = /^v/.test(old) && /^\d/.test(label) ? "v" : "";
  return head + name.slice(0, -old.length) + prefix + label + tail;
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
