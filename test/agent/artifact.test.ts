import { describe, expect, it, vi } from "vitest";
import { fail } from "./meeting.js";
import { citing, closed, context, header, readerFor, report } from "./reports.js";

const { read, readPayload } = readerFor();

describe("the envelope", () => {
  it("gets an id, a time and an empty list of evidence", () => {
    expect(report()).toMatchObject({ ...header, id: expect.stringMatching(/^[\da-f-]{36}$/), evidence: [] });
    expect(Date.parse(report().createdAt)).toBeGreaterThan(0);
    expect(() => report({ createdAt: "today" })).toThrow("Not a valid artifact envelope: /createdAt");
  });

  it("keeps its provenance when it is normalized, and records the version that was read", async () => {
    const artifact = report({
      schemaVersion: "1.0.0",
      payload: { sources: ["ours"] },
      evidence: [{ id: "ours", source: "s" }],
    });
    const expected = {
      ok: true,
      type: "report",
      version: "1.0.0",
      value: { ...citing("ours"), final: false },
      artifact,
    };
    expect(await read(artifact, context)).toEqual(expected);
    expect(await read(Buffer.from(`\ufeff${JSON.stringify(artifact)}\r\n`), context)).toEqual(expected);
  });

  it.each([
    [{ ...report(), producer: { component: "writer" } }, "invalid_envelope"],
    [{ ...report(), approved: true }, "invalid_envelope"],
    [report({ runId: "run-0" }), "wrong_run"],
    [report({ evidence: [{ id: "ours", source: "another" }] }), "invalid_envelope"],
    [report({ tenantId: "other" }), "wrong_tenant"],
    [report({ evidence: [{ id: "invented", source: "s" }] }), "invalid_envelope"],
    [report({ evidence: [{ id: "ours", source: "s", digest: "sha256:2" }] }), "invalid_envelope"],
    [JSON.stringify(report()).replace("{", '{"runId":"run-0",'), "unreadable"],
  ])("is refused where it is malformed or untrue: %#", async (input, code) => {
    expect(await read(input, context)).toMatchObject({ ok: false, code });
  });

  it("can be put around a model's reply", async () => {
    const result = await readPayload(JSON.stringify(citing("ours")), header, context);
    expect(result).toMatchObject({ ok: true, artifact: { ...header, payload: citing("ours") } });
    expect(await readPayload("Sure!", header, context)).toMatchObject({ ok: false, code: "unreadable" });
  });

  it("is held to its own contract's limits", async () => {
    const { read, readPayload } = readerFor({}, { limits: { maxBytes: 20 } });
    const tooLarge = { code: "unreadable", issues: [{ code: "too_large" }] };
    expect(await read(JSON.stringify(report()), context)).toMatchObject(tooLarge);
    expect(await readPayload(JSON.stringify(citing()), header, context)).toMatchObject(tooLarge);
    expect((await read(JSON.stringify(report({ type: "note", schemaVersion: "1" })), context)).ok).toBe(true);
  });

  it("needs a run and a tenant from the caller", async () => {
    await expect(read(report(), { runId: "run-1" })).rejects.toThrow("tenantId");
  });
});

describe("semantic checks", () => {
  it.each(["invented", "earlier", "theirs"])("refuse the citation %s, even if the envelope lists it", async (id) => {
    const artifact = report({ payload: citing("ours", id), evidence: [{ id, source: "s" }] });
    const message = `This run has no evidence with the id "${id}".`;
    expect((await read(artifact, context)).issues).toEqual([
      { path: "/claims/0/evidenceIds", code: "unknown_evidence", message },
    ]);
  });

  it("take no source or digest on trust that the record lacks", async () => {
    const evidence = [{ id: "ours", runId: "run-1", tenantId: "acme" }];
    const artifact = report({ tenantId: "acme", evidence: [{ id: "ours", source: "s", digest: "sha256:1" }] });
    expect((await read(artifact, context)).ok).toBe(true);
    const { issues } = await read(artifact, { ...context, evidence });
    expect(issues.map(({ path }) => path)).toEqual(["/evidence/0/source", "/evidence/0/digest"]);
  });

  it("keep what a look-up threw out of the issues", async () => {
    const { issues, cause } = await read(report(), { ...context, evidence: fail });
    expect([JSON.stringify(issues).includes("boom"), cause.message]).toEqual([false, "boom"]);
  });

  it("look evidence up once, and know none by default", async () => {
    const evidence = vi.fn(async () => context.evidence);
    expect((await read(report({ payload: citing("ours", "ours") }), { ...context, evidence })).ok).toBe(true);
    expect(evidence.mock.calls).toEqual([[["ours"]]]);
    expect((await read(report(), { ...context, evidence: undefined })).ok).toBe(false);
    expect((await read(report(), { ...context, evidence: fail })).code).toBe("check_failed");
  });

  it("run on the normalized form, and only after structural validation", async () => {
    const issue = { path: "/final", code: "draft", message: "must be final" };
    const check = vi.fn(async ({ value }) => (value.final ? [] : [issue]));
    const { read } = readerFor({ checks: { report: [check] } });
    expect((await read(report({ payload: {} }), context)).ok).toBe(false);
    expect(check).not.toHaveBeenCalled();
    const old = report({ schemaVersion: "1.0.0", payload: { sources: [] } });
    expect(await read(old, context)).toEqual({ ok: false, code: "semantic_issues", fault: "input", issues: [issue] });
  });

  it.each([fail, () => false, () => {}, () => ["bad"], ({ value }) => value.claims.splice(0) && []])(
    "refuse the artifact when one of them is faulty: %#",
    async (check) => {
      expect((await readerFor({ checks: { report: [check] } }).read(report(), context)).code).toBe("check_failed");
    },
  );

  it("see a copy that the sender cannot change while they wait", async () => {
    const artifact = structuredClone(report());
    const pending = read(artifact, context);
    artifact.payload.claims[0].evidenceIds.push("theirs");
    expect((await pending).value).toEqual(citing("ours"));
  });

  it("still look at evidenceIds when further properties cite", async () => {
    const { read } = readerFor({ citationKeys: ["sources"] });
    const note = report({ type: "note", schemaVersion: "1", payload: { sources: ["theirs"], evidenceId: "theirs" } });
    expect((await read(note, context)).issues.map(({ path }) => path)).toEqual(["/sources", "/evidenceId"]);
  });

  it.each(["checks", "policies"])("cannot be given in a Map, where they would not be found: %s", (name) => {
    expect(() => readerFor({ [name]: new Map([["report", fail]]) })).toThrow("plain object");
  });

  it("cannot be bound to a misspelt type", () => {
    expect(() => readerFor({ policies: { reprot: () => false } })).toThrow('"reprot"');
  });
});

