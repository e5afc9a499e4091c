// Judges a request or a response, given as text, by an OpenAPI description. It shares no code with the product: the
// text is parsed here, the schemas are restated in 2020-12 here, and Hyperjump validates the values.
import { oracleFor } from "../support/hyperjump.js";

// biome-ignore lint/suspicious/noExplicitAny: descriptions are read loosely, and a wrong guess fails the run.
type Json = any;

const RANGES: Record<string, [number, number]> = { int32: [-(2 ** 31), 2 ** 31 - 1], int64: [-(2 ** 63), 2 ** 63] };
const FORMATS = ["date", "date-time", "uri", "uuid", "email"];
const CHILD_MAPS = ["properties", "patternProperties", "dependentSchemas"];
const CHILDREN = [
  "items",
  "prefixItems",
  "additionalProperties",
  "allOf",
  "anyOf",
  "oneOf",
  "not",
  "contains",
  "if",
  "then",
  "else",
  "propertyNames",
  "unevaluatedItems",
  "unevaluatedProperties",
];

export class ApiOracle {
  constructor(private readonly api: Json) {}

  /** `name` is the operation, as a finding names it. */
  async accepts(name: string, example: string): Promise<boolean> {
    const [, webhook, method = "", template = ""] = /^(the webhook )?(\S+) (.*)$/.exec(name) ?? [];
    const shapeOf = (path: string): string => path.replace(/\{.*?\}/g, "{}");
    const [path = "", item] =
      Object.entries<Json>((webhook ? this.api.webhooks : this.api.paths) ?? {}).find(
        ([key]) => shapeOf(key) === shapeOf(template),
      ) ?? [];
    const operation = item?.[method.toLowerCase()];
    if (!operation) return false;
    const [head = "", ...rest] = example.split("\n\n");
    const [start = "", ...lines] = head.split("\n");
    const headers = new Headers(lines.map((line) => line.split(/: (.*)/s, 2) as [string, string]));
    const [type, body] = [headers.get("content-type")?.replace(/;.*/, ""), rest.join("\n\n")];
    const status = /^HTTP\/1.1 (\d+)/.exec(start)?.[1];
    const omitted = Boolean(webhook) === (status === undefined) ? "writeOnly" : "readOnly";
    const isValid = async (schema: Json, value: unknown): Promise<boolean> =>
      (await oracleFor(this.standalone(schema ?? {}, omitted), "assert"))(value);
    const hasValidBody = async (content: Json): Promise<boolean> => {
      const media = content?.[type as string] ?? content?.["*/*"];
      return media !== undefined && isValid(media.schema, this.parsed(body, type as string, media.schema));
    };

    if (status !== undefined) {
      const { responses = {} } = operation;
      const response = this.resolved(
        responses[status] ?? responses[`${status[0]}XX`] ?? (status >= "400" ? responses.default : undefined),
      );
      const content = response?.content ?? this.swaggerContent(operation, "produces", response?.schema);
      return response !== undefined && (type === undefined || hasValidBody(content));
    }
    const url = new URL(start.replace(/^\S+ \/?/, "/"), "https://api.invalid");
    const parameters = [...(item.parameters ?? []), ...(operation.parameters ?? [])].map((each) => this.resolved(each));
    const segments =
      new RegExp(`^${path.replace(/\./g, "\\.").replace(/\{.*?\}/g, "(.*?)")}$`).exec(url.pathname) ?? [];
    const names = [...path.matchAll(/\{(.*?)\}/g)].map(([, each]) => each);
    for (const { in: place, name: key, required, schema, ...keywords } of parameters) {
      if (place === "body") continue;
      const segment = segments[names.indexOf(key) + 1];
      const texts =
        place === "query"
          ? url.searchParams.getAll(key)
          : [place === "path" ? segment && decodeURIComponent(segment) : headers.get(key)].filter(
              (text) => typeof text === "string",
            );
      if (
        texts.length === 0 ? required : !(await isValid(schema ?? keywords, this.fromText(texts, schema ?? keywords)))
      )
        return false;
    }
    const declared = this.resolved(operation.requestBody) ?? parameters.find((each) => each.in === "body");
    if (type === undefined) return declared?.required !== true;
    return hasValidBody(declared?.content ?? this.swaggerContent(operation, "consumes", declared?.schema));
  }

  private swaggerContent(operation: Json, key: string, schema: Json): Json {
    const types: string[] = operation[key] ?? this.api[key] ?? ["application/json"];
    return schema && Object.fromEntries(types.map((type) => [type, { schema }]));
  }

  private resolved(value: Json): Json {
    if (typeof value?.$ref !== "string") return value;
    return this.resolved(
      value.$ref
        .split("/")
        .slice(1)
        .reduce((at: Json, step: string) => at[step], this.api),
    );
  }

  private parsed(body: string, type: string, schema: Json): unknown {
    if (type !== "application/x-www-form-urlencoded")
      return /json/.test(type) ? JSON.parse(body) : this.fromText([body], schema);
    const form = new URLSearchParams(body);
    const fields = this.resolved(schema)?.properties ?? {};
    return Object.fromEntries([...form.keys()].map((key) => [key, this.fromText(form.getAll(key), fields[key])]));
  }

  private fromText(texts: string[], written: Json): unknown {
    const schema = this.resolved(written) ?? {};
    if (schema.type === "array") return texts.map((text) => this.fromText([text], schema.items));
    if (texts.length > 1) return texts;
    try {
      return schema.type === undefined || schema.type === "string" ? texts[0] : JSON.parse(texts[0] as string);
    } catch {
      return texts[0];
    }
  }

  /** The schema in 2020-12, with what it refers to as its definitions. */
  private standalone(root: Json, omitted: string): Json {
    const isLegacy = !/^3\.[12]/.test(this.api.openapi);
    const references = new Map<string, number>();
    const restated = (schema: Json): Json => {
      if (Array.isArray(schema)) return schema.map(restated);
      if (typeof schema !== "object") return schema;
      const { $ref, format, example, examples, id, ...copy } =
        isLegacy && schema.$ref ? ({ $ref: schema.$ref } as Json) : schema;
      if ($ref && !references.has($ref)) references.set($ref, references.size);
      if ($ref) copy.$ref = `#/$defs/${references.get($ref)}`;
      if (FORMATS.includes(format)) copy.format = format;
      if (isLegacy && copy.type && (copy.nullable || copy["x-nullable"])) copy.type = [copy.type, "null"];
      const isKept = (name: string): boolean => this.resolved(schema.properties?.[name])?.[omitted] !== true;
      if (Array.isArray(copy.required)) copy.required = copy.required.filter(isKept);
      for (const key of CHILDREN) if (key in copy) copy[key] = restated(copy[key]);
      for (const key of CHILD_MAPS) {
        if (key in copy)
          copy[key] = Object.fromEntries(
            Object.entries(copy[key]).flatMap(([name, child]) => (isKept(name) ? [[name, restated(child)]] : [])),
          );
      }
      const [minimum, maximum] = RANGES[format] ?? [];
      if (minimum !== undefined) copy.allOf = [...(copy.allOf ?? []), { minimum, maximum }];
      return copy;
    };
    const top = restated(root);
    const $defs: Json = {};
    for (const [$ref, index] of references) $defs[index] = restated(this.resolved({ $ref }));
    return { allOf: [top], $defs };
  }
}
