import { type ParseLimits, parseJson } from "../json/parse.js";
import type { JsonValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import type { Issue } from "../validate/issue.js";
import { Validator } from "../validate/validator.js";
import { type Checked, messageOf } from "./issues.js";
import { NotJsonError, snapshot } from "./plain.js";

/** A frozen copy of a value, or of what JSON text or bytes hold. */
export function readDocument(input: unknown, limits?: ParseLimits): Checked<JsonValue> {
  if (!isText(input)) return readValue(input);
  const parsed = parseJson(input, limits);
  if (parsed.ok) return readValue(parsed.value);
  return { ok: false, issues: [{ path: parsed.path, code: parsed.code, message: parsed.message }] };
}

export function isText(input: unknown): input is string | NodeJS.ArrayBufferView | ArrayBuffer {
  return typeof input === "string" || ArrayBuffer.isView(input) || input instanceof ArrayBuffer;
}

/** A frozen copy of a value. Here a string is a string. */
export function readValue(value: unknown): Checked<JsonValue> {
  try {
    return { ok: true, value: snapshot(value as JsonValue) };
  } catch (error) {
    const [path, message] =
      error instanceof NotJsonError ? [error.path, error.reason] : ["", `Reading it threw: ${messageOf(error)}`];
    return { ok: false, issues: [{ path, code: "not_json", message }] };
  }
}

const validators = new WeakMap<SchemaNode, Validator>();

function validatorOf(node: SchemaNode): Validator {
  const validator = validators.get(node) ?? new Validator(node);
  validators.set(node, validator);
  return validator;
}

export function accepts(node: SchemaNode, value: JsonValue): boolean {
  return validatorOf(node).test(value);
}

export function issuesOf(node: SchemaNode, value: JsonValue): readonly Issue[] {
  const validator = validatorOf(node);
  return validator.test(value) ? [] : validator.issues(value);
}
