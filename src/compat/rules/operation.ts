import type { Rule } from "./rule.js";

const json = { "application/json": { schema: { type: "object" } } };
const api = (get: object | undefined, more: object = {}) => ({
  openapi: "3.1.0",
  paths: { "/orders": { get } },
  ...more,
});
const answering = (responses: object) => api({ responses });
const listing = (explode: boolean) =>
  api({ parameters: [{ name: "id", in: "query", explode, schema: { type: "array" } }] });
const served = (url: string) => api({}, { servers: [{ url }] });
const pets = (value: string) => {
  const cat = "#/components/schemas/Cat";
  const schema = { oneOf: [{ $ref: cat }], discriminator: { propertyName: "kind", mapping: { [value]: cat } } };
  return {
    ...answering({ 200: { content: { "application/json": { schema } } } }),
    components: { schemas: { Cat: { type: "object" } } },
  };
};
const none = { openapi: "3.1.0", paths: {} };

export const operationRemoved: Rule = {
  id: "operation-removed",
  summary: "An operation, a webhook, a callback or a reply is gone",
  explanation:
    "Operations pair by method and path, or by action and address, whatever their parameters are called. A moved operation is a removed one.",
  severity: "breaking",
  example: { old: api({}), new: none },
};

export const operationAdded: Rule = {
  id: "operation-added",
  summary: "An operation is new",
  explanation: "This breaks no one, and needs a minor version.",
  severity: "info",
  example: { old: none, new: api({}) },
};

export const statusChanged: Rule = {
  id: "status-changed",
  summary: "An operation answers with other statuses",
  explanation:
    "A new status for success breaks clients that test for the old one. A new error status is a warning, since descriptions seldom list them all. For a webhook or a callback, each status that receivers could answer with must stay.",
  severity: "breaking",
  example: { old: answering({ 200: {} }), new: answering({ 201: {} }) },
};

export const mediaTypeChanged: Rule = {
  id: "media-type-changed",
  summary: "A body is no longer offered or taken in a media type",
  explanation:
    "Clients that send that type, or ask for it, fail. A further type breaks no one, unless the service sends it unasked, as in a webhook or a message.",
  severity: "breaking",
  example: { old: answering({ 200: { content: json } }), new: answering({ 200: { content: { "text/csv": {} } } }) },
};

export const encodingChanged: Rule = {
  id: "encoding-changed",
  summary: "A value is written in another way",
  explanation:
    "Its `style`, `explode`, `collectionFormat`, `xml`, `contentEncoding` or `contentMediaType` has changed, or `allowEmptyValue` or `allowReserved` is gone. The schema may be the same, but one side misreads the other's text.",
  severity: "breaking",
  example: { old: listing(true), new: listing(false) },
};

export const securityChanged: Rule = {
  id: "security-changed",
  summary: "Credentials that were enough no longer are",
  explanation:
    "Each old alternative must still meet a new one, with no further scheme or scope. Schemes are compared by what the client presents, so their names may change.",
  severity: "breaking",
  example: {
    old: api({}),
    new: api(
      { security: [{ token: [] }] },
      { components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } } },
    ),
  },
};

export const serverRemoved: Rule = {
  id: "server-removed",
  summary: "An operation is no longer served at a URL",
  explanation:
    "Its host, protocol or base path has changed. Clients that were built from the old description call the old URL.",
  severity: "breaking",
  example: { old: served("https://api.example.com/v1"), new: served("https://api.example.com/v2") },
};

export const discriminatorChanged: Rule = {
  id: "discriminator-changed",
  summary: "A discriminator's value no longer selects the same schema",
  explanation:
    "Validation ignores a `discriminator`, but generated clients and servers pick a class by it. Without a `mapping`, the value is the schema's name, so renaming that schema changes it too. A new value in a response selects nothing for old clients.",
  severity: "breaking",
  example: { old: pets("cat"), new: pets("feline") },
};

const lost = answering({ 200: { $ref: "#/components/responses/Orders" } });

export const referenceDangling: Rule = {
  id: "reference-dangling",
  summary: "A `$ref` in an API leads nowhere in both versions",
  explanation:
    "What it stands for was not read, so a change to that passes unseen. Correct the reference, or add the file that it names. A URL is never fetched.",
  severity: "warning",
  example: { old: lost, new: lost },
};

export const OPERATION_RULES: readonly Rule[] = [
  operationRemoved,
  operationAdded,
  statusChanged,
  mediaTypeChanged,
  encodingChanged,
  securityChanged,
  serverRemoved,
  discriminatorChanged,
  referenceDangling,
];
