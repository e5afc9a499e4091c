import { describe, expect, test } from "vitest";
import { compare } from "../../../src/compat/index.js";
import { integer, open, string, tagged } from "../support.js";
import { blockers, broken, component, content, giving, openapi, post, schemas, taking } from "./api-support.js";

// Each case is an edit that the specification's text makes a change, or no change, in a way that is easy to miss.

const WIDE = open({ s: { enum: ["new", "paid"] } });
const NARROW = open({ s: { enum: ["new"] } });
const list = (items, more = {}) => ({ type: "array", items, ...more });

function edits(cases) {
  test.each(cases)("%s", (_name, make, was, now, rules) => {
    expect([broken(make(was), make(was)), broken(make(was), make(now))]).toEqual([[], rules]);
  });
}

describe("Swagger 2.0", () => {
  const swagger = (parameter, more = {}) => ({
    swagger: "2.0",
    paths: { "/a": { post: { parameters: [{ name: "q", in: "query", ...parameter }] } } },
    ...more,
  });
  const nested = (collectionFormat) => swagger(list(list(string, collectionFormat && { collectionFormat })));
  const field = (allowEmptyValue) => swagger({ ...string, in: "formData", allowEmptyValue });
  edits([
    [
      "schemes with no host",
      (schemes) => swagger(string, { schemes }),
      ["http", "https"],
      ["https"],
      ["server-removed"],
    ],
    ["the format of an inner list", nested, "pipes", "ssv", ["undecided"]],
    ["the default format of an inner list", nested, undefined, "csv", []],
    ["a form field's allowEmptyValue", field, true, false, ["encoding-changed"]],
  ]);
});

describe("OpenAPI 3", () => {
  const form = (fields, encoding = {}) =>
    post({ requestBody: { content: { "application/x-www-form-urlencoded": { schema: open(fields), encoding } } } });
  const encoded = (schema) => (a) => form({ a: schema }, { a });
  const inner = (encoding) => (n) => form({ a: open({ n }) }, encoding);
  const pictured = (name) => form({ a: string, b: string }, { [name]: { contentType: "image/png" } });
  const parameter = (more) => post({ parameters: [{ name: "q", in: "query", ...more }] });
  const inType = (type) => parameter(content(string, type));
  const cookie = (style) => parameter({ in: "cookie", style, schema: string });
  const secured = (name, scheme) =>
    post({ security: [{ [name]: [] }] }, { components: { securitySchemes: { scheme } } });
  const flow = (urls) =>
    secured("scheme", { type: "oauth2", flows: { deviceAuthorization: { tokenUrl: "/t", ...urls } } });
  const byUri = (name) => secured("#/components/securitySchemes/scheme", { type: "apiKey", in: "header", name });
  const served = (name) => post({}, { servers: [{ url: `https://{a}.${name}.{b}` }] });
  const xml = (type) => (name) => post({ requestBody: content(component(name), type) }, schemas({ [name]: WIDE }));
  const xmlService = (name) => ({
    swagger: "2.0",
    consumes: ["Application/XML"],
    paths: { "/": { put: { parameters: [{ in: "body", name: "b", schema: { $ref: `#/definitions/${name}` } }] } } },
    definitions: { [name]: WIDE },
  });
  const $self = "https://shop.example/api";
  const bySelf = (A) =>
    taking({ $ref: `${$self}#/components/schemas/A` }, { openapi: "3.2.0", $self, ...schemas({ A }) });
  edits([
    ["a style for an object in a form", encoded(WIDE), {}, { style: "form" }, ["encoding-changed"]],
    ["a style for a list in a form", encoded(list(string)), {}, { explode: true }, []],
    ["a form field's allowReserved", encoded(string), { allowReserved: true }, {}, ["encoding-changed"]],
    ["a member of a field that travels as JSON", inner({}), integer, string, ["type-changed"]],
    ["a member of a field that has a style", inner({ a: { style: "deepObject" } }), integer, string, []],
    ["a content type that moves to another field", pictured, "a", "b", ["undecided", "undecided"]],
    ["a parameter that is required by a word", (required) => parameter({ required }), false, "yes", ["undecided"]],
    ["a body that is", (required) => post({ requestBody: { required } }), undefined, "true", ["undecided"]],
    ["a parameter's misspelt schema", (shema) => parameter({ shema }), WIDE, NARROW, ["undecided"]],
    ["a parameter's media type", inType, "text/plain", "application/xml", ["undecided"]],
    ["the cookie style, which escapes nothing", cookie, "form", "cookie", ["encoding-changed"]],
    ["a device's URL", flow, { deviceAuthorizationUrl: "/a" }, { deviceAuthorizationUrl: "/b" }, ["security-changed"]],
    ["a lost refreshUrl", flow, { refreshUrl: "/a" }, {}, ["security-changed"]],
    ["a new refreshUrl", flow, {}, { refreshUrl: "/a" }, []],
    ["a scheme that a URI names", byUri, "X-A", "X-B", ["security-changed"]],
    ["the text between two variables", served, "shop", "store", ["server-removed"]],
    ["the schema that names an XML root", xml("application/xml"), "Order", "Sale", ["encoding-changed"]],
    ["the same in Swagger, where the whole service takes XML", xmlService, "Order", "Sale", ["encoding-changed"]],
    ["the name of a JSON body's schema", xml("application/json"), "Order", "Sale", []],
    ["a reference through $self", bySelf, WIDE, NARROW, ["enum-narrowed"]],
  ]);

  test("a new itemSchema narrows what Swagger took", () => {
    const parameters = [{ name: "body", in: "body", schema: {} }];
    const old = { swagger: "2.0", consumes: ["application/jsonl"], paths: { "/orders": { post: { parameters } } } };
    const next = post({ requestBody: { content: { "application/jsonl": { itemSchema: string } } } });
    expect(broken(old, next)).toEqual(["value-constrained"]);
  });

  test("a query string in JSON is percent-encoded", () => {
    const api = (schema) => parameter({ in: "querystring", ...content(schema) });
    expect(blockers(api(WIDE), api(NARROW))[0].example).toBe("POST /orders?%7B%22s%22%3A%22paid%22%7D");
  });
});

