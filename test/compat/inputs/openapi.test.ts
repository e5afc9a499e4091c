import { describe, expect, test } from "vitest";
import { compare } from "../../../src/compat/index.js";
import { integerPattern } from "../../../src/compat/inputs/api/integer-pattern.js";
import { integer, open, string } from "../support.js";
import { blockers, broken, component, content, giving, openapi, post, schemas, taking } from "./api-support.js";

const WIDE = open({ s: { enum: ["new", "paid"] } });
const NARROW = open({ s: { enum: ["new"] } });
const V3_0 = { openapi: "3.0.3" };
const query = (schema, more = {}) => post({ parameters: [{ name: "q", in: "query", schema, ...more }] });
const list = (items) => ({ type: "array", items });

describe("direction", () => {
  const hook = (operation) => openapi({}, { webhooks: { paid: { post: operation } } });
  const callback = (operation) => post({ callbacks: { done: { "{$request.body#/url}": { post: operation } } } });
  test.each([
    ["a request", taking, true],
    ["a response", giving, false],
    ["a webhook's request", (schema) => hook({ requestBody: content(schema) }), false],
    ["a webhook's response", (schema) => hook({ responses: { 200: content(schema) } }), true],
    ["a callback's request", (schema) => callback({ requestBody: content(schema) }), false],
    ["a callback's response", (schema) => callback({ responses: { 200: content(schema) } }), true],
    [
      "a stream's item",
      (itemSchema) => post({ responses: { 200: { content: { "application/jsonl": { itemSchema } } } } }),
      false,
    ],
  ])("%s", (_name, wrap, isReceived) => {
    expect(broken(wrap(WIDE), wrap(NARROW))).toEqual(isReceived ? ["enum-narrowed"] : []);
    expect(broken(wrap(NARROW), wrap(WIDE))).toEqual(isReceived ? [] : ["enum-widened"]);
    expect(broken(wrap(WIDE), wrap(open({ ...WIDE.properties, note: string })))).toEqual([]);
  });

  test("readOnly and writeOnly take a property out of one direction", () => {
    const marked = (mark) => open({ ...WIDE.properties, id: { ...string, [mark]: true } }, ["id"]);
    expect(broken(taking(WIDE), taking(marked("readOnly")))).toEqual([]);
    expect(broken(taking(WIDE), taking(marked("writeOnly")))).toEqual(["required-added"]);
    expect(broken(giving(marked("writeOnly")), giving(WIDE))).toEqual([]);
    expect(broken(giving(marked("readOnly")), giving(WIDE))).toEqual(["field-removed"]);
  });

  test("x-extensible-enum may grow in what is sent, and not shrink in what is received", () => {
    const [few, many] = [["a"], ["a", "b"]].map((values) => ({ ...string, "x-extensible-enum": values }));
    expect([broken(giving(few), giving(many)), broken(taking(many), taking(few))]).toEqual([[], ["enum-narrowed"]]);
  });

  test("a callback that refers to itself ends", () => {
    const again = { callbacks: { again: { $ref: "#/components/callbacks/Again" } } };
    const looping = (schema) =>
      post(again, {
        components: { callbacks: { Again: { "{$url}": { post: { ...again, requestBody: content(schema) } } } } },
      });
    expect(broken(looping(NARROW), looping(WIDE))).toEqual(["enum-widened"]);
  });
});

