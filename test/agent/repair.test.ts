import { expect, it, vi } from "vitest";
import { generateWithRepair } from "../../src/agent/index.js";
import { fail } from "./meeting.js";
import { citing, context, header, readerFor } from "./reports.js";

function scripted(replies, reader = readerFor(), schemaVersion = "2.0.0") {
  return {
    generate: vi.fn(({ attempt }) => JSON.stringify(replies[attempt - 1] ?? replies.at(-1))),
    validate: (raw) => reader.readPayload(raw, { ...header, schemaVersion }, context),
    diagnostics: vi.fn(),
  };
}

it("tells the model and the sink what was wrong, and validates the whole replacement", async () => {
  const options = scripted([{ ...citing("ours"), final: "false" }, citing("invented"), citing("ours")]);
  const result = await generateWithRepair(options);
  expect(result).toMatchObject({ ok: true, value: citing("ours"), attempts: [{ attempt: 1 }, { attempt: 2 }] });
  const told = options.generate.mock.calls.map(([{ issues }]) => issues.map(({ code, path }) => `${code} ${path}`));
  expect(told).toEqual([[], ["type /final"], ["unknown_evidence /claims/0/evidenceIds"]]);
  expect(options.diagnostics.mock.calls[1][0].raw).toBe(JSON.stringify(citing("invented")));
});

it("fails with every attempt's issues, and drops no unknown key to get through", async () => {
  const options = scripted([{ ...citing("ours"), force: true }]);
  const result = await generateWithRepair({ ...options, maxAttempts: 2, diagnostics: fail });
  const attempt = { issues: [{ code: "additionalProperties" }], diagnosticsError: new Error("boom") };
  expect(result).toMatchObject({ ok: false, code: "repair_exhausted", attempts: [attempt, attempt] });
  expect(options.generate).toHaveBeenCalledTimes(2);
});

it("bounds what the model is told", async () => {
  const options = scripted([citing(...Array.from({ length: 500 }, (_, n) => `${n}${"😀".repeat(999)}`))]);
  await generateWithRepair({ ...options, maxAttempts: 2 });
  const { issues } = options.generate.mock.calls[1][0];
  expect(issues).toHaveLength(10);
  expect(issues.every(({ message }) => message.length <= 300 && message.isWellFormed())).toBe(true);
});

it.each([
  ["a denial", readerFor({ policies: { report: () => false } })],
  ["a policy that throws", readerFor({ policies: { report: fail } })],
  ["a missing policy", readerFor({}, { consequential: true })],
  ["a check that throws", readerFor({ checks: { report: [fail] } })],
  ["an upgrader that throws", readerFor({}, { versions: { "2.0.0": { schema: {}, upgrade: fail } } })],
  ["an upgrader's bad result", readerFor({}, { versions: { "2.0.0": { schema: {}, upgrade: () => 1 } } })],
])("does not offer %s for repair", async (_, reader) => {
  const options = scripted([citing("ours")], reader);
  const result = await generateWithRepair(options);
  expect(result).toMatchObject({ ok: false, code: result.attempts[0].code });
  expect(options.generate).toHaveBeenCalledOnce();
});

it.each([null, { content: null, refusal: "I cannot help with that." }, { stop_reason: "refusal" }])(
  "does not ask again after the provider's refusal %j",
  async (reply) => {
    const generate = vi.fn(() => reply);
    expect(await generateWithRepair({ ...scripted([]), generate })).toMatchObject({ ok: false, code: "refused" });
    expect(generate).toHaveBeenCalledOnce();
  },
);

it("repairs JSON that was cut", async () => {
  const options = scripted([citing("ours")]);
  options.generate.mockReturnValueOnce('{"claims":[{"evid');
  expect(await generateWithRepair(options)).toMatchObject({ ok: true, attempts: [{ code: "unreadable" }] });
});

it("stops when its signal aborts, though the model never answers", async () => {
  const controller = new AbortController();
  const generate = vi.fn(() => new Promise(() => {}));
  const options = { ...scripted([]), generate, signal: controller.signal };
  const pending = generateWithRepair(options);
  controller.abort(new Error("enough"));
  await expect(pending).rejects.toThrow("enough");
  await expect(generateWithRepair(options)).rejects.toThrow("enough");
  expect(generate.mock.calls).toMatchObject([[{ signal: controller.signal }]]);
});

it.each([0, 1.5, 11, Infinity])("refuses %d attempts", async (maxAttempts) => {
  await expect(generateWithRepair({ ...scripted([]), maxAttempts })).rejects.toThrow("from 1 to 10");
});

it("refuses a misspelt budget", async () => {
  await expect(generateWithRepair({ ...scripted([]), attempts: 1 })).rejects.toThrow('no setting "attempts"');
});