describe("paths, headers and security", () => {
  const item = (name) => ({ $ref: `#/components/pathItems/${name}` });
  const chain = (schema) => ({ a: { ...item("b"), post: { requestBody: content(schema) } }, b: { get: {} } });
  const path = (schema) => openapi({ "/a": item("a") }, { components: { pathItems: chain(schema) } });
  const hook = (schema) => openapi({}, { webhooks: { a: item("a") }, components: { pathItems: chain(schema) } });
  const header = (H) => post({ responses: { 200: { headers: { H } } } });
  const second = (schema) => header({ content: { "text/plain": {}, "application/json": { schema } } });
  const beside = (required) =>
    post(
      { parameters: [{ $ref: "#/components/parameters/q", required }] },
      { components: { parameters: { q: { name: "q", in: "query" } } } },
    );
  const secured = ([scheme, scopes = []]) => ({
    swagger: "2.0",
    securityDefinitions: { s: scheme },
    paths: { "/a": { get: { security: [{ s: scopes }] } } },
  });
  const oauth = (flow, ...scopes) => ({
    type: "oauth2",
    flow,
    tokenUrl: "/t",
    scopes: Object.fromEntries(scopes.map((scope) => [scope, ""])),
  });
  const both = [oauth("password", "a", "b"), ["a"]];
  edits([
    ["an operation midway along references", path, WIDE, NARROW, ["enum-narrowed"]],
    ["a webhook midway along references", hook, NARROW, WIDE, ["enum-widened"]],
    ["a key beside a parameter's $ref", beside, false, true, []],
    ["a header with keywords for a schema", header, integer, string, ["undecided"]],
    ["a header's second media type", second, NARROW, WIDE, ["undecided"]],
    ["a header's explode", (explode) => header({ schema: WIDE, explode }), false, true, ["encoding-changed"]],
    ["a withdrawn scope that clients ask for", secured, both, [oauth("password", "b")], ["security-changed"]],
    ["a withdrawn scope that nothing needed", secured, both, [oauth("password", "a"), ["a"]], []],
    ["another flow", secured, both, [oauth("application", "a", "b"), ["a"]], ["security-changed"]],
  ]);
});

