import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defineContract } from "../../src/index.js";
import { V1, V2 } from "./fixture.js";
import { recordMigrator } from "./record.js";

const rename = ({ title, ...rest }) => ({ name: title, ...rest });

function note({ first = {}, ...definition } = {}) {
  const versions = { "1.0.0": { schema: V1, upgrade: rename, ...first }, "2.0.0": { schema: V2 } };
  return defineContract({ type: "note", normalized: V2, versions, ...definition });
}

const migrate = (record, contracts = note(), settings = {}) => recordMigrator(contracts, settings)(record);

const envelope = (payload, schemaVersion = "1.0.0") => ({ type: "note", schemaVersion, payload });
const payloadOf = (text) => JSON.parse(text).payload;

describe("the rest of a record", () => {
  const rest = '"9": 1.0, "id":9007199254740993,"x":1e400,"a":-0,"a":"\\u00e9\\/", "2":{"payload":"}"}';

  it("keeps every character", () => {
    expect(migrate(`{${rest},"payload" : {"title":"a"},"type":"note","schema\\u0056ersion":"1.0.0" }`)).toBe(
      `{${rest},"payload" : {"name":"a"},"type":"note","schema\\u0056ersion":"2.0.0" }`,
    );
  });

  it.each(['"type":"other"', '"type":"note","schemaVersion":"2.0.0","payload":{ "name": "a", "n": 1.50 }'])(
    "passes through untouched with %s",
    (labels) => expect(migrate(`{${rest},${labels}}`)).toBe(`{${rest},${labels}}`),
  );

  it("is found whatever it holds, however it is laid out", () => {
    const members = fc.dictionary(fc.string({ unit: fc.constantFrom(...'"\\{}[],:a') }), fc.jsonValue({ maxDepth: 2 }));
    const property = fc.property(members, members, fc.constantFrom(0, 2, "\t"), (before, after, indent) => {
      const record = (artifact) =>
        JSON.stringify({ before, rows: [after, { ...before, ...artifact, ...after }] }, null, indent);
      const options = { selection: { pointer: ["rows", "1"] } };
      const expected = record(envelope({ name: "a", tags: [1] }, "2.0.0"));
      expect(migrate(record(envelope({ title: "a", tags: [1] })), note(), options)).toBe(expected);
    });
    fc.assert(property, { seed: 8, numRuns: 60 });
  });

  it("is found where the payload is the last member, or only seems so", () => {
    for (const tail of [" ", ',"1":{} ', ',"a":1,"a":{"b":"}"}']) {
      const record = (version, key) =>
        `{"a":0,"type":"note","schemaVersion":"${version}","payload":{"${key}":"}"}${tail}}`;
      expect(migrate(record("1.0.0", "title"))).toBe(record("2.0.0", "name"));
    }
  });

  it.each([
    ['"payload":{"title":"a","tags":[9007199254740993]}', "inexact_number", "/tags/0"],
    ['"payload":{"title":"a","title":"b"}', "duplicate_key", "/title"],
    ['"payload":{"title":"a"},"payload":{"title":"b"}', "duplicate_key", undefined],
    ['"payload":{"title":"a"},"schemaVersion":"1.0.0"', "duplicate_key", undefined],
    ['"payload":{"title":"a"},"type":"other"', "duplicate_key", undefined],
    ['"payload":{"title":1}', "invalid_payload", "/title"],
    ['"body":{"title":"a"}', "missing_payload", undefined],
  ])("does not excuse %s", (members, code, path) => {
    const cause = migrate(`{"type":"note","schemaVersion":"1.0.0",${members}}`);
    expect([cause.code, cause.path]).toEqual([code, path]);
  });
});