describe("versions", () => {
  test("the same text means another thing in another version", () => {
    const nullable = { ...string, nullable: true };
    expect(broken(taking(nullable, V3_0), taking(nullable))).toContain("type-narrowed");
    expect(broken(taking(nullable, V3_0), taking({ type: ["string", "null"] }))).toEqual([]);
  });

  const swagger = (operation, more = {}) => ({
    swagger: "2.0",
    paths: { "/orders/{id}": { post: operation } },
    ...more,
  });
  const old = swagger(
    {
      parameters: [
        { name: "id", in: "path", required: true, type: "integer" },
        { name: "tags", in: "query", type: "array", items: { $ref: "#/definitions/Tag" } },
        { name: "note", in: "formData", required: true, type: "string" },
      ],
      responses: { 200: { schema: { ...string, "x-nullable": true }, headers: { "X-Left": integer } } },
    },
    {
      host: "shop.example",
      basePath: "/v1",
      schemes: ["https"],
      definitions: { Tag: string },
      security: [{ login: [] }],
      securityDefinitions: { login: { type: "basic" } },
    },
  );

  test("Swagger and its translation differ in nothing", () => {
    const operation = {
      parameters: [
        { name: "order", in: "path", required: true, schema: integer },
        { name: "tags", in: "query", explode: false, schema: list(string) },
      ],
      requestBody: {
        required: true,
        ...content(open({ note: string }, ["note"]), "application/x-www-form-urlencoded"),
      },
      responses: { 200: { ...content({ type: ["string", "null"] }), headers: { "x-left": { schema: integer } } } },
    };
    const next = openapi(
      { "/v1/orders/{order}": { post: operation } },
      {
        servers: [{ url: "https://shop.example/" }],
        security: [{ basic: [] }],
        components: { securitySchemes: { basic: { type: "http", scheme: "Basic" } } },
      },
    );
    expect([compare(old, next).changes, compare(next, old).changes]).toEqual([[], []]);
  });

  test("Swagger's parameters follow their references, and its endpoints count", () => {
    expect(broken(old, { ...old, definitions: { Tag: { ...string, maxLength: 3 } } })).toEqual(["length-narrowed"]);
    expect(broken(old, { ...old, paths: {} })).toEqual(["operation-removed"]);
  });

  test("a $schema does not make a description a schema", () => {
    const $schema = "https://json-schema.org/draft/2020-12/schema";
    expect(broken(taking(WIDE, { $schema }), taking(NARROW, { $schema }))).toEqual(["enum-narrowed"]);
  });

  test("3.2 has further methods and the whole query string", () => {
    const item = (schema) => ({ query: { parameters: [{ name: "q", in: "querystring", ...content(schema) }] } });
    const old = openapi({ "/a": { ...item(WIDE), additionalOperations: { LINK: {} } } }, { openapi: "3.2.0" });
    expect(broken(old, openapi({ "/a": item(NARROW) }, { openapi: "3.2.0" }))).toEqual([
      "operation-removed",
      "enum-narrowed",
    ]);
  });

  test("the encoding of a query string's fields is not passed over", () => {
    const form = (explode) => ({ "application/x-www-form-urlencoded": { encoding: { a: { explode } } } });
    const api = (explode) => query(undefined, { in: "querystring", content: form(explode) });
    expect(broken(api(true), api(false))).toEqual(["undecided"]);
  });

  test("a later version is refused", () => {
    expect(() => compare(post({}), post({}, { openapi: "4.0.0" }))).toThrow("a version that is not read");
  });
});

