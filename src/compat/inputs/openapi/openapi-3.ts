import { isAssertion } from "../../../schema/dialects.js";
import { composed, portable } from "../api/description.js";
import { FIELD, isForm, isJson, normalizedMediaType } from "../api/encoding.js";
import type { Body, Encoding } from "../api/model.js";
import { variablesOf } from "../api/urls.js";
import type { Part } from "../part.js";
import type { Context, Spelling } from "./spelling.js";

const DELIMITERS = new Map([
  ["spaceDelimited", " "],
  ["pipeDelimited", "|"],
]);
/** The specification describes these elsewhere, and says to ignore them as parameters. */
const IGNORED_HEADERS = ["accept", "content-type", "authorization"];
const PARAMETER_KEYS = ["schema", "content", "example", "examples", "default"];
const MEDIA_KEYS = ["schema", "itemSchema", "example", "examples", "encoding", "prefixEncoding", "itemEncoding"];
const PART_KEYS = ["contentType", "headers", "encoding", "prefixEncoding", "itemEncoding"];
const STYLE_KEYS = ["style", "explode", "allowReserved"];

export const OPENAPI_3: Spelling = {
  bodyPlaces: [],
  operationKeys: ["tags", "externalDocs", "parameters", "requestBody", "responses", "callbacks", "security", "servers"],
  responseKeys: ["content", "headers", "links"],

  parameter(context, part, place, name, isInResponse) {
    const [body, ...others] = bodiesOf(context, part.at("content"));
    const misplaced = body ? [part.at("schema"), ...others.map((each) => each.part)] : bareKeywordsOf(part);
    const rule = 'it belongs in either "schema" or one entry of "content"';
    if (misplaced.length > 0) context.unread.add(`the schema of ${JSON.stringify(name)}`, rule, ...misplaced);
    // Beside a `schema`, keywords are leftovers from Swagger. Without one, they are misplaced already.
    context.unread.addStrays(part, [...PARAMETER_KEYS, ...Object.keys(part.value ?? {}).filter(isAssertion)]);
    if (body) {
      const { mediaType } = body;
      const isKnown = isJson(mediaType) || isForm(mediaType) || mediaType === "text/plain";
      const parts = [body.part.at("encoding"), composed(body.part, isKnown ? undefined : mediaType)];
      const reason = "a parameter's media type, and the encodings of its fields, are not compared";
      context.unread.add(`the encoding of ${JSON.stringify(name)}`, reason, ...parts);
    }
    const ignored = isInResponse ? ["content-type"] : IGNORED_HEADERS;
    return {
      place,
      name,
      part,
      isRequired: part.get("required") === true,
      schema: body?.schema ?? context.description.schema(part.at("schema")),
      encoding: encodingOf(part, place === "path" || place === "header" ? "simple" : "form", body?.mediaType),
      isIgnored: place === "header" && ignored.includes(name.toLowerCase()),
    };
  },

  requestBody(context) {
    const body = context.description.object(context.operation.at("requestBody"));
    context.unread.addStrays(body, ["content"]);
    context.unread.addOddFlags(body, "the request body");
    return { bodies: bodiesOf(context, body.at("content")), isBodyRequired: body.get("required") === true };
  },

  responseBodies: (context, response) => bodiesOf(context, response.at("content")),

  servers({ description, operation }, ofPath) {
    const lists = [operation.at("servers"), ofPath, description.root.at("servers")].map((list) =>
      description.list(list),
    );
    const servers = lists.find((list) => list.length > 0) ?? [description.root.at("servers", 0)];
    return servers
      .map((server) => description.object(server))
      .map((part) => ({ part, url: part.text("url") ?? "/", variables: variablesOf(description, part) }));
  },
};

/** The keywords of a parameter or a header that has them in place of a `schema`, as in Swagger. */
function bareKeywordsOf(part: Part): Part[] {
  const keys = part.get("schema") === undefined ? Object.keys(part.value ?? {}) : [];
  const keywords = keys.filter((key) => key !== "required" && isAssertion(key));
  return keywords.length > 0
    ? [composed(part, Object.fromEntries(keywords.map((key) => [key, portable(part.at(key))])))]
    : [];
}

function encodingOf(part: Part, usual: string, mediaType?: string): Encoding {
  const written = part.text("style") ?? usual;
  const explode = part.get("explode");
  return {
    style: DELIMITERS.has(written) ? "form" : written,
    explode: typeof explode === "boolean" ? explode : written === "form" || written === "cookie",
    delimiter: DELIMITERS.get(written) ?? ",",
    mediaType,
    allowances: ["allowEmptyValue", "allowReserved"].filter((key) => part.get(key) === true),
  };
}

/** With no word about its style, a form's field is written in its content type. */
function fieldEncodingOf(field: Part): Encoding {
  const hasStyle = STYLE_KEYS.some((key) => field.get(key) !== undefined);
  return hasStyle ? encodingOf(field, "form") : { ...FIELD, mediaType: field.text("contentType") };
}

function bodiesOf({ description, unread }: Context, content: Part): Body[] {
  if (content.value === undefined) return [];
  const entries = description.entries(content);
  const normalized = entries.map(([key]) => normalizedMediaType(key));
  return entries.map(([key, written], index) => {
    const part = description.object(written);
    unread.addStrays(part, MEDIA_KEYS);
    // Two types that differ only in their charset may still differ in their schemas.
    const isAlone = normalized.filter((each) => each === normalized[index]).length === 1;
    const mediaType = isAlone ? (normalized[index] as string) : key.replace(/\s/g, "");
    const fields = description.entries(part.at("encoding"));
    const reason = "the content types and headers of a body's parts are not compared";
    unread.add(`the parts of ${mediaType}`, reason, part.at("prefixEncoding"), part.at("itemEncoding"));
    for (const [name, field] of fields) {
      unread.add(
        `the part ${JSON.stringify(name)} of ${mediaType}`,
        reason,
        ...PART_KEYS.map((each) => field.at(each)),
      );
    }
    return {
      part,
      mediaType,
      schema: description.schema(part.at("schema")),
      ...(part.get("itemSchema") !== undefined && { itemSchema: description.schema(part.at("itemSchema")) }),
      encodings: new Map(fields.map(([name, field]) => [name, fieldEncodingOf(field)])),
    };
  });
}