describe("what stands beside a $ref, or in a path", () => {
  const shared = { "x-shared": {} };
  const $ref = "#/x-shared";
  const answering = (schema) => ({ responses: { 200: content(schema) } });
  const widened = ["enum-widened"];
  edits([
    ["a path", (s) => openapi({ $ref, "/a": { get: answering(s) } }, shared), NARROW, WIDE, widened],
    ["a response", (s) => post({ responses: { $ref, 200: content(s) } }, shared), NARROW, WIDE, widened],
    [
      "a header",
      (schema) => post({ responses: { 200: { headers: { $ref, H: { schema } } } } }, shared),
      NARROW,
      WIDE,
      widened,
    ],
    ["the members of an operation", (s) => post({ $ref, ...answering(s) }, shared), NARROW, WIDE, ["undecided"]],
    [
      "security on a path",
      (security) => openapi({ "/a": { get: {}, security } }),
      undefined,
      [{ key: [] }],
      ["undecided"],
    ],
    [
      "a callback with no expression",
      (s) => post({ callbacks: { a: { post: answering(s) } } }),
      WIDE,
      NARROW,
      ["undecided"],
    ],
  ]);

  const identified = (target) => (A) =>
    taking({ $ref: target }, schemas({ A: { $id: "https://shop.example/a#", ...A } }));
  const linked = (A) => taking({ $id: "urn:a", ...open({ A, b: { $ref: "https://other.example/b" } }) });
  edits([
    ["a URL that is no id", identified("https://other.example/b"), WIDE, NARROW, []],
    ["a missing component beside an id", identified("#/components/schemas/B"), WIDE, NARROW, []],
    ["a pointer into an id", identified("https://shop.example/a#/properties/s"), WIDE, NARROW, ["enum-narrowed"]],
    ["a URL below an id", linked, WIDE, NARROW, ["undecided"]],
  ]);
});

describe("callbacks with one expression", () => {
  const hooks = (named) => {
    const hook = (schema) => ({ "{$request.body#/url}": { post: { requestBody: content(schema) } } });
    return post({ callbacks: Object.fromEntries(Object.entries(named).map(([name, each]) => [name, hook(each)])) });
  };
  edits([
    ["one sends less", hooks, { a: string, b: WIDE }, { b: NARROW, a: string }, []],
    ["one sends more", hooks, { a: string, b: NARROW }, { a: string, b: WIDE }, ["enum-widened"]],
    ["one is renamed", hooks, { a: string, b: WIDE }, { a: string, c: WIDE }, []],
    ["one is gone", hooks, { a: string, b: WIDE }, { a: string }, ["operation-removed"]],
    ["a further one sends more", hooks, { a: NARROW }, { a: NARROW, b: WIDE }, ["enum-widened"]],
  ]);
});

describe("a nullable that validation ignores", () => {
  const more = { openapi: "3.0.1", ...schemas({ A: WIDE, B: string }) };
  const [sent, given] = [taking, giving].map((api) => (a) => api(open({ a }), more));
  const nullable = (schema) => ({ ...schema, nullable: true });
  const union = { oneOf: [component("A"), component("B")] };
  const wrapped = { allOf: [component("A")] };
  test.each([component("A"), wrapped, { type: "object", ...wrapped }, union, { ...string, enum: ["a"] }])(
    "passes with a warning: %j",
    (plain) => {
      const { changes } = compare(given(plain), given(nullable(plain)));
      expect(changes).toMatchObject([{ rule: "keyword-ignored", severity: "warning" }]);
    },
  );
  const upgraded = (schema) => (schema ? taking(open({ a: schema }), schemas({ A: WIDE })) : sent(nullable(wrapped)));
  edits([
    ["one that moves from $ref to allOf", given, nullable(component("A")), nullable(wrapped), []],
    ["one that becomes a type in 3.1", upgraded, undefined, { anyOf: [component("A"), { type: "null" }] }, []],
  ]);
});