describe("parameters", () => {
  const digits = (pattern) => ({ ...string, pattern });
  test.each([
    [integer, string, []],
    [{ type: "boolean" }, string, []],
    [{}, string, []],
    [{}, { type: "object" }, ["type-narrowed"]],
    [string, integer, ["type-narrowed"]],
    [{ enum: [1, 2] }, { ...string, enum: ["1", "2"] }, []],
    [{ ...string, enum: ["1", "2"] }, integer, []],
    [{ ...integer, minimum: 0, maximum: 999 }, { ...string, maxLength: 3 }, []],
    [{ ...integer, minimum: 0, maximum: 1000 }, { ...string, maxLength: 3 }, ["length-narrowed"]],
    [integer, digits("^\\d+$"), ["pattern-narrowed"]],
    [list(integer), list(string), []],
    [integer, list(string), []],
    [list(string), string, ["length-narrowed"]],
    [{ ...integer, default: 10 }, { ...integer, default: 20 }, ["default-changed"]],
    [{ ...integer, default: 10 }, { ...string, default: "10" }, []],
  ])("%j to %j travels as text", (old, next, rules) => expect(broken(query(old), query(next))).toEqual(rules));

  test("a form's fields travel as text, and JSON's do not", () => {
    const body = (type) => (field) => post({ requestBody: content(open({ a: field }), type) });
    const [form, json] = [body("multipart/form-data"), body("application/json")];
    expect([broken(form(integer), form(string)), broken(json(integer), json(string))]).toEqual([[], ["type-changed"]]);
  });

  test("the pattern for a range of integers is exact", () => {
    const bounds = [undefined, -1203, -10, -1, 0, 7, 10, 99, 345, 1100];
    const numbers = Array.from({ length: 2601 }, (_, index) => index - 1300);
    for (const [low, high] of bounds.flatMap((a) => bounds.map((b) => [a, b]))) {
      const [from, to] = [low, high].map((bound) => (bound === undefined ? bound : BigInt(bound)));
      const pattern = new RegExp(`^(?:${integerPattern(from, to)})$`);
      const wrong = numbers.find(
        (n) => pattern.test(String(n)) !== (n >= (low ?? -Infinity) && n <= (high ?? Infinity)),
      );
      expect([low, high, wrong]).toEqual([low, high, undefined]);
    }
  });

  test.each([
    [query(string), query(string, { required: true }), ["required-added"]],
    [post({}), query(string, { required: true }), ["required-added"]],
    [post({}), query(string), []],
    [query(string, { required: true }), query(string), []],
    [query(string), post({}), ["field-removed"]],
    [query(string, { in: "header" }), query(string, { in: "header", name: "Q" }), []],
    [query(string), query(string, { name: "Q" }), ["field-removed"]],
    [post({}), query(string, { in: "header", name: "Accept", required: true }), []],
    [query(list(string)), query(list(string), { explode: false }), ["encoding-changed"]],
    [query(list(string)), query(list(string), { explode: true, style: "form" }), []],
    [query(string), query(string, { explode: false }), []],
    [query(WIDE), query(WIDE, { style: "deepObject" }), ["encoding-changed"]],
    [query(string), query(undefined, content(string)), ["encoding-changed"]],
    [query(string, { allowEmptyValue: true }), query(string), ["encoding-changed"]],
  ])("case %#", (old, next, rules) => expect(broken(old, next)).toEqual(rules));

  test("path parameters pair by position, and an operation's replace the path's", () => {
    const at = (a, b, own = []) => {
      const parameters = [a, b].map((name, index) => ({ name, in: "path", schema: index ? string : integer }));
      return openapi({ [`/{${a}}/{${b}}`]: { parameters, get: { parameters: own } } });
    };
    expect(compare(at("a", "b"), at("b", "a")).changes).toEqual([]);
    expect(blockers(at("a", "b"), at("a", "c", [{ name: "c", in: "path", schema: integer }]))).toMatchObject([
      { example: "GET /0/a" },
    ]);
  });

  test("a response's header may not go, or become optional", () => {
    const header = (headers) => post({ responses: { 200: { headers } } });
    const old = header({ ETag: { required: true, schema: string } });
    expect([broken(old, header({})), broken(old, header({ etag: { schema: string } }))]).toEqual([
      ["field-removed"],
      ["required-removed"],
    ]);
  });
});

describe("bodies and statuses", () => {
  const types = (...names) => ({ content: Object.fromEntries(names.map((name) => [name, {}])) });
  const sent = (...names) => post({ requestBody: types(...names) });
  const asked = (...names) => post({ responses: { 200: types(...names) } });
  const answering = (responses) => post({ responses });
  test.each([
    [sent("application/json"), sent("application/*"), []],
    [sent("application/json"), sent("Application/JSON; charset=utf-8"), []],
    [sent("*/*"), sent("application/json"), ["media-type-changed"]],
    [sent("application/json", "text/csv"), sent("application/json"), ["media-type-changed"]],
    [sent("text/csv"), post({ requestBody: { required: true, ...types("text/csv") } }), ["required-added"]],
    [taking(WIDE), post({ requestBody: content(NARROW, "*/*") }), ["enum-narrowed"]],
    [asked("*/*"), asked("application/json"), []],
    [asked("application/json"), asked("application/json", "text/csv"), []],
    [asked("application/json"), asked(), ["media-type-changed"]],
    [answering({ 200: {} }), answering({ 201: {} }), ["status-changed"]],
    [answering({ 200: {}, default: {} }), answering({ "2XX": {}, default: {} }), ["status-changed"]],
    [answering({ "2XX": content(WIDE) }), answering({ 200: content(NARROW) }), []],
    [answering({ 200: {} }), answering({ 200: {}, 429: {} }), []],
    [answering({ 200: {}, 404: {} }), answering({ 200: {} }), []],
    [answering({ 200: {}, 404: {} }), answering({ 404: {} }), ["status-changed"]],
    [
      answering({ default: content(NARROW) }),
      answering({ 404: content(WIDE), default: content(NARROW) }),
      ["enum-widened"],
    ],
    [answering({ 404: content(NARROW) }), answering({ "4XX": content(WIDE) }), ["enum-widened"]],
  ])("case %#", (old, next, rules) => expect(broken(old, next)).toEqual(rules));

  test("an XML name is part of the encoding", () => {
    const named = (name, type) =>
      post({ responses: { 200: content(open({ a: { ...string, xml: { name } } }), type) } });
    expect(broken(named("a", "application/xml"), named("b", "application/xml"))).toEqual(["encoding-changed"]);
    expect(broken(named("a", "application/json"), named("b", "application/json"))).toEqual([]);
  });
});

