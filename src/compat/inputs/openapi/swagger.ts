import { composed, portable } from "../api/description.js";
import { isForm, normalizedMediaType } from "../api/encoding.js";
import type { Body, Encoding } from "../api/model.js";
import type { Part } from "../part.js";
import type { Context, Spelling } from "./spelling.js";

const DELIMITERS = new Map([
  ["ssv", " "],
  ["tsv", "\t"],
  ["pipes", "|"],
]);

type Members = Record<string, unknown>;

export const SWAGGER: Spelling = {
  bodyPlaces: ["body", "formData"],
  operationKeys: ["tags", "externalDocs", "consumes", "produces", "parameters", "responses", "schemes", "security"],
  responseKeys: ["schema", "headers", "examples"],

  parameter: (context, part, place, name) => ({
    place,
    name,
    part,
    isRequired: part.get("required") === true,
    // Many files give a `schema` here too, as OpenAPI 3 does.
    schema: context.description.schema(
      part.get("schema") === undefined ? composed(part, keywordsOf(part)) : part.at("schema"),
    ),
    encoding: encodingOf(context, part, name, place === "path" || place === "header" ? "simple" : "form"),
  }),

  requestBody(context, parameters) {
    const listed = parameters.filter((part) => part.text("in") === "body");
    const body = context.unread
      .byKey(
        String,
        listed.map((part) => ["the body", part]),
      )
      .get("the body");
    const fields = parameters.filter((part) => part.text("in") === "formData");
    const bodies = [
      ...(body ? bodiesOf(context, "consumes", body) : []),
      ...(fields.length > 0 ? formsOf(context, fields) : []),
    ];
    return { bodies, isBodyRequired: [body, ...fields].some((part) => part?.get("required") === true) };
  },

  responseBodies: (context, response) =>
    response.get("schema") === undefined ? [] : bodiesOf(context, "produces", response),

  servers({ description: { root }, operation }) {
    const [host = "", basePath = ""] = [root.text("host"), root.text("basePath")];
    const origins = inheritedList(root, operation, "schemes")?.map((scheme) => `${scheme}://${host}`);
    const part = root.at(basePath === "" ? "host" : "basePath");
    return (origins ?? [host && `//${host}`]).map((origin) => ({
      part,
      url: origin + basePath || "/",
      variables: new Map(),
    }));
  },
};

/** A parameter has its schema's keywords beside its own. */
function keywordsOf(parameter: Part): Members {
  const { name, in: _, required, allowEmptyValue, collectionFormat, ...keywords } = parameter.value as Members;
  for (const key in keywords) {
    if (key !== "enum" && typeof keywords[key] === "object") keywords[key] = portable(parameter.at(key));
  }
  return keywords;
}

function encodingOf({ unread }: Context, part: Part, name: string, style: string): Encoding {
  for (let items = part.at("items"); items.text("type") === "array"; items = items.at("items")) {
    const label = `the collectionFormat of the lists within ${JSON.stringify(name)}`;
    if (items.text("collectionFormat") !== "csv") unread.add(label, "it is not compared", items.at("collectionFormat"));
  }
  const format = part.text("collectionFormat") ?? "csv";
  const allowances = part.get("allowEmptyValue") === true ? ["allowEmptyValue"] : [];
  return { style, explode: format === "multi", delimiter: DELIMITERS.get(format) ?? ",", allowances };
}

function inheritedList(root: Part, operation: Part, key: string): string[] | undefined {
  const list = operation.get(key) ?? root.get(key);
  return Array.isArray(list) && list.length > 0 ? list.map(String) : undefined;
}

function mediaTypesOf({ description, operation }: Context, key: "consumes" | "produces"): string[] | undefined {
  return inheritedList(description.root, operation, key)?.map(normalizedMediaType);
}

/** Where no media type is named, tools take JSON. */
function bodiesOf(context: Context, key: "consumes" | "produces", part: Part): Body[] {
  const schema = context.description.schema(part.at("schema"));
  return (mediaTypesOf(context, key) ?? ["application/json"]).map((mediaType) => ({ part, mediaType, schema }));
}

/** The fields of a form make up one object, as OpenAPI 3 writes it. */
function formsOf(context: Context, fields: readonly Part[]): Body[] {
  const nameOf = (field: Part): string => String(field.get("name"));
  const required = fields.filter((field) => field.get("required") === true).map(nameOf);
  const properties = Object.fromEntries(fields.map((field) => [nameOf(field), keywordsOf(field)]));
  const part = context.operation.at("parameters");
  const schema = context.description.schema(
    composed(part, { type: "object", properties, ...(required.length > 0 && { required }) }),
  );
  const encodings = new Map(fields.map((field) => [nameOf(field), encodingOf(context, field, nameOf(field), "form")]));
  const named = mediaTypesOf(context, "consumes")?.filter(isForm) ?? [];
  const usual = fields.some((field) => field.text("type") === "file")
    ? "multipart/form-data"
    : "application/x-www-form-urlencoded";
  return (named.length > 0 ? named : [usual]).map((mediaType) => ({ part, mediaType, schema, encodings }));
}