describe("the values of a discriminator", () => {
  const discriminator = { propertyName: "kind" };
  const child = (own = {}) => ({ allOf: [component("Pet"), own] });
  const family =
    (api, kind: object = string) =>
    (names) => {
      const children = Object.fromEntries(names.map((name) => [name, child()]));
      return api(component("Pet"), schemas({ Pet: { ...open({ kind }), discriminator }, ...children }));
    };
  const named = schemas({ Cat: open({ kind: string }), Dog: open({ kind: string }) });
  const union = (api) => (names) => api({ anyOf: names.map(component), discriminator }, named);
  const mapped = (mapping) =>
    giving({ oneOf: [component("Cat")], discriminator: { ...discriminator, mapping } }, named);
  const pinned = (names) =>
    giving({ oneOf: names.map(component), discriminator }, schemas({ Cat: tagged("Cat"), Dog: tagged("Dog") }));
  const [one, two, changed] = [["Cat"], ["Cat", "Dog"], ["discriminator-changed"]];
  edits([
    ["a new subtype in a response", family(giving), one, two, changed],
    ["a new subtype in a request", family(taking), one, two, []],
    ["a new subtype of an extensible enum", family(giving, { "x-extensible-enum": one }), one, two, []],
    ["a new value for an old branch", mapped, { cat: "Cat" }, { cat: "Cat", lion: "Cat" }, changed],
    ["a new branch that validates as an old one", union(giving), one, two, changed],
    ["a lost branch that validates as another", union(taking), two, one, changed],
  ]);

  test("a new branch with a constant is one finding", () => expect(broken(pinned(one), pinned(two))).toHaveLength(1));
});

describe("what a discriminator selects", () => {
  const discriminator = { propertyName: "kind" };
  const severities = (old, next) => compare(old, next).changes.map(({ rule, severity }) => `${severity} ${rule}`);
  const pets = (Cat, Dog, more: object = { discriminator }, api = taking) =>
    api({ anyOf: ["Cat", "Dog"].map(component), ...more }, schemas({ Cat, Dog }));
  const [cat, dog] = [open({ kind: string, lives: integer }), open({ kind: string })];
  const elsewhere = (host) => giving({ ...dog, discriminator: { ...discriminator, mapping: { a: `${host}/a.json` } } });
  const parent = (kind) => (name) =>
    taking(
      component(name),
      schemas({ [name]: { ...open({ kind }), discriminator }, Cat: { allOf: [component(name)] } }),
    );
  const [changed, warned] = [["discriminator-changed"], ["warning discriminator-changed"]];
  edits([
    [
      "a break that another branch hides",
      (Cat) => pets(Cat, dog),
      cat,
      { ...cat, required: ["lives"] },
      ["required-added"],
    ],
    ["a mapping to another URL", elsewhere, "https://a.example", "https://b.example", changed],
    ["a renamed parent whose name is listed", parent({ enum: ["Pet", "Cat"] }), "Pet", "Animal", changed],
  ]);

  test("a renamed parent is a warning, unless its name is no value", () => {
    expect(severities(parent(string)("Pet"), parent(string)("Animal"))).toEqual(warned);
    expect(severities(parent({ enum: ["Cat"] })("Pet"), parent({ enum: ["Cat"] })("Animal"))).toEqual([]);
  });

  test("a new one in a request is a warning, unless every old value selects a schema", () => {
    const added = (Cat, Dog, api = taking) => severities(pets(Cat, Dog, {}, api), pets(Cat, Dog, undefined, api));
    expect([added(cat, dog), added(tagged("cat"), tagged("dog"))]).toEqual([warned, warned]);
    expect([added(tagged("Cat"), tagged("Dog")), added(cat, dog, giving)]).toEqual([[], []]);
  });
});

