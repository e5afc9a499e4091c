import { oncePer } from "../collections/once.js";
import { pathExcerpt } from "../json/excerpt.js";
import { type Decoded, decode, isBytes } from "../json/parse/decode.js";
import type { LearningParser } from "../json/parse/learned/parser.js";
import { faultIn, PARSE_LIMITS } from "../json/parse.js";
import type { JsonValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import type { Issue } from "../validate/issue.js";
import { Validator } from "../validate/validator.js";
import { type Checked, issue, messageOf } from "./issues.js";
import { NotJsonError, snapshot } from "./plain.js";

/** Only such an escape, or the text's own lone surrogate, can put one in a value. */
const SURROGATE_ESCAPE = /\\ud[89a-f]/i;

/** A frozen copy of a value, or of what JSON text or bytes hold. */
export function readDocument(input: unknown, limits = PARSE_LIMITS, parser?: LearningParser): Checked<JsonValue> {
  if (!isText(input)) return readValue(input);
  const decoded = decode(input, limits, parser);
  const fault = decoded.ok ? faultIn(decoded, limits) : decoded;
  if (fault !== undefined) return { ok: false, issues: issue(fault.code, fault.message, fault.path) };
  const { text, value } = decoded as Decoded;
  // No one else holds a value that has just been parsed, so it needs no copy.
  return text?.isWellFormed() && !SURROGATE_ESCAPE.test(text)
    ? { ok: true, value: freeze(value as JsonValue) }
    : readValue(value);
}

export function freeze<Parsed>(value: Parsed): Parsed {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) for (const item of value) freeze(item);
  else for (const key of Object.keys(value)) freeze(value[key as keyof Parsed]);
  return Object.freeze(value);
}

export function isText(input: unknown): input is string | NodeJS.ArrayBufferView | ArrayBuffer {
  return typeof input === "string" || isBytes(input);
}

/** A frozen copy of a value. Here a string is a string. */
export function readValue(value: unknown): Checked<JsonValue> {
  try {
    return { ok: true, value: snapshot(value as JsonValue) };
  } catch (error) {
    if (error instanceof NotJsonError)
      return { ok: false, issues: issue("not_json", error.reason, pathExcerpt(error.path)) };
    return { ok: false, issues: issue("not_json", `Reading it threw: ${messageOf(error)}`) };
  }
}

const validatorOf = oncePer((node: SchemaNode) => new Validator(node));

export function accepts(node: SchemaNode, value: JsonValue): boolean {
  return validatorOf(node).test(value);
}

export function issuesOf(node: SchemaNode, value: JsonValue): readonly Issue[] {
  return validatorOf(node).issues(value);
}
