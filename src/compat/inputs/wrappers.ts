import { appendPointer } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { versionOf } from "./api-dialect.js";
import { couldBeSchema, hasSchemaStructure, isPlainlySchema } from "./resemblance.js";

/** A document that holds schemas, and that no reader here understands. */
export interface Wrapper {
  /** What it is, as in "a Kubernetes CRD". */
  readonly noun: string;
  /** Where one of its schemas is, if that is a JSON Schema. */
  readonly pointer?: string;
}

const API_KEYS = ["swagger", "openapi", "asyncapi"] as const;

const KNOWN: [noun: string, test: (value: Record<string, unknown>) => boolean][] = [
  ["a Kubernetes CRD", ({ kind }) => kind === "CustomResourceDefinition" || kind === "CompositeResourceDefinition"],
  [
    "an API description in a version that is not read",
    (value) =>
      API_KEYS.some((key) => versionOf(value, key)) && ("paths" in value || "channels" in value || "info" in value),
  ],
  ["an OpenRPC description", ({ openrpc }) => typeof openrpc === "string"],
  ["a Google API discovery document", ({ discoveryVersion }) => typeof discoveryVersion === "string"],
  ["an Avro schema", ({ type, fields }) => type === "record" && Array.isArray(fields)],
];

/** A wrapper that says what it is. */
export function knownWrapper(value: Record<string, unknown>): Wrapper | undefined {
  const noun = KNOWN.find(([, test]) => test(value))?.[0];
  return noun === undefined ? undefined : { ...otherWrapper(value), noun };
}

/** Any value with a schema somewhere inside it. The shallowest one is named. */
export function otherWrapper(root: unknown): Wrapper | undefined {
  const seen = new Set<unknown>([root]);
  const queue = typeof root === "object" && root !== null ? [{ holder: root, pointer: "" }] : [];
  for (const { holder, pointer } of queue) {
    for (const [key, value] of Object.entries(holder)) {
      if (isEmbeddedSchema(key, value)) return { noun: "a wrapper of schemas", pointer: appendPointer(pointer, key) };
      if (typeof value !== "object" || value === null || seen.has(value)) continue;
      seen.add(value);
      queue.push({ holder: value, pointer: appendPointer(pointer, key) });
    }
  }
  return undefined;
}

/** Under a key such as `schema` or `body_schema`, less is proof enough. Registries keep the schema there as text. */
function isEmbeddedSchema(key: string, value: unknown): boolean {
  if (isPlainlySchema(value)) return true;
  if (!/schema(?:\.json)?$/i.test(key)) return false;
  if (typeof value === "string") return /^\s*\{.*"(?:\$schema|type|properties)"\s*:/s.test(value);
  return isJsonObject(value) && hasSchemaStructure(value) && couldBeSchema(value);
}
