import { describe, expect, it } from "vitest";
import { z } from "zod4";
import { replayProcessor } from "../../src/bulk/replay/processor.js";
import { loadProposed } from "../../src/bulk/replay/proposed.js";
import { defineContract } from "../../src/index.js";
import { migratePayload as migrate } from "./record.js";

const name = z.string().refine((text) => text !== "root", "Reserved");
const V1 = z.object({ title: name, kg: z.number().optional() });
const V2 = z.object({
  name,
  kg: z.number().optional(),
  at: z.iso
    .date()
    .transform((text) => new Date(text))
    .optional(),
  state: z.string().default("open"),
});
const RENAME = [{ op: "move", from: "/title", to: "/name" }];
const rename = ({ title, ...rest }) => ({ name: title, ...rest });
const contract = (first) =>
  defineContract({ type: "t", normalized: V2, versions: { 1: { schema: V1, ...first }, 2: { schema: V2 } } });

describe.each([
  ["operations", RENAME],
  ["a function", rename],
])("migrate, with models and %s,", (_, upgrade) => {
  it("judges old and current records by the model", () => {
    const cause = { code: "invalid_payload", message: "Reserved" };
    expect(migrate('{"title":"root"}', contract({ upgrade }))).toEqual({ ...cause, path: "/title" });
    expect(migrate('{"name":"root"}', contract({ upgrade }), {}, "2")).toEqual({ ...cause, path: "/name" });
  });

  it.each([{}, { normalized: true }])("stores what the model takes, with %j", (target) => {
    expect(migrate('{"title":"a","kg":70.0}', contract({ upgrade }), target)).toBe('{"name":"a","kg":70.0}');
    const current = '{"name":"a","at":"2026-03-01","extra":1}';
    expect(migrate(current, contract({ upgrade }), target, "2")).toBe(current);
  });

  it("hands no rounded number to a model", () => {
    const cause = migrate('{"title":"a","kg":0.12345678901234567890123}', contract({ upgrade }));
    expect(cause).toMatchObject({ code: "inexact_number", path: "/kg" });
  });
});

describe("migrate", () => {
  it("lets pass what the model takes and its export does not", () => {
    const schema = z.object({ title: z.string().regex(/^a$/i) });
    expect(migrate('{"title":"A"}', contract({ schema, upgrade: rename }))).toBe('{"name":"A"}');
  });

  it("loses no key that a model strips", () => {
    const payload = '{"title":"a","extra":1}';
    expect(migrate(payload, contract({ upgrade: RENAME }))).toBe('{"name":"a","extra":1}');
    expect(migrate(payload, contract({ upgrade: rename }))).toMatchObject({ code: "dropped_key", path: "/extra" });
    expect(migrate(payload, contract({ upgrade: rename, loses: { "/extra": "Unused" } }))).toBe('{"name":"a"}');

    const versions = { 1: { schema: V1, to: "2", upgrade: [] }, 2: { schema: V1, upgrade: rename }, 3: { schema: V2 } };
    expect(migrate(payload, defineContract({ type: "t", normalized: V2, versions })).code).toBe("dropped_key");
  });

  it("takes a default for no loss in a downgrade, and a stripped key for one", () => {
    const schema = V1.extend({ state: z.string() });
    const downgrade = ({ name: title, state }) => ({ title, state });
    const down = (payload) => migrate(payload, contract({ schema, upgrade: rename, downgrade }), { to: "1" }, "2");
    expect(down('{"name":"a"}')).toBe('{"title":"a","state":"open"}');
    expect(down('{"name":"a","extra":1}')).toMatchObject({ code: "lossy_downgrade", path: "/extra" });
    expect(down('{"name":"a","at":"2026-03-01"}')).toMatchObject({ code: "lossy_downgrade", path: "/at" });
  });
});

describe("replay", () => {
  async function faults(named, ...payloads) {
    const contracts = [contract({ upgrade: RENAME })];
    const proposed = await loadProposed({ project: { options: {} }, ...named }, contracts);
    const processor = replayProcessor(proposed, contracts, { selection: { pointer: [] }, maxRecordBytes: 1e6 });
    return payloads.map((payload) => {
      const bytes = Buffer.from(JSON.stringify(payload));
      return processor({ bytes, spans: [1, 0, bytes.length] }).groups.map(({ code, path }) => `${code} ${path}`);
    });
  }

  it("judges by the model of a registered version", async () => {
    const named = { argument: "schemas/t/2.json", registered: { type: "t", version: "2" } };
    expect(await faults(named, { name: "a" }, { name: "root" })).toEqual([[], ["custom /name"]]);
  });

  it("judges by a model that a module exports", async () => {
    const code = `import { z } from ${JSON.stringify(new URL("../../node_modules/zod4/index.js", import.meta.url))};
      export const Next = z.object({ n: z.string().regex(/^a/i).refine((text) => JSON.parse(text.slice(1))) });`;
    const module = { file: "/models.ts", code };
    const found = await faults({ argument: "models.ts#Next", module }, { n: "A1" }, { n: "a0" }, { n: "a" });
    expect(found).toEqual([[], ["custom /n"], ["model_threw "]]);
    await expect(faults({ argument: "models.ts", module })).rejects.toThrow("as in models.ts#Next");
  });
});