describe("XML", () => {
  const body = (schema, named = {}, openapi = "3.1.0") =>
    post({ requestBody: content(schema, "application/xml") }, { openapi, ...schemas(named) });
  const renamed = (wrap, version?) => (name) => body(wrap(component(name)), { [name]: WIDE }, version);
  const field = (a) => open({ a });
  const branch = (name) => ({ ...tagged(name[0]), xml: { name } });
  const union = (names) => body({ oneOf: names.map(branch) });
  const pinned = ([name, xml]) => body(component(name), { [name]: { ...WIDE, xml } });
  const changed = ["encoding-changed"];
  edits([
    ["the schema that names the items at the root", renamed(list), "Order", "Sale", changed],
    ["the schema that names a branch at the root", renamed((a) => ({ oneOf: [a, string] })), "Order", "Sale", changed],
    ["a property's schema, which the property names", renamed(field), "Order", "Sale", []],
    ["a property's schema, which names it in 3.2", renamed(field, "3.2.0"), "Order", "Sale", changed],
    ["the name of a later branch", union, ["cat", "dog"], ["cat", "dingo"], changed],
    ["a further branch", union, ["cat"], ["dog", "cat"], []],
    ["a renamed schema that keeps its element", pinned, ["Order"], ["Sale", { name: "Order" }], []],
    ["defaults spelt out", (xml) => body(field({ ...string, xml })), undefined, { name: "a", attribute: false }, []],
    [
      "an element that becomes an attribute",
      (xml) => body(field({ ...string, xml })),
      {},
      { attribute: true },
      changed,
    ],
    ["a root that gets a named schema", (schema) => body(schema, { Order: WIDE }), WIDE, component("Order"), []],
  ]);
});

describe("a part that is written twice", () => {
  const parameters = (schema) =>
    post({ parameters: [schema, string].map((each) => ({ name: "q", in: "query", schema: each })) });
  const headers = (schema) =>
    post({ responses: { 200: { headers: { "X-A": { schema }, "x-a": { schema: string } } } } });
  const statuses = (schema) => post({ responses: { "2xx": content(schema), "2XX": content(string) } });
  const bodies = (schema) => ({
    swagger: "2.0",
    paths: { "/": { put: { parameters: [schema, string].map((each, name) => ({ name, in: "body", schema: each })) } } },
  });
  edits(
    Object.entries({ parameters, headers, statuses, bodies }).map((each) => [...each, WIDE, NARROW, ["undecided"]]),
  );
});

describe("the content of a string", () => {
  const file = (more) => open({ file: { ...string, ...more } });
  const [sent, given] = [(more) => taking(file(more)), (more) => giving(file(more))];
  const [base64, base64url] = ["base64", "base64url"].map((contentEncoding) => ({ contentEncoding }));
  const typed = (contentMediaType) => ({ contentMediaType });
  const union = ([a, b]) => taking({ oneOf: [tagged("a", file(a).properties), tagged("b", file(b).properties)] });
  const flat = { type: ["string", "null"], ...base64 };
  const split = { anyOf: [{ ...string, ...base64 }, { type: "null" }] };
  const message = (more) => ({ asyncapi: "2.6.0", channels: { a: { publish: { message: { payload: file(more) } } } } });
  const download = (schema) => post({ responses: { 200: content(schema, "image/png") } });
  const changed = ["encoding-changed"];
  edits([
    ["another encoding in a request", sent, base64, base64url, changed],
    ["another encoding in a response", given, base64, base64url, changed],
    ["another encoding in a message", message, base64, base64url, changed],
    ["an encoding in capitals", sent, base64, { contentEncoding: "BASE64" }, []],
    ["a new encoding in a request", sent, {}, base64, changed],
    ["a lost encoding in a response", given, base64, {}, changed],
    ["byte in its new spelling", sent, { format: "byte" }, { ...base64, ...typed("image/png") }, []],
    ["byte to base64url", sent, { format: "byte" }, base64url, changed],
    ["byte to binary", sent, { format: "byte" }, { format: "binary" }, changed],
    ["base64, as OpenAPI 3.0.0 spells byte, to binary", sent, { format: "base64" }, { format: "binary" }, changed],
    ["binary in its new spelling", download, { ...string, format: "binary" }, {}, []],
    ["another media type", sent, typed("image/png"), typed("image/jpeg"), changed],
    ["a wider media type in a request", sent, typed("image/png"), typed("image/*"), []],
    ["a wider media type in a response", given, typed("image/png"), typed("image/*"), changed],
    ["two cases that swap encodings", union, [base64, base64url], [base64url, base64], [...changed, ...changed]],
    ["an encoding that moves into a union", taking, flat, split, []],
    ["an encoding that moves out of a union", taking, split, flat, []],
  ]);

  test("an encoding that only the writer declares is a warning", () => {
    expect(compare(sent(base64), sent({})).changes).toMatchObject([{ rule: changed[0], severity: "warning" }]);
  });

  test("a plain schema has no such finding", () => {
    expect(compare(file(base64), file(base64url)).changes).toEqual([]);
  });
});