describe("access", () => {
  const oauth = (tokenUrl) => ({ type: "oauth2", flows: { clientCredentials: { tokenUrl } } });
  const key = { type: "apiKey", in: "header", name: "X-Key" };
  const secured = (security, more = {}) =>
    post({}, { security, components: { securitySchemes: { key, other: key, oauth: oauth("/a"), ...more } } });
  test.each([
    [secured([]), secured([{ key: [] }]), true],
    [secured([]), secured([{ key: [] }, {}]), false],
    [secured([{ key: [] }]), secured([]), false],
    [secured([{ key: [] }]), secured([{ other: [] }]), false],
    [secured([{ key: [] }]), secured([{ key: [] }], { key: { ...key, in: "query" } }), true],
    [secured([{ key: [] }]), secured([{ key: [], oauth: [] }]), true],
    [secured([{ key: [] }, { oauth: [] }]), secured([{ oauth: [] }]), true],
    [secured([{ oauth: ["a", "b"] }]), secured([{ oauth: ["b"] }]), false],
    [secured([{ oauth: ["a"] }]), secured([{ oauth: ["a", "b"] }]), true],
    [secured([{ oauth: [] }]), secured([{ oauth: [] }], { oauth: oauth("/b") }), true],
  ])("security case %#", (old, next, breaks) => expect(broken(old, next)).toEqual(breaks ? ["security-changed"] : []));

  const region = (more) => ({
    url: "https://{region}.shop.example",
    variables: { region: { default: "eu", ...more } },
  });
  test.each([
    [[{ url: "https://a.example/v1" }], [{ url: "https://a.example/v2" }], true],
    [[{ url: "https://a.example" }], [{ url: "https://b.example" }], true],
    [[{ url: "https://a.example" }], [{ url: "https://b.example" }, { url: "https://A.example:443/" }], false],
    [[], [{ url: "https://a.example" }], false],
    [[{ url: "https://us.shop.example" }], [region({})], false],
    [[region({})], [region({ default: "us" })], false],
    [[region({})], [region({ enum: ["eu"] })], true],
    [[region({ enum: ["eu", "us"] })], [region({ enum: ["eu"] })], true],
  ])("servers case %#", (old, next, breaks) => {
    expect(broken(post({}, { servers: old }), post({}, { servers: next }))).toEqual(breaks ? ["server-removed"] : []);
  });
});

