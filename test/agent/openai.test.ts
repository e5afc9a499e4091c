import { describe, expect, it } from "vitest";
import { toOpenAiStrict } from "../../src/agent/index.js";

const string = { type: "string" };
const nil = { type: "null" };
const object = (properties, required = [], rest = {}) => ({ type: "object", properties, required, ...rest });
const closed = (properties) => object(properties, Object.keys(properties), { additionalProperties: false });
const lossesOf = (schema) => toOpenAiStrict(schema).unexpressed.map(({ keyword, path }) => `${keyword} ${path}`);

describe("the strict schema", () => {
  it("closes objects, requires everything, and makes what was optional nullable", () => {
    const original = object({ id: string, tags: { type: "array", items: object({ size: { enum: ["s", "m"] } }) } }, [
      "id",
    ]);
    const size = { anyOf: [{ ...string, enum: ["s", "m"] }, nil] };
    expect(toOpenAiStrict(original)).toMatchObject({
      schema: closed({ id: string, tags: { anyOf: [{ type: "array", items: closed({ size }) }, nil] } }),
      unexpressed: [],
    });
  });

  it("merges allOf and references, keeping the tighter bound", () => {
    const original = {
      $defs: { base: object({ n: { type: "number", minimum: 1, maximum: 9 } }, ["n"]) },
      allOf: [{ $ref: "#/$defs/base" }, object({ n: { type: "integer", minimum: 3, maximum: 20 }, s: string }, ["s"])],
      unevaluatedProperties: false,
    };
    const n = { type: "integer", minimum: 3, maximum: 9 };
    expect(toOpenAiStrict(original).schema).toEqual(closed({ n, s: string }));
  });

  it("gives each branch of a wide union its own properties alone", () => {
    const branches = Array.from({ length: 30 }, (_, n) => object({ [`field${n}`]: string }, [`field${n}`]));
    const { schema } = toOpenAiStrict({ oneOf: branches, unevaluatedProperties: false });
    expect(schema.properties.value.anyOf).toEqual(branches.map(({ properties }) => closed(properties)));
  });

  it("keeps recursion and sharing as references, with nothing beside them", () => {
    const point = { $ref: "#/$defs/point" };
    const original = object(
      { from: { ...point, description: "Start" }, to: point, next: { $ref: "#" } },
      ["from", "to"],
      {
        $defs: { point: closed({ x: string }) },
      },
    );
    const shared = { $ref: "#/$defs/shape1" };
    expect(toOpenAiStrict(original).schema).toEqual({
      ...closed({ from: { description: "Start", anyOf: [shared] }, to: shared, next: { anyOf: [{ $ref: "#" }, nil] } }),
      $defs: { shape1: closed({ x: string }) },
    });
  });

  it("leaves out a property that can hold nothing, as zod spells an optional", () => {
    const original = object({ gone: false, name: { anyOf: [{ not: {} }, string] } });
    expect(toOpenAiStrict(original).schema).toEqual(closed({ name: { anyOf: [string, nil] } }));
  });

  it.each([
    [{ ...string, minLength: 1, format: "uri", pattern: "^(?!x)" }, ["pattern /a", "format /a", "minLength /a"]],
    [{ ...string, format: "uuid", pattern: "\\(?=\\\\1" }, []],
    [{ type: "array", prefixItems: [string], items: false, uniqueItems: true }, ["prefixItems /a", "uniqueItems /a"]],
    [{ type: "object", additionalProperties: string }, ["additionalProperties /a"]],
    [{ oneOf: [string, { type: "number" }] }, ["oneOf /a"]],
    [{ ...string, not: { const: "x" } }, ["not /a"]],
    [{}, ["type /a"]],
    [{ ...string, pattern: "^\\p{L}+$" }, ["pattern /a"]],
    [{ enum: ['5" disk', "b"] }, ["enum /a"]],
    [{ enum: ["two\nlines"] }, ["enum /a"]],
    [object({ 'a"b': string }), ['properties /a/a"b']],
  ])("lists what it cannot say of %j", (a, losses) => {
    expect(lossesOf(object({ a }, ["a"]))).toEqual(losses);
  });

  it("offers only the listed values that the other keywords accept", () => {
    const { schema } = toOpenAiStrict(closed({ a: { enum: ["ab", "AB", "a"], pattern: "^[a-z]+$", minLength: 2 } }));
    expect(schema.properties.a).toEqual({ ...string, enum: ["ab"] });
  });

  it("tells the model what its decoder does not hold it to", () => {
    const { schema } = toOpenAiStrict(closed({ a: { description: "Size", enum: ['5"', '8"'] } }));
    expect(schema.properties.a).toEqual({ ...string, description: 'Size\nenum: ["5\\"","8\\""]' });
  });

  it("refuses what the API would refuse for its size, and a schema that nothing fits", () => {
    const deep = Array.from({ length: 11 }).reduce((a) => closed({ a }), string);
    expect(() => toOpenAiStrict(deep)).toThrow("11 levels of nesting");
    expect(() => toOpenAiStrict({ enum: Array.from({ length: 1001 }, (_, n) => n) })).toThrow("1001 enum values");
    expect(() => toOpenAiStrict(false)).toThrow("accepts no value");
  });
});

describe("a reply", () => {
  const nullable = { type: ["string", "null"] };
  const { read } = toOpenAiStrict(
    object({ id: { ...string, minLength: 2 }, note: string, owner: nullable }, ["id"], { additionalProperties: false }),
  );

  it("loses only the nulls that stand for absence", () => {
    expect(read('{"id":"ab","note":null,"owner":null}')).toEqual({ ok: true, value: { id: "ab", owner: null } });
  });

  it.each([
    ['{"id":"a","note":null,"owner":null}', "minLength"],
    ['{"id":null,"note":null,"owner":null}', "type"],
    ['{"id":"ab","note":null,"owner":null,"extra":null}', "additionalProperties"],
  ])("is held to the original schema: %s", (reply, code) => {
    expect(read(reply)).toMatchObject({ ok: false, issues: [{ code }] });
  });

  it("is unwrapped, and mapped by the branch that it meant", () => {
    const { schema, read } = toOpenAiStrict({
      oneOf: [
        object({ kind: { const: "a" }, x: string }, ["kind"]),
        object({ kind: { const: "b" }, x: nullable }, ["kind", "x"]),
      ],
    });
    expect(schema.required).toEqual(["value"]);
    expect(read({ value: { kind: "a", x: null } })).toEqual({ ok: true, value: { kind: "a" } });
    expect(read({ value: { kind: "b", x: null } })).toEqual({ ok: true, value: { kind: "b", x: null } });
    expect(read({ value: { kind: "a", x: null }, more: 1 }).ok).toBe(false);
  });

  it("is mapped through a deep recursive union", () => {
    const branch = (op) => object({ op: { const: op }, of: { $ref: "#" } }, ["op"]);
    const nest = (leaf) => Array.from({ length: 60 }).reduce((of) => ({ op: "b", of }), leaf);
    const { read } = toOpenAiStrict({ anyOf: [branch("a"), branch("b")] });
    expect(read({ value: nest({ op: "a", of: null }) })).toEqual({ ok: true, value: nest({ op: "a" }) });
  });
});