describe("dialects", () => {
  const OWN = "https://shop.example/dialect";
  const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
  const under = (jsonSchemaDialect) => (schema) => taking(schema, { jsonSchemaDialect });
  const named = (more) => (schema) => taking({ ...more, ...schema }, schemas({ A: string }));
  const capped = (maxLength) => ({ ...component("A"), maxLength });
  edits([
    ["an unknown jsonSchemaDialect", under(OWN), NARROW, WIDE, ["undecided"]],
    ["a move to an unknown dialect", (uri) => under(uri)(WIDE), undefined, OWN, ["undecided"]],
    ["OpenAPI's own dialect", under("https://spec.openapis.org/oas/3.1/dialect/base"), NARROW, WIDE, []],
    ["an unknown $schema", named({ $schema: OWN }), NARROW, WIDE, ["undecided"]],
    ["an unknown $schema beside an id", named({ $schema: OWN, $id: "urn:a" }), NARROW, WIDE, ["undecided"]],
    ["a draft that reads the schema alike", named({ $schema: DRAFT_7 }), list(NARROW), list(WIDE), []],
    ["a draft that ignores what is beside $ref", named({ $schema: DRAFT_7 }), capped(1), capped(2), ["undecided"]],
  ]);

  test("the dialect option says what an unknown dialect is, and no more", () => {
    const [old, next] = [NARROW, WIDE].map(under(OWN));
    expect(blockers(old, next)[0].message).toContain(`unknown jsonSchemaDialect "${OWN}"`);
    expect(broken(old, next, { dialect: "2020-12" })).toEqual([]);
    expect(broken(named({})(capped(2)), named({})(capped(1)), { dialect: "draft-07" })).toHaveLength(1);
  });

  test("a file with no operations is refused under an unknown dialect", () => {
    const library = (A) => openapi({}, { jsonSchemaDialect: OWN, ...schemas({ A }) });
    expect(() => compare(library(NARROW), library(WIDE))).toThrow("unknown jsonSchemaDialect");
  });
});

