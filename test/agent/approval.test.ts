import { createHash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { approvalDigest, createApproval, executeApproved, MemoryApprovalStore } from "../../src/agent/index.js";
import { jsonEqual } from "../../src/json/equal.js";

const action = {
  artifactType: "refund",
  schemaVersion: "1.0.0",
  tool: "payments.refund",
  arguments: { order: "A1", cents: 500 },
  tenantId: "acme",
  policyVersion: "7",
};
const decision = { approver: "user-1", role: "finance", decision: "approved", validForMs: 1000, now: () => 0 };

function approved(what = action, changes = {}) {
  const store = new MemoryApprovalStore();
  const approval = createApproval(what, { ...decision, ...changes });
  store.record(approval);
  return { store, now: () => 0, execute: vi.fn((copy) => copy) };
}

describe("approvalDigest", () => {
  it("is the SHA-256 of the canonical form", () => {
    const text =
      '{"arguments":{"cents":500,"order":"A1"},"artifactType":"refund","policyVersion":"7",' +
      '"schemaVersion":"1.0.0","tenantId":"acme","tool":"payments.refund"}';
    expect(approvalDigest(action)).toBe(createHash("sha256").update(text).digest("hex"));
  });

  it.each(Object.keys(action))("requires %s", (field) => {
    expect(() => approvalDigest({ ...action, [field]: undefined })).toThrow(`An action needs "${field}"`);
  });

  it("refuses a field that it would not cover", () => {
    expect(() => approvalDigest({ ...action, cents: 1 })).toThrow('no field "cents"');
  });
});

describe("the guard", () => {
  it("executes once, also under concurrent calls", async () => {
    const { execute, ...options } = approved();
    const results = await Promise.all(Array.from({ length: 20 }, () => executeApproved(action, execute, options)));
    expect(execute.mock.calls).toEqual([[action]]);
    expect(results.filter(({ code }) => code === "already_used")).toHaveLength(19);
  });

  it("is voided by any change to the action, and by nothing else", async () => {
    const name = fc.string({ minLength: 1, maxLength: 3 });
    const value = fc.jsonValue({ maxDepth: 2 });
    const actions = fc.record({
      ...Object.fromEntries(Object.keys(action).map((key) => [key, name])),
      arguments: value,
    });
    /** Replaces, removes or adds one thing, at a depth and place that `picks` choose. */
    function edit(node, [pick, ...picks], replacement) {
      const keys = typeof node === "object" && node !== null ? Object.keys(node) : [];
      if (pick === undefined || keys.length === 0) return replacement;
      const entries = Object.entries(node);
      const index = pick % (keys.length + 1);
      if (index === keys.length) entries.push([`new${keys.join("")}`, replacement]);
      else if (picks[0] === 0) entries.splice(index, 1);
      else entries[index] = [keys[index], edit(entries[index][1], picks, replacement)];
      return Array.isArray(node) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
    }
    const field = fc.constantFrom(...Object.keys(action), "arguments", "arguments", "arguments");
    const picks = fc.array(fc.nat(5), { maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(actions, field, name, picks, value, async (original, key, text, path, replacement) => {
        const changed = {
          ...original,
          [key]: key === "arguments" ? edit(original.arguments, path, replacement) : text,
        };
        const { execute, ...options } = approved(original);
        const { ok } = await executeApproved(changed, execute, options);
        expect(ok).toBe(jsonEqual(original, changed));
        expect(execute).toHaveBeenCalledTimes(ok ? 1 : 0);
      }),
      { seed: 7, numRuns: 500 },
    );
  });

  it.each([
    ["an upgrade to another version", { schemaVersion: "2.0.0" }, {}, {}, "not_approved"],
    ["a rejection", {}, { decision: "rejected" }, {}, "rejected"],
    ["the instant of expiry", {}, {}, { now: () => 1000 }, "expired"],
    ["a broken clock", {}, {}, { now: () => Number.NaN }, "expired"],
    ["another role", {}, {}, { role: "legal" }, "wrong_role"],
    ["no role", {}, { role: undefined }, { role: "finance" }, "wrong_role"],
  ])("is stopped by %s", async (_, actionChanges, decisionChanges, optionChanges, code) => {
    const { execute, ...options } = approved(action, decisionChanges);
    const result = await executeApproved({ ...action, ...actionChanges }, execute, { ...options, ...optionChanges });
    expect(result).toMatchObject({ ok: false, code });
    expect(execute).not.toHaveBeenCalled();
  });

  it("executes what it digested, whatever getters and the caller do meanwhile", async () => {
    const { execute, ...options } = approved();
    let reads = 0;
    const args = {
      order: "A1",
      get cents() {
        return reads++ === 0 ? 500 : 999_999;
      },
    };
    const pending = executeApproved({ ...action, arguments: args }, execute, options);
    args.order = "B2";
    expect(await pending).toMatchObject({ ok: true, value: action });
  });

  it("does not execute if the approval expires during the claim", async () => {
    const { store, execute } = approved();
    let time = 0;
    function claim(approval) {
      time = 2000;
      return store.claim(approval);
    }
    const slow = { latest: (digest) => store.latest(digest), claim };
    expect(await executeApproved(action, execute, { store: slow, now: () => time })).toMatchObject({ code: "expired" });
    expect(execute).not.toHaveBeenCalled();
  });

  it("gives back a claim that came too late, so that a task's action can be approved again", async () => {
    const bound = { ...action, taskId: "t", runId: "r" };
    const { store, execute } = approved(bound);
    const times = [0, 2000];
    expect((await executeApproved(bound, execute, { store, now: () => times.shift() })).code).toBe("expired");
    await store.record(createApproval(bound, { ...decision, now: () => 2000 }));
    expect((await executeApproved(bound, execute, { store, now: () => 2000 })).ok).toBe(true);
  });

  it("honours a rejection that lands between the look-up and the claim", async () => {
    const { execute, ...options } = approved();
    const pending = executeApproved(action, execute, options);
    options.store.record(createApproval(action, { ...decision, decision: "rejected" }));
    expect((await pending).ok).toBe(false);
    expect(execute).not.toHaveBeenCalled();
  });

  it("keeps an approval used after a throw, and after it is recorded again", async () => {
    const { execute, ...options } = approved();
    const approval = await options.store.latest(approvalDigest(action));
    await expect(executeApproved(action, () => Promise.reject(new Error("down")), options)).rejects.toThrow("down");
    options.store.record(approval);
    expect(await executeApproved(action, execute, options)).toMatchObject({ code: "already_used" });
    await expect(options.store.record({ ...approval, decision: "rejected" })).rejects.toThrow("already has the id");
  });

  it("does not take a store's word for more than it can check", async () => {
    const { store, execute, now } = approved();
    const approval = await store.latest(approvalDigest(action));
    const codeFor = async (found, claimed = true) =>
      (await executeApproved(action, execute, { now, store: { latest: () => found, claim: () => claimed } })).code;
    expect(await codeFor({ ...approval, digest: "0".repeat(64) })).toBe("not_approved");
    expect(await codeFor({ ...approval, expiresAt: "never" })).toBe("invalid_approval");
    expect(await codeFor(approval, { rowCount: 0 })).toBe("already_used");
    expect(execute).not.toHaveBeenCalled();
  });
});
