import { MODES } from "../../compat/policy.js";
import { appendPointer } from "../../json/pointer.js";
import { getOwn, isJsonObject } from "../../json/value.js";
import { DIALECT_NAMES } from "../../schema/dialects.js";
import { locationIn, type SchemaDocument } from "../../schema/document.js";
import { SchemaError } from "../../schema/error.js";
import { RULE_LEVELS, type Settings } from "./settings.js";

/** What a setting must be, in words and as a test. */
type Field = readonly [expected: string, test: (value: unknown) => boolean];

const isText = (value: unknown): boolean => typeof value === "string" && value !== "";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const oneOf = (words: readonly string[]): Field => [
  `one of ${words.map((word) => `"${word}"`).join(", ")}`,
  (value) => words.includes(value as string),
];
const LEVEL = oneOf(RULE_LEVELS);
const GLOBS: Field = ["a list of paths or globs", isTexts];

const POLICY: Record<string, Field> = {
  mode: oneOf(MODES),
  dialect: oneOf(DIALECT_NAMES),
  formats: [
    '"assert", "annotate" or { "annotate": [format names] }',
    (value) =>
      isJsonObject(value)
        ? Object.keys(value).length === 1 && isTexts(value.annotate)
        : value === "assert" || value === "annotate",
  ],
  writers: oneOf(["declared", "any"]),
  budget: ["a whole number from 1 up", (value) => Number.isSafeInteger(value) && (value as number) > 0],
  rules: [
    `an object from a rule's id to ${LEVEL[0]}`,
    (value) => isJsonObject(value) && Object.values(value).every(LEVEL[1]),
  ],
  failOn: oneOf(["error", "warning"]),
};
const OVERRIDE: Record<string, Field> = { files: GLOBS, ...POLICY };
const SETTINGS: Record<string, Field> = {
  paths: GLOBS,
  exclude: GLOBS,
  resources: [
    "an object from the start of a URI to a folder",
    (value) => isJsonObject(value) && Object.values(value).every(isText),
  ],
  overrides: [
    'a list of objects, each with "files"',
    (value) => Array.isArray(value) && value.every((entry) => isJsonObject(entry) && "files" in entry),
  ],
  ...POLICY,
  $schema: ["a URI", isText],
};

/** A misspelt setting is refused, since ignoring it could leave the gate weaker than its author believes. */
export function readSettings(document: SchemaDocument): Settings {
  const check = (value: unknown, fields: Record<string, Field>, pointer: string): void => {
    if (!isJsonObject(value)) throw new SchemaError(locationIn(document, pointer), "the settings must be an object");
    for (const [key, given] of Object.entries(value)) {
      const field = getOwn(fields, key);
      if (field?.[1](given)) continue;
      const reason = field
        ? `"${key}" must be ${field[0]}`
        : `unknown setting ${JSON.stringify(key)}. The settings here are ${Object.keys(fields).join(", ")}`;
      throw new SchemaError(locationIn(document, appendPointer(pointer, key)), reason);
    }
  };
  check(document.value, SETTINGS, "");
  const settings = document.value as Settings;
  for (const [index, override] of (settings.overrides ?? []).entries()) {
    check(override, OVERRIDE, `/overrides/${index}`);
  }
  return settings;
}