describe("a number's spelling", () => {
  const wrapped = (payload, version = "1.0.0") => `{"type":"note","schemaVersion":"${version}","payload":${payload}}`;
  const countDown = (left) => (left === 0 ? 0 : countDown(left - 1));
  const ODD = [
    "70.0",
    "-0.0",
    "-0",
    "100000000000000000000000",
    "1.50",
    "1E5",
    "1e-07",
    "0.0000001",
    "0.10000000000000001",
  ];

  it.each(ODD)("stays %s, under a new name too", (number) => {
    const upgrade = ({ title, tags: [weight] }) => ({ name: title, box: { weight } });
    expect(migrate(wrapped(`{"title":"a","n":${number}}`))).toBe(wrapped(`{"name":"a","n":${number}}`, "2.0.0"));
    expect(migrate(wrapped(`{"title":"a","tags":[${number}]}`), note({ first: { upgrade } }))).toBe(
      wrapped(`{"name":"a","box":{"weight":${number}}}`, "2.0.0"),
    );
  });

  it.each([
    ["reorders", (tags) => tags.reverse(), "[1.0,2,3.00]", "[3.00,2,1.0]"],
    ["adds an equal value", (tags) => [...tags, 0], "[0.0]", "[0.0,0]"],
    ["counts down", ([left]) => [left, countDown(left)], "[3.0]", "[3.0,0]"],
    ["copies", ([price]) => [price, price], "[1.50]", "[1.50,1.50]"],
    ["computes", ([kilos]) => [kilos * 1000, Math.abs(-kilos)], "[2.0]", "[2000,2.0]"],
    ["insists on whole numbers", (tags) => tags.filter((tag) => BigInt(tag) > 0), "[7.0]", "[7.0]"],
    ["carries text that looks like one", (tags) => tags, '["1.0,\\"",2.0]', '["1.0,\\"",2.0]'],
  ])("follows the number where the upgrader %s", (_, change, before, after) => {
    const contract = note({ first: { upgrade: ({ title, tags }) => ({ name: title, tags: change(tags) }) } });
    const record = wrapped(`{"title":"a","tags":${before}}`);
    expect(migrate(record, contract)).toBe(wrapped(`{"name":"a","tags":${after}}`, "2.0.0"));
  });

  it("stays in a bare document, the normalized form and an older version", () => {
    const payload = '{"title":"a","n":1.0}';
    const next = wrapped('{"name":"a","n":1.0}', "2.0.0");
    expect(migrate(payload, note({ unversioned: "1.0.0" }))).toBe(next);
    expect(migrate(wrapped(payload), note(), { normalized: true })).toBe('{"name":"a","n":1.0}');
    const downgrade = ({ name, ...rest }) => ({ title: name, ...rest });
    expect(migrate(next, note({ first: { downgrade } }), { to: "1.0.0" })).toBe(wrapped(payload));
  });

  it("stays, whatever it is", () => {
    const number = fc
      .stringMatching(/^-?(0|[1-9]\d{0,5})(\.0{0,7}\d{1,4})?([eE][-+]?\d)?$/)
      .filter((text) => text.replace(/^[-0.]+/, "").length < 16);
    const property = fc.property(fc.array(number), (numbers) => {
      const record = wrapped(`{"title":"a","tags":[${numbers}]}`);
      expect(migrate(record)).toBe(wrapped(`{"name":"a","tags":[${numbers}]}`, "2.0.0"));
    });
    fc.assert(property, { seed: 8, numRuns: 60 });
  });
});

describe("a string at the pointer", () => {
  const options = { selection: { pointer: ["payload"] } };
  const message = (artifact) => ({ offset: 4, payload: `${JSON.stringify(artifact)}\n` });

  it("is read as JSON, and written back as a string", () => {
    const once = migrate(message(envelope({ title: "$& é" })), note(), options);
    expect(once).toBe(JSON.stringify(message(envelope({ name: "$& é" }, "2.0.0"))));
    expect(migrate(once, note(), options)).toBe(once);
  });

  it("keeps half a surrogate pair", () => {
    const record = { payload: JSON.stringify(envelope({ title: "half" })).replace("half", "\ud83d") };
    expect(payloadOf(payloadOf(migrate(record, note(), options)))).toEqual({ name: "\ud83d" });
  });

  it.each([
    ['{"payload":"{\\"type\\":"}', "invalid_json"],
    ['{"payload":"{}","payload":"{}"}', "duplicate_key"],
    ['{"payload":"hello"}', "missing_type"],
  ])("is rejected in %s", (record, code) => expect(migrate(record, note(), options).code).toBe(code));
});