describe("components", () => {
  const many = (Order, count = 40) => {
    const item = { post: { requestBody: content(open({ order: component("Order") })) } };
    return openapi(
      Object.fromEntries(Array.from({ length: count }, (_, index) => [`/p${index}`, structuredClone(item)])),
      schemas({ Order }),
    );
  };

  test("a change to a shared one is one finding, with every operation that it reaches", () => {
    const [finding, ...rest] = blockers(many(WIDE), many(NARROW));
    expect([finding.path, finding.new.pointer, finding.operations.length, rest]).toEqual([
      "/order/s",
      "/components/schemas/Order/properties/s/enum",
      40,
      [],
    ]);
  });

  test("so is one that travels both ways, and one to a shared parameter", () => {
    const both = (Order, required) => {
      const parameters = [{ $ref: "#/components/parameters/Page" }];
      const item = {
        post: { parameters, requestBody: content(component("Order")) },
        get: { parameters, responses: { 200: content(component("Order")) } },
      };
      return openapi(
        { "/a": item },
        { components: { schemas: { Order }, parameters: { Page: { name: "page", in: "query", required } } } },
      );
    };
    expect(
      blockers(both(WIDE, false), both(open({}), true)).map(({ rule, operations }) => [rule, operations.length]),
    ).toEqual([
      ["required-added", 2],
      ["field-removed", 2],
    ]);
  });

  test("unused ones do not count, unless there is nothing else", () => {
    expect(compare(post({}, schemas({ A: WIDE })), post({}, schemas({ A: NARROW })))).toMatchObject({
      bump: "patch",
      changes: [],
    });
    expect(broken(openapi({}, schemas({ A: WIDE })), openapi({}, schemas({ A: NARROW })))).toEqual(["enum-narrowed"]);
  });

  test("moving a field between the parts of an allOf is no change", () => {
    const split = (base, own) =>
      taking(component("Order"), schemas({ Base: open(base), Order: { allOf: [component("Base"), open(own)] } }));
    expect(compare(split({ a: string, b: string }, {}), split({ a: string }, { b: string })).changes).toEqual([]);
  });

  test.each([
    [{ $ref: "#order" }, { $anchor: "order" }],
    [{ $ref: "https://shop.example/order" }, { $id: "https://shop.example/order" }],
  ])("a change is seen through %j", (reference, name) => {
    const named = (schema) => taking(reference, schemas({ Order: { ...name, ...schema } }));
    expect(broken(named(WIDE), named(NARROW))).toEqual(["enum-narrowed"]);
  });

  const pet = (kind) => open({ kind: { const: kind } }, ["kind"]);
  const union = (mapping, names = ["Cat", "Dog"]) =>
    giving(
      { oneOf: names.map(component), discriminator: { propertyName: "kind", mapping } },
      schemas({ Cat: pet("cat"), Feline: pet("cat"), Dog: pet("dog") }),
    );
  test.each([
    [union({ cat: "Cat" }), union({ cat: "#/components/schemas/Cat" }), []],
    [union({ cat: "Cat" }), union({ cat: "Feline" }, ["Feline", "Dog"]), []],
    [union({ cat: "Cat" }), union({}, ["Dog"]), []],
    [union({ cat: "Cat" }), union({}), ["discriminator-changed"]],
    [union({}), union({}, ["Feline", "Dog"]), ["discriminator-changed"]],
    [
      union({ cat: "Cat", dog: "Dog" }),
      union({ cat: "Dog", dog: "Cat" }),
      ["discriminator-changed", "discriminator-changed"],
    ],
  ])("discriminator case %#", (old, next, rules) => expect(broken(old, next)).toEqual(rules));

  test("a subtype that only a discriminator selects is used", () => {
    const family = (own) => {
      const Pet = { ...open({ kind: string }), discriminator: { propertyName: "kind" } };
      return taking(component("Pet"), schemas({ Pet, Cat: { allOf: [component("Pet"), own] } }));
    };
    expect(blockers(family(WIDE), family(NARROW))).toMatchObject([
      { rule: "enum-narrowed", message: expect.stringContaining('"kind" is "Cat"') },
    ]);
  });
});

test.each([
  ["a description", (text) => ({ description: text }), []],
  ["an example", (text) => open({ a: { example: text } }), []],
  ["a property named description", (text) => open({ description: { const: text } }), ["enum-narrowed"]],
  ["a description within a value", (text) => ({ enum: [{ description: text }] }), ["enum-narrowed"]],
])("only prose is passed over: %s", (_name, schema, rules) => {
  const [old, next] = [taking(schema("a")), taking(schema("b"))];
  expect([broken(old, next), compare(old, next).bump]).toEqual([rules, rules.length > 0 ? "major" : "patch"]);
});

test("a media type's examples are prose, and a property named examples is not", () => {
  const shown = (value) => post({ requestBody: { content: { "text/plain": { examples: { a: { value } } } } } });
  expect(compare(shown(1), shown(2))).toMatchObject({ changes: [], bump: "patch" });
  const named = (value) => taking(open({ "a/b": open({ examples: { const: value } }) }));
  expect(broken(named(1), named(2))).toEqual(["enum-narrowed"]);
});

