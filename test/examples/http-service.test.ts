import { once } from "node:events";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createService } from "../../examples/http-service/server.js";

const server = createService();
beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => void server.close());

async function call(path, init?) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, init);
  return { status: response.status, body: await response.json() };
}
const post = (body) => call("/reports", { method: "POST", body });
const artifact = (schemaVersion, payload) => ({ type: "research-report", schemaVersion, payload });

const claims = [{ text: "It rained", evidenceIds: ["e1"], confidence: "high" }];
const old = { question: "Why?", claims, limitations: ["One site"] };
const current = { question: "Why?", claims, limitations: [{ text: "One site", severity: "unrated" }] };

test.each([
  ["1.0.0", old],
  ["1.1.0", old],
  ["2.0.0", current],
])("accepts %s and answers in either version", async (version, payload) => {
  const { status, body } = await post(JSON.stringify(artifact(version, payload)));
  expect([status, body.received]).toEqual([201, version]);
  expect((await call(`/reports/${body.id}?version=1.1.0`)).body).toEqual(artifact("1.1.0", old));
  expect((await call(`/reports/${body.id}?version=2.0.0`)).body).toEqual(artifact("2.0.0", current));
  expect((await call(`/reports/${body.id}`)).status).toBe(406);
});

test("refuses to answer in a version that would lose something", async () => {
  const rated = { ...current, limitations: [{ text: "One site", severity: "major" }] };
  const { body } = await post(JSON.stringify(artifact("2.0.0", rated)));
  expect(await call(`/reports/${body.id}?version=1.1.0`)).toMatchObject({
    status: 406,
    body: { code: "refused", issues: [{ path: "/limitations/0/severity" }] },
  });
});

test.each([
  [400, "unsupported_version", JSON.stringify(artifact("3.0.0", current))],
  [400, "invalid_payload", JSON.stringify(artifact("1.0.0", current))],
  [400, "invalid_utf8", new Uint8Array([34, 255, 34])],
  [413, "too_large", " ".repeat(2 ** 21)],
])("answers %i for %s", async (status, code, body) => {
  expect(await post(body)).toMatchObject({ status, body: { code } });
});