describe("undeclared keys", () => {
  const record = envelope({ title: "a", tags: [{ colour: "red" }], extra: { deep: false } });
  const upgrading = (upgrade, settings) => migrate(record, note({ first: { upgrade, ...settings } }));
  const pick = ({ title, tags }) => ({ name: title, tags });

  it.each([
    ["picks fields", pick, "/extra"],
    ["deletes from its input", (old) => delete old.extra && rename(old), "/extra"],
    ["overwrites one", (old) => ({ ...rename(old), extra: 1 }), "/extra"],
    ["rebuilds items", (old) => ({ ...rename(old), tags: old.tags.map(() => ({})) }), "/tags/0/colour"],
    ["is not repeatable", (old) => ({ ...pick(old), at: Math.random() }), "/extra"],
  ])("are missed where the upgrader %s", (_, upgrade, path) => {
    expect(upgrading(upgrade)).toMatchObject({ code: "dropped_key", path });
  });

  it.each([
    ["spreads them", rename],
    ["moves them", ({ title, ...rest }) => ({ name: title, rest })],
    ["reads them", (old) => ({ ...pick(old), deep: old.extra?.deep ?? "unset" })],
  ])("are kept where the upgrader %s", (_, upgrade) => {
    expect(payloadOf(upgrading(upgrade))).toEqual(upgrade(record.payload));
  });

  it("are missed in part where the upgrader reads only some of what they hold", () => {
    const holding = envelope({ title: "a", meta: { by: "x", seen: [{ at: 1, from: "y" }] } });
    const reading = (read, loses) =>
      migrate(holding, note({ first: { upgrade: ({ title, meta }) => ({ name: title, got: read(meta) }), loses } }));
    const times = (meta) => [meta.by, meta.seen.map(({ at }) => at)];
    expect(reading((meta) => meta.by)).toMatchObject({ code: "dropped_key", path: "/meta/seen" });
    expect(reading(times)).toMatchObject({ code: "dropped_key", path: "/meta/seen/0/from" });
    expect(payloadOf(reading(times, { "/meta/seen/*/from": "unused" })).got).toEqual(["x", [1]]);
    expect(payloadOf(reading((meta) => meta)).got).toEqual(holding.payload.meta);
    expect(payloadOf(reading(JSON.stringify)).got).toBe(JSON.stringify(holding.payload.meta));
  });

  it("may go where the contract declares the loss", () => {
    expect(payloadOf(upgrading(pick, { loses: { "/extra": "unused" } }))).toEqual(pick(record.payload));
    expect(upgrading(pick, { loses: { "/other": "unused" } }).code).toBe("dropped_key");
  });

  it("include those that only another branch declares, and no entry of a map", () => {
    const branch = (kind, name) => ({ properties: { kind: { const: kind }, [name]: {} }, required: ["kind"] });
    const schema = {
      oneOf: [branch("a", "x"), branch("b", "y")],
      properties: { map: { additionalProperties: { type: "number" } } },
    };
    const contract = note({ first: { schema, upgrade: () => ({ name: "" }) } });
    expect(payloadOf(migrate(envelope({ kind: "a", x: 1, map: { k: 1 } }), contract))).toEqual({ name: "" });
    expect(migrate(envelope({ kind: "a", y: 1 }), contract).path).toBe("/y");
  });
});

