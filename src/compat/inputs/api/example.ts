import { oncePer } from "../../../collections/once.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { SchemaError } from "../../../schema/error.js";
import { derive, type SchemaNode } from "../../../schema/node.js";
import { ANY_TYPE, NULL } from "../../../schema/types.js";
import { Solver } from "../../../solver/solver.js";
import type { Description } from "./description.js";
import { encode, escapeUri, FIELD, isForm, isJson, textOf } from "./encoding.js";
import { type Body, fillIn, type Message, type Operation, type Parameter, type Schema } from "./model.js";

/** One version of a request, a response or a message. */
export interface Exchange {
  readonly description: Description;
  readonly operation: Operation;
  readonly message: Message;
  /** For a response: a code that it stands for. */
  readonly status?: string | undefined;
}

/** What an example is there to show. Whatever else is required gets a small valid value. */
export interface Focus {
  readonly parameter?: Parameter | undefined;
  readonly body?: Body | undefined;
  /** The value of that parameter or body. */
  readonly value?: JsonValue | undefined;
  readonly mediaType?: string | undefined;
  readonly headers?: JsonValue | undefined;
}

const SAMPLE_STEPS = 200_000;
const BOUNDARY = "boundary";

const samplesOf = oncePer((_: Description) => new Map<unknown, JsonValue>());

/** A whole request, response or message, as it would travel. */
export function exampleOf({ description, operation, message, status }: Exchange, focus: Focus = {}): string {
  const sample = (schema: Schema): JsonValue => sampleOf(schema, message, description);
  const valueFor = (holder: Parameter | Body): JsonValue =>
    (holder === focus.parameter || holder === focus.body) && focus.value !== undefined
      ? focus.value
      : sample(holder.schema);
  const sent = [...message.parameters.values()].filter(
    (each) => each === focus.parameter || (each.isRequired && !each.isIgnored),
  );
  const written = (place: string, write: (parameter: Parameter) => string): string[] =>
    sent.filter((each) => each.place === place).map(write);
  const encoded = (parameter: Parameter): string =>
    encode(escapeUri(parameter.name), valueFor(parameter), parameter.encoding);

  const address = fillIn(operation.address, (name) => {
    const parameter = sent.find((each) => each.place === "path" && each.name === name);
    return parameter ? encoded(parameter) : `{${name}}`;
  });
  const body = focus.body ?? (message.isBodyRequired ? message.bodies?.[0] : undefined);
  if (operation.method === undefined) {
    const headers = focus.headers ?? (body?.headers && sample(body.headers));
    const lines = Object.entries(isJsonObject(headers) ? headers : {}).map(
      ([name, value]) => `${name}: ${JSON.stringify(value)}`,
    );
    return [address, ...lines, ...(body ? ["", JSON.stringify(valueFor(body))] : [])].join("\n");
  }

  const whole = written("querystring", (each) => {
    const { mediaType = "" } = each.encoding;
    const content = contentOf(valueFor(each), mediaType);
    return isForm(mediaType) ? content : escapeUri(content);
  });
  const query = [...written("query", encoded), ...whole].join("&");
  const cookies = written("cookie", encoded).join("; ");
  const mediaType = body && (focus.mediaType ?? body.mediaType).replace(/^(\*|application)\/\*$/, "application/json");
  const lines = [
    status === undefined ? `${operation.method} ${address}${query && `?${query}`}` : `HTTP/1.1 ${status}`,
    ...written(
      "header",
      (each) =>
        `${each.name}: ${encode(each.name, valueFor(each), each.encoding, (text) => JSON.stringify(text).slice(1, -1))}`,
    ),
    ...(cookies ? [`Cookie: ${cookies}`] : []),
  ];
  if (!body || !mediaType) return lines.join("\n");
  const contentType = mediaType === "multipart/form-data" ? `${mediaType}; boundary=${BOUNDARY}` : mediaType;
  return [...lines, `Content-Type: ${contentType}`, "", contentOf(valueFor(body), mediaType, body)].join("\n");
}

function contentOf(value: JsonValue, mediaType: string, body?: Body): string {
  if (isJson(mediaType)) return JSON.stringify(value);
  if (!isJsonObject(value) || !isForm(mediaType)) return textOf(value);
  const fields = Object.entries(value);
  if (!mediaType.startsWith("multipart/")) {
    return fields.map(([name, each]) => encode(escapeUri(name), each, body?.encodings?.get(name) ?? FIELD)).join("&");
  }
  const parts = fields.flatMap(([name, each]) =>
    (Array.isArray(each) ? each : [each]).map(
      (item) => `--${BOUNDARY}\nContent-Disposition: form-data; name=${JSON.stringify(name)}\n\n${textOf(item)}`,
    ),
  );
  return [...parts, `--${BOUNDARY}--`].join("\n");
}

/** An example must not fail for a fault beside its point, so `…` stands in where no value is found. */
function sampleOf(schema: Schema, { flow }: Message, description: Description): JsonValue {
  let node: SchemaNode;
  try {
    node = description.compile(schema, flow);
  } catch (error) {
    if (error instanceof SchemaError) return "…";
    throw error;
  }
  const samples = samplesOf(description);
  if (!samples.has(node)) {
    const solver = new Solver([node], { budget: SAMPLE_STEPS });
    const visible = solver.solve([node, derive(node, { types: ANY_TYPE & ~NULL, minLength: 1 })]);
    const solution = visible.status === "found" ? visible : solver.solve([node]);
    samples.set(node, solution.status === "found" ? solution.value : "…");
  }
  return samples.get(node) as JsonValue;
}
