import { describe, expect, test } from "vitest";
import { compare } from "../../../src/compat/index.js";
import { integer, open, string, tagged } from "../support.js";
import { blockers, broken } from "./api-support.js";

const WIDE = open({ s: { enum: ["new", "paid"] } });
const NARROW = open({ s: { enum: ["new"] } });

const v2 = (verb, message, channel = {}, more = {}) => ({
  asyncapi: "2.6.0",
  channels: { "orders.{id}": { [verb]: { message }, ...channel } },
  ...more,
});
const v3 = (action, messages, operation = {}, channel = {}, more = {}) => ({
  asyncapi: "3.0.0",
  channels: { orders: { address: "orders.{order}", messages, ...channel } },
  operations: action ? { use: { action, channel: { $ref: "#/channels/orders" }, ...operation } } : {},
  ...more,
});
const replying = (action, payload) => {
  const api = v3(action, { a: {} }, { reply: { channel: { $ref: "#/channels/answers" } } });
  return { ...api, channels: { ...api.channels, answers: { address: null, messages: { b: { payload } } } } };
};

test.each([
  ["publish", (payload) => v2("publish", { payload }), true],
  ["subscribe", (payload) => v2("subscribe", { payload }), false],
  ["receive", (payload) => v3("receive", { a: { payload } }), true],
  ["send", (payload) => v3("send", { a: { payload } }), false],
  ["headers", (headers) => v3("receive", { a: { headers } }), true],
  ["a trait's headers", (headers) => v2("publish", { headers: open({ id: string }), traits: [{ headers }] }), true],
  [
    "a named format",
    (schema) => v3("send", { a: { payload: { schemaFormat: "application/schema+json;version=draft-07", schema } } }),
    false,
  ],
  ["the reply to what is received", (payload) => replying("receive", payload), false],
  ["the reply to what is sent", (payload) => replying("send", payload), true],
])("the direction of %s", (_name, wrap, isReceived) => {
  expect(broken(wrap(WIDE), wrap(NARROW))).toEqual(isReceived ? ["enum-narrowed"] : []);
  expect(broken(wrap(NARROW), wrap(WIDE))).toEqual(isReceived ? [] : ["enum-widened"]);
});

test("version 2 and its translation differ in nothing", () => {
  const components = { securitySchemes: { scram: { type: "scramSha256" } } };
  const old = v2(
    "publish",
    { payload: WIDE },
    { parameters: { id: { schema: string } } },
    {
      servers: { live: { url: "kafka.example:9092", protocol: "kafka", security: [{ scram: [] }] } },
      components,
    },
  );
  const next = v3(
    "receive",
    { a: { payload: WIDE } },
    {},
    {},
    {
      servers: { live: { host: "kafka.example:9092", protocol: "kafka", security: [{ type: "scramSha256" }] } },
    },
  );
  expect(compare(old, next).changes).toEqual([]);
  expect(broken(old, { ...next, operations: { use: { ...next.operations.use, action: "send" } } })).toEqual([
    "operation-removed",
  ]);
});

test("a trait wins in version 2, and the message in version 3", () => {
  const message = { headers: WIDE, traits: [{ headers: NARROW }] };
  expect(broken(v3("receive", { message }), v2("publish", message))).toEqual(["enum-narrowed"]);
});

test("a channel with no operation must hold both ways, until it gets one", () => {
  const bare = (payload) => v3(undefined, { a: { payload } });
  expect([broken(bare(WIDE), bare(NARROW)), broken(bare(NARROW), bare(WIDE))]).toEqual([
    ["enum-narrowed"],
    ["enum-widened"],
  ]);
  expect(broken(bare(WIDE), v3("send", { a: { payload: WIDE } }))).toEqual([]);
});

describe("several messages", () => {
  const [made, paid] = [{ payload: tagged("made") }, { payload: tagged("paid") }];
  test.each([
    ["receive", { made, paid }, { made }, true],
    ["receive", { made }, { made, paid }, false],
    ["send", { made, paid }, { made }, false],
    ["send", { made }, { made, paid }, true],
    ["send", { made, paid }, { one: paid, two: made }, false],
    ["receive", { made, paid }, { both: { payload: { oneOf: [made.payload, paid.payload] } } }, false],
    ["receive", { made, paid }, { made, other: { ...paid, headers: open({ id: string }, ["id"]) } }, true],
  ])("%s case %#", (action, old, next, breaks) => {
    expect(broken(v3(action, old), v3(action, next)).length > 0).toBe(breaks);
  });
});

test.each([
  [v3("send", { a: {} }), v3("send", { a: {} }, {}, { address: "sales.{order}" }), ["operation-removed"]],
  [
    v3("receive", { a: {} }),
    v3("receive", { a: {} }, {}, { parameters: { order: { enum: ["a"] } } }),
    ["enum-narrowed"],
  ],
  [v2("publish", {}, { parameters: { id: { schema: integer } } }), v3("receive", { a: {} }), []],
  [
    v2("publish", { contentType: "application/json" }),
    v2("publish", { contentType: "application/xml" }),
    ["media-type-changed"],
  ],
  [replying("receive", WIDE), v3("receive", { a: {} }), ["operation-removed"]],
  [
    v2("publish", { bindings: { kafka: { key: string } } }),
    v2("publish", { bindings: { kafka: { key: integer } } }),
    ["undecided"],
  ],
  [v2("publish", { correlationId: { location: "$message.header#/a" } }), v2("publish", {}), ["undecided"]],
])("case %#", (old, next, rules) => expect(broken(old, next)).toEqual(rules));

test("security counts where no server is named", () => {
  expect(broken(v3("send", { a: {} }), v3("send", { a: {} }, { security: [{ type: "userPassword" }] }))).toEqual([
    "security-changed",
  ]);
});

test("a payload in another format passes only as it is", () => {
  const schemaFormat = "application/vnd.apache.avro;version=1.9.0";
  const record = (type) => ({ type: "record", name: "Order", fields: [{ name: "id", type }] });
  const old = v2("publish", { schemaFormat, payload: record("int") });
  const next = (type) => v3("receive", { a: { payload: { schemaFormat, schema: record(type) } } });
  expect([broken(old, next("int")), broken(old, next("long"))]).toEqual([[], ["undecided"]]);
});

test("a finding shows a whole message", () => {
  const message = (payload) => v3("receive", { a: { headers: open({ v: { const: 1 } }, ["v"]), payload } });
  expect(blockers(message(WIDE), message(NARROW))).toMatchObject([
    { operations: ["receive orders.{order}"], example: 'orders.a\nv: 1\n\n{"s":"paid"}' },
  ]);
});