describe("layouts", () => {
  const assumed = { selection: { type: "note", assumeVersion: "1.0.0" } };
  const sniff = (artifact) => ("title" in artifact ? "1.0.0" : "2.0.0");

  it.each([
    ["a bare document", {}, assumed, { title: "a" }, envelope({ name: "a" }, "2.0.0")],
    [
      "a bare document, by the contract",
      { unversioned: "1.0.0" },
      {},
      { title: "a" },
      envelope({ name: "a" }, "2.0.0"),
    ],
    [
      "an envelope with no labels",
      {},
      assumed,
      { id: 1, payload: { title: "a" } },
      { id: 1, ...envelope({ name: "a" }, "2.0.0") },
    ],
    [
      "nested labels",
      { layout: { type: "/meta/kind", version: "/meta/v", payload: "/data" } },
      assumed,
      { data: { title: "a" } },
      { meta: { kind: "note", v: "2.0.0" }, data: { name: "a" } },
    ],
    [
      "labels inside the payload",
      { layout: { type: "/kind", version: "/v", payload: "" }, first: { upgrade: ({ title }) => ({ name: title }) } },
      {},
      { kind: "note", v: "1.0.0", title: "a" },
      { kind: "note", v: "2.0.0", name: "a" },
    ],
    [
      "a payload that a function finds",
      { layout: { payload: (artifact) => artifact.data[0] } },
      {},
      { type: "note", schemaVersion: "1.0.0", data: [{ title: "a" }] },
      { type: "note", schemaVersion: "2.0.0", data: [{ name: "a" }] },
    ],
    [
      "a version told from the payload",
      { layout: { type: false, version: sniff, payload: "" } },
      {},
      { title: "a" },
      { name: "a" },
    ],
  ])("rewrites %s, once", (_, definition, options, record, expected) => {
    const once = migrate(record, note(definition), options);
    expect(JSON.parse(once)).toEqual(expected);
    expect(migrate(once, note(definition), options)).toBe(once);
  });

  it("writes a numeric version as a number", () => {
    const versions = { 1: { schema: V1, upgrade: rename }, 2: { schema: V2 } };
    const contract = note({ versions, layout: { numericVersion: true } });
    expect(JSON.parse(migrate(envelope({ title: "a" }, 1), contract))).toEqual(envelope({ name: "a" }, 2));
  });

  it("never leaves a new payload under the old version", () => {
    const contract = note({ layout: { version: (artifact) => artifact.schemaVersion } });
    expect(migrate(envelope({ title: "a" }), contract).code).toBe("unwritable_layout");
  });

  it.each([
    [(artifact) => artifact.data, "/data/v", { type: "note", data: { v: "1.0.0", title: "a" } }],
    [(artifact) => artifact, "/v", { type: "note", v: "1.0.0", title: "a" }],
  ])("does not write a version over the payload that %s finds", (payload, version, record) => {
    expect(migrate(record, note({ layout: { payload, version } })).code).toBe("unwritable_layout");
  });

  it("tells a bare document's own type field from another type's label", () => {
    const record = { type: "memo", title: "a" };
    expect(payloadOf(migrate(record, note(), assumed))).toEqual({ type: "memo", name: "a" });
    expect(migrate('{"type":"memo","text":"a"}', note(), assumed)).toBe('{"type":"memo","text":"a"}');
    expect(JSON.parse(migrate(record, [note(), note({ type: "memo" })], assumed))).toEqual(record);
    const own = note({ first: { schema: { properties: { type: {}, title: {} } } } });
    expect(payloadOf(migrate(record, own, assumed))).toEqual({ type: "memo", name: "a" });
  });

  it("guesses neither type nor version", () => {
    expect(migrate({ title: "a" }).code).toBe("missing_type");
    expect(migrate({ type: "note", payload: { title: "a" } }).code).toBe("missing_version");
    expect(migrate(envelope({ title: "a" }, "9.0.0")).code).toBe("unsupported_version");
  });

  it("leaves a newer minor version as it is", () => {
    const record = envelope({ name: "a", added: 1 }, "2.1.0");
    expect(JSON.parse(migrate(record, note({ accepts: "^2.0.0" })))).toEqual(record);
  });
});

describe("targets", () => {
  const contract = note({ first: { downgrade: ({ name }) => ({ title: name }) } });
  const newest = (payload) => envelope(payload, "2.0.0");

  it("writes an older version, unless that loses a value", () => {
    expect(JSON.parse(migrate(newest({ name: "a" }), contract, { to: "1.0.0" }))).toEqual(envelope({ title: "a" }));
    const tagged = newest({ name: "a", tags: [1] });
    expect(migrate(tagged, contract, { to: "1.0.0" })).toMatchObject({ code: "lossy_downgrade", path: "/tags" });
    expect(payloadOf(migrate(tagged, contract, { to: "1.0.0", lossy: true }))).toEqual({ title: "a" });
  });

  it("writes the normalized form in place of the artifact", () => {
    const options = { normalized: true, selection: { pointer: ["doc"] } };
    expect(migrate({ id: 1, doc: envelope({ title: "a" }) }, contract, options)).toBe('{"id":1,"doc":{"name":"a"}}');
  });
});