describe("AsyncAPI", () => {
  const v2 = (channel, more = {}) => ({ asyncapi: "2.6.0", channels: { "a.{id}": channel }, ...more });
  const receive = (id, more = {}) => ({ action: "receive", channel: { $ref: `#/channels/${id}` }, ...more });
  const v3 = (channel, operation = {}, more = {}) => ({
    asyncapi: "3.0.0",
    channels: { a: { address: "a.{id}", ...channel } },
    operations: { use: receive("a", operation) },
    ...more,
  });
  const served = (server, components) => v3({}, {}, { servers: { s: { host: "{env}", ...server } }, components });
  const variable = (values) =>
    served(
      { variables: { env: { $ref: "#/components/serverVariables/env" } } },
      { serverVariables: { env: { enum: values } } },
    );
  const onServer = (name) => v2({ servers: [name], publish: {} }, { servers: { live: { url: "a.example" } } });
  const schematic = (schema) => v3({ parameters: { id: { schema } } });
  edits([
    ["a server that is not defined", onServer, "live", "life", ["undecided"]],
    ["a parameter's schema, which version 3 has dropped", schematic, string, integer, ["undecided"]],
  ]);
  const twice = (security) => v3({}, {}, { operations: { one: receive("a"), two: receive("a", { security }) } });
  const split = (schema) =>
    v2(
      { $ref: "#/components/channels/a", parameters: { id: { schema } } },
      { components: { channels: { a: { publish: {} } } } },
    );
  const located = (location) => v3({ parameters: { id: { location } } });
  const shared = (values) => {
    const channels = { a: { address: "a.{id}" }, b: { address: "a.{id}", parameters: { id: { enum: values } } } };
    return v3({}, {}, { channels, operations: { one: receive("a"), two: receive("b") } });
  };
  const replying = (payload) => v3({}, { traits: [{ reply: { messages: [{ payload }] } }] });
  const typed = (contentType) => v2({ publish: { message: { contentType } } });
  const nested = (payload) => v2({ publish: { message: { oneOf: [{ oneOf: [{ payload }] }] } } });
  const family = (name) => {
    const Pet = { ...open({ kind: string }), discriminator: "kind" };
    const named = { Pet, [name]: { allOf: [component("Pet"), open({ kind: { const: "cat" } })] } };
    return v3({ messages: { m: { payload: component("Pet") } } }, {}, schemas(named));
  };
  const identified = (A) =>
    v2(
      { publish: { message: { payload: { $id: "https://shop.example/a", ...list(component("A")) } } } },
      schemas({ A }),
    );
  const scoped = (availableScopes) => [{ type: "oauth2", flows: { password: { availableScopes } }, scopes: ["a"] }];
  const password = [{ type: "userPassword" }];
  edits([
    ["a server's variable behind a reference", variable, ["a", "b"], ["a"], ["server-removed"]],
    ["a server's bindings", (qos) => served({ bindings: { mqtt: { qos } } }), 1, 2, ["undecided"]],
    ["a server's protocolVersion", (protocolVersion) => served({ protocolVersion }), "0.9.1", "1.0", ["undecided"]],
    ["new security for a channel's second use", twice, [], password, ["security-changed"]],
    ["a withdrawn scope", (scopes) => v3({}, { security: scoped(scopes) }), { a: "" }, { b: "" }, ["security-changed"]],
    ["less security for a channel's second use", twice, password, [], []],
    ["the parameters beside a channel's $ref", split, string, { enum: ["a"] }, ["enum-narrowed"]],
    ["a parameter's location", located, "$message.payload#/a", "$message.payload#/b", ["undecided"]],
    ["the parameters of a second channel with one address", shared, ["a", "b"], ["a"], ["undecided"]],
    ["a reference below an $id", identified, WIDE, NARROW, ["enum-narrowed"]],
    ["a reply in a trait", replying, NARROW, WIDE, ["enum-widened"]],
    ["a payload with no message around it", (payload) => v2({ publish: { payload } }), WIDE, NARROW, ["undecided"]],
    ["a oneOf of messages within another", nested, WIDE, NARROW, ["undecided"]],
    ["JSON, named for the first time", typed, undefined, "application/json", []],
    ["another type, named for the first time", typed, undefined, "application/xml", ["media-type-changed"]],
    ["the name of a subtype that has a const", family, "Cat", "Feline", []],
  ]);

  test("a channel that lists no messages leaves them open", () => {
    expect(broken(v2({ publish: {} }), v3({}))).toEqual([]);
    expect(broken(v3({}), v3({ messages: { m: { payload: string } } }))).toEqual(["value-constrained"]);
  });
});