describe("a consequential contract", () => {
  it.each([
    [() => true, undefined],
    [async () => ({ allow: true }), undefined],
    [() => false, "policy_denied"],
    [() => ({ allow: "false" }), "policy_denied"],
    [() => {}, "policy_denied"],
    [fail, "policy_failed"],
    [undefined, "policy_missing"],
  ])("passes only if its policy says so: %#", async (policy, code) => {
    const { read } = readerFor({ policies: { report: policy } }, { consequential: true });
    const result = await read(report(), context);
    expect([result.ok, result.code]).toEqual([code === undefined, code]);
  });

  const define = (schema) => () =>
    readerFor({}, { consequential: true, normalized: schema, versions: { 1: { schema } } });
  const open = { type: "object", properties: { a: { type: "string" } } };
  const tagged = (kind, rest) => ({ properties: { kind: { const: kind }, ...rest }, required: ["kind"] });

  it.each([
    [open, "at its root"],
    [closed({ list: { type: "array", items: open } }), "at /list/*"],
    [closed({ list: { type: "array" } }), "at /list/*"],
    [closed({ anything: {} }), "at /anything"],
    [{ anyOf: [closed({}), open] }, "at its root"],
    [{ ...closed({}), patternProperties: { "^x": open } }, "at /*"],
  ])("must close its objects: %j", (schema, place) => {
    expect(define(schema)).toThrow(place);
  });

  it.each(["oneOf", "anyOf"])("may close a wide %s with unevaluatedProperties", (union) => {
    const branches = Array.from({ length: 200 }, (_, n) => tagged(n, { [`field${n}`]: { type: "string" } }));
    expect(define({ type: "object", [union]: branches, unevaluatedProperties: false })).not.toThrow();
    branches.push(tagged("last", { inner: open }));
    expect(define({ type: "object", [union]: branches, unevaluatedProperties: false })).toThrow("at /inner");
  });

  it("may share names between branches, and name patterns, under unevaluatedProperties", () => {
    const text = { type: "string" };
    const anyOf = Array.from({ length: 20 }, (_, n) => tagged(n, { [`own${n}`]: text, [`shared${n % 3}`]: text }));
    const schema = { type: "object", anyOf, patternProperties: { "^x-": text }, unevaluatedProperties: false };
    expect(define(schema)).not.toThrow();
    expect(define({ ...schema, dependentSchemas: { own1: { properties: { extra: open } } } })).toThrow("at /extra");
  });

  it("is not read under a misspelt option", () => {
    expect(() => readerFor({ policy: { report: () => false } })).toThrow('no setting "policy"');
  });

  it.each([
    { allOf: [open], unevaluatedProperties: false },
    {
      type: "object",
      oneOf: [tagged("a", { x: closed({}) }), tagged("b", { y: { type: "null" } })],
      unevaluatedProperties: false,
    },
    {
      ...closed({ to: closed({ a: { type: "string" } }) }),
      if: true,
      then: { properties: { to: { required: ["a"] } } },
    },
    closed({ next: { anyOf: [{ $ref: "#" }, { const: { end: true } }] } }),
  ])("may close them in any way: %j", (schema) => {
    expect(define(schema)).not.toThrow();
  });
});