describe("an odd part", () => {
  const beside = (paths, schema) => openapi({ ...paths, ...taking(schema).paths });
  const dangling = { $ref: "#/nowhere" };
  test.each([
    [
      "schema",
      (x) => ({ "/a": { get: { responses: { 200: content({ ...open({ a: dangling }), maxProperties: x }) } } } }),
    ],
    ["type", (x) => ({ "/a": { put: { requestBody: content({ type: "int", maximum: x }) } } })],
    ["parameter", (x) => ({ "/a": { get: { parameters: [{ $ref: `#/nowhere${x}` }] } } })],
    ["response", (x) => ({ "/a": { get: { responses: { 200: { $ref: `#/nowhere${x}` } } } } })],
    ["list of parameters", (x) => ({ "/a": { get: { parameters: { x } } } })],
    ["path", (x) => ({ "/a": { $ref: `missing${x}.yaml` } })],
    ["pair of paths", (x) => ({ "/a/{x}": { get: {} }, "/a/{y}": { get: { responses: { [200 + x]: {} } } } })],
  ])("such as a bad %s is undecided if it changed, and does not stop the rest", (_name, odd) => {
    expect(broken(beside(odd(1), WIDE), beside(odd(1), NARROW))).toEqual(["enum-narrowed"]);
    expect(broken(beside(odd(1), WIDE), beside(odd(2), NARROW)).sort()).toEqual(["enum-narrowed", "undecided"]);
    const [two, three] = [2, 3].map((x) => blockers(beside(odd(1), WIDE), beside(odd(x), WIDE))[0].fingerprint);
    expect(two).not.toBe(three);
  });

  test.each([
    ["schema", taking(open({ default: dangling }))],
    ["parameter", post({ parameters: [dangling] })],
    ["response", post({ responses: { default: dangling } })],
    ["path", openapi({ "/orders": { $ref: "missing.yaml" } })],
    ["security scheme", post({ security: [{ key: [] }] }, { components: { securitySchemes: { key: dangling } } })],
  ])("such as a %s that dangles in both versions is a warning, and needs no new version", (_name, api) => {
    expect(compare(api, structuredClone(api))).toMatchObject({
      bump: "none",
      changes: [{ rule: "reference-dangling", severity: "warning" }],
    });
  });

  test("that dangles in a shared component is one warning, with all its operations", () => {
    const body = content(component("Order"));
    const paths = { "/a": { put: { requestBody: body } }, "/b": { get: { responses: { 200: body } } } };
    const api = openapi(paths, schemas({ Order: open({ a: dangling }) }));
    expect(compare(api, structuredClone(api)).changes).toMatchObject([
      { operations: ["PUT /a", "GET /b"], new: { pointer: "/components/schemas/Order/properties/a/$ref" } },
    ]);
  });

  test("is not a $ref within an example", () => {
    const api = taking({ type: "object", examples: [dangling] });
    expect(compare(api, structuredClone(api)).changes).toEqual([]);
  });
});

test.each([
  (schema) => post({ requestbody: content(schema) }),
  (schema) => post({ responses: { 200: { schema } } }),
  (schema) => post({ responses: { 200: { content: { "application/json": schema } } } }),
  (schema) => ({ swagger: "2.0", paths: taking(schema).paths }),
  (schema) => ({ openapi: "3.1.0", Paths: taking(schema).paths }),
])("a schema under a key that means nothing is undecided once it changes: %s", (wrap) => {
  expect([broken(wrap(WIDE), wrap(WIDE)), broken(wrap(WIDE), wrap(NARROW))]).toEqual([[], ["undecided"]]);
});

test("what an unread operation inherits is part of it", () => {
  const colliding = (security) => openapi({ "/{a}": { get: {} }, "/{b}": { get: {} } }, { security });
  expect(broken(colliding([]), colliding([{ key: [] }]))).toEqual(["undecided"]);
});

test("a faulty security scheme does not stop the rest", () => {
  const more = { security: [{ key: [] }], components: { securitySchemes: { key: { $ref: "#/nowhere" } } } };
  expect(broken(taking(WIDE, more), taking(NARROW, more))).toEqual(["enum-narrowed"]);
});

test("media types that differ only in their charset are each compared", () => {
  const two = (schema) =>
    post({ requestBody: { content: { "application/json": {}, "application/json; charset=utf-8": { schema } } } });
  expect(broken(two(WIDE), two(NARROW))).toEqual(["enum-narrowed"]);
});

test("a finding names its operation and shows a whole request or response", () => {
  const shop = (maximum, state) =>
    post({
      parameters: [
        { name: "limit", in: "query", schema: { ...integer, maximum } },
        { name: "X-Shop", in: "header", required: true, schema: { const: "a b" } },
      ],
      requestBody: { required: true, ...content(open({ item: { const: "tea" } }, ["item"])) },
      responses: { "2XX": content(state) },
    });
  expect(blockers(shop(500, NARROW), shop(100, WIDE))).toMatchObject([
    {
      message: expect.stringMatching(/^In the query parameter "limit" of POST \/orders, existing clients/),
      example: 'POST /orders?limit=101\nX-Shop: a b\nContent-Type: application/json\n\n{"item":"tea"}',
    },
    { operations: ["POST /orders"], example: 'HTTP/1.1 200\nContent-Type: application/json\n\n{"s":"paid"}' },
  ]);
});

test("a removal says that the operation was deprecated, and breaks the verdict", () => {
  expect(compare(post({ deprecated: true, "x-sunset": "2030-01-01" }), openapi({}))).toMatchObject({
    backward: { verdict: "breaking", witness: "POST /orders" },
    changes: [{ rule: "operation-removed", deprecated: { sunset: "2030-01-01" } }],
  });
});
