import { normalizedMediaType } from "../api/bodies.js";
import type { Body, Encoding } from "../api/model.js";
import type { Part } from "../part.js";
import { type Context, noteStrays, type Spelling } from "./spelling.js";

const DELIMITERS = new Map([
  ["spaceDelimited", " "],
  ["pipeDelimited", "|"],
]);
/** The specification describes these elsewhere, and says to ignore them as parameters. */
const IGNORED_HEADERS = ["accept", "content-type", "authorization"];
const MEDIA_KEYS = ["schema", "itemSchema", "example", "examples", "encoding", "prefixEncoding", "itemEncoding"];
const PART_KEYS = ["contentType", "headers", "encoding", "prefixEncoding", "itemEncoding"];

export const OPENAPI_3: Spelling = {
  bodyPlaces: [],
  securitySchemes: ["components", "securitySchemes"],
  operationKeys: ["tags", "externalDocs", "parameters", "requestBody", "responses", "callbacks", "security", "servers"],
  responseKeys: ["content", "headers", "links"],

  parameter(context, part, place, name, isInResponse) {
    const [body] = bodiesOf(context, part.at("content"));
    if (body?.encodings?.size) {
      const unread = {
        parts: [body.part.at("encoding")],
        reason: "the encodings of a parameter's fields are not compared",
      };
      context.unread.set(`the encoding of ${JSON.stringify(name)}`, unread);
    }
    const ignored = isInResponse ? ["content-type"] : IGNORED_HEADERS;
    return {
      place,
      name,
      part,
      isRequired: part.get("required") === true,
      schema: body?.schema ?? context.description.schema(part.at("schema")),
      encoding: {
        ...encodingOf(part, place === "path" || place === "header" ? "simple" : "form"),
        mediaType: body?.mediaType,
      },
      isIgnored: place === "header" && ignored.includes(name.toLowerCase()),
    };
  },

  requestBody(context) {
    const body = context.description.object(context.operation.at("requestBody"));
    noteStrays(context, body, ["content"]);
    return { bodies: bodiesOf(context, body.at("content")), isBodyRequired: body.get("required") === true };
  },

  responseBodies: (context, response) => bodiesOf(context, response.at("content")),

  servers(description, operation, ofPath) {
    const lists = [operation.at("servers"), ofPath, description.root.at("servers")].map((list) =>
      description.list(list),
    );
    const servers = lists.find((list) => list.length > 0) ?? [description.root.at("servers", 0)];
    return servers
      .map((server) => description.object(server))
      .map((part) => ({ part, url: part.text("url") ?? "/", variables: part.at("variables") }));
  },
};

function encodingOf(part: Part, usual: string): Encoding {
  const written = part.text("style") ?? usual;
  const explode = part.get("explode");
  return {
    style: DELIMITERS.has(written) ? "form" : written,
    explode: typeof explode === "boolean" ? explode : written === "form" || written === "cookie",
    delimiter: DELIMITERS.get(written) ?? ",",
    allowances: ["allowEmptyValue", "allowReserved"].filter((key) => part.get(key) === true),
  };
}

function bodiesOf(context: Context, content: Part): Body[] {
  const { description, unread } = context;
  const entries = description.object(content).entries();
  const normalized = entries.map(([key]) => normalizedMediaType(key));
  return entries.map(([key, written], index) => {
    const part = description.object(written);
    noteStrays(context, part, MEDIA_KEYS);
    // Two types that differ only in their charset may still differ in their schemas.
    const isAlone = normalized.filter((each) => each === normalized[index]).length === 1;
    const mediaType = isAlone ? (normalized[index] as string) : key.replace(/\s/g, "");
    const fields = description.object(part.at("encoding")).entries();
    const ofParts = [
      ...fields
        .toSorted(([a], [b]) => (a < b ? -1 : 1))
        .flatMap(([, field]) => PART_KEYS.map((each) => field.at(each))),
      part.at("prefixEncoding"),
      part.at("itemEncoding"),
    ].filter(({ value }) => value !== undefined);
    if (ofParts.length > 0) {
      const label = `the parts of ${mediaType}`;
      unread.set(label, {
        parts: [...(unread.get(label)?.parts ?? []), ...ofParts],
        reason: "their content types and headers are not compared",
      });
    }
    return {
      part,
      mediaType,
      schema: description.schema(part.at("schema")),
      itemSchema: description.schema(part.at("itemSchema")),
      encodings: new Map(fields.map(([name, field]) => [name, encodingOf(field, "form")])),
    };
  });
}
