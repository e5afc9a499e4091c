import { isJsonObject } from "../json/value.js";
import { officialDialect } from "../schema/detect-dialect.js";
import { isAssertion } from "../schema/dialects.js";
import { isModel } from "../schema/model.js";
import { apiDialectOf, versionOf } from "./inputs/api-dialect.js";
import { outputSchemaIn } from "./inputs/output-format.js";
import { partOf } from "./inputs/part.js";
import {
  couldBeSchema,
  isGroupOfSchemas,
  isPlainlySchema,
  isSchemaKey,
  isSchemaShaped,
  looksLikeSchema,
} from "./inputs/resemblance.js";
import { toolFormOf, toolListIn } from "./inputs/tools/forms.js";
import { knownWrapper, otherWrapper, type Wrapper } from "./inputs/wrappers.js";
import type { Side } from "./options.js";

const NOUNS = {
  schema: "a schema",
  "schema-map": "a map of schemas",
  "output-format": "a structured-output format",
  tools: "a list of tools",
  task: "a tool or a task contract",
  openapi: "an OpenAPI description",
  asyncapi: "an AsyncAPI description",
  data: "plain data",
} as const;

/** The kinds of document that are read. A bundle of definitions is a `schema`, and a single tool a `task`. */
export type DocumentKind = Exclude<keyof typeof NOUNS, "data">;

/** What an input is. `unread` holds schemas that cannot be compared, so a change to it must never pass. */
export type InputClass =
  { readonly kind: DocumentKind | "data"; readonly noun: string } | ({ readonly kind: "unread" } & Wrapper);

/**
 * The one place where the library and the command decide what a parsed input is. `isNamed` says that the user handed
 * over this very input, so that one keyword among unknown keys is enough to make it a schema.
 */
export function classifyInput(value: unknown, isNamed = false): InputClass {
  const kind = kindOf(value, isNamed);
  return typeof kind === "string" ? { kind, noun: NOUNS[kind] } : { kind: "unread", ...kind };
}

/** The places that hold nothing but named schemas. */
const MAP = /^\/(?:\$defs|definitions|components\/schemas)$/;
const IN_MAP = /\/(?:\$defs|definitions|schemas|properties)\/[^/]*$/;

/** What one side of a comparison is: its file, or the part that its fragment names. */
export function classifySide(side: Side): InputClass {
  const { value, pointer } = partOf(side);
  const as = (kind: DocumentKind): InputClass => ({ kind, noun: NOUNS[kind] });
  // The compiler finds an anchor, and reports a pointer that leads nowhere.
  if (value === undefined) return as("schema");
  if (MAP.test(pointer) && isJsonObject(value)) return as("schema-map");
  const input = classifyInput(value, true);
  return input.kind === "data" && isJsonObject(value) && (side.isSchema || IN_MAP.test(pointer)) ? as("schema") : input;
}

function kindOf(value: unknown, isNamed: boolean): keyof typeof NOUNS | Wrapper {
  if (typeof value === "boolean" || isModel(value)) return "schema";
  if (isJsonObject(value) && isUsualSchema(value)) return "schema";
  if (toolListIn(value)) return "tools";
  if (!isJsonObject(value)) return otherWrapper(value) ?? "data";
  // The compiler says what is wrong with a bare shape, such as `{ id: z.string() }`.
  if (Object.values(value).some(isModel)) return "schema";
  if (apiDialectOf(value)) return versionOf(value, "asyncapi") ? "asyncapi" : "openapi";
  const wrapper = knownWrapper(value);
  if (wrapper) return wrapper;
  if (isSchemaShaped(value.inputSchema) || (value.inputSchema === undefined && toolFormOf(value))) return "task";
  if (outputSchemaIn(value)) return "output-format";
  if (isManifest(value)) return "data";
  if (isSchemaMap(value, isNamed)) return "schema-map";
  if (!looksLikeSchema(value)) return otherWrapper(value) ?? (isNamed && couldBeSchema(value) ? "schema" : "data");
  // A root that asserts nothing would pass every change to the schemas under its unknown keys.
  if (Object.keys(value).some(isAssertion)) return "schema";
  return otherWrapper(Object.fromEntries(Object.entries(value).filter(([key]) => !isSchemaKey(key)))) ?? "schema";
}

/** It names its draft and has only the keys of a schema, so it is none of the other kinds, which take longer to rule out. */
function isUsualSchema(value: Record<string, unknown>): boolean {
  const keys = Object.keys(value);
  return (
    officialDialect(value.$schema) !== undefined &&
    keys.every((key) => key === "$schema" || key === "id" || isSchemaKey(key)) &&
    keys.some(isAssertion) &&
    !isManifest(value)
  );
}

/** A `package.json`, which may describe an editor extension's settings with a schema. */
function isManifest({ type, dependencies, engines, name }: Record<string, unknown>): boolean {
  return (
    type === "module" ||
    type === "commonjs" ||
    (typeof name === "string" && isJsonObject(engines)) ||
    (type === undefined &&
      isJsonObject(dependencies) &&
      Object.values(dependencies).some((each) => typeof each === "string"))
  );
}

/** Every member is a schema, and none is a further wrapper. */
function isSchemaMap(value: Record<string, unknown>, isNamed: boolean): boolean {
  const members = Object.values(value);
  return (
    isGroupOfSchemas(value) &&
    (isNamed || members.some(isPlainlySchema)) &&
    members.every((member) => !isJsonObject(member) || looksLikeSchema(member) || couldBeSchema(member))
  );
}
