import { expect, test } from "vitest";
import { acceptFinding } from "../../src/gate/waivers.js";
import { outlineOf } from "../../src/report/outline.js";
import { committed } from "../gate/support.js";
import { render } from "./samples.js";

const text = { type: "string" };
const body = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const api = (request, response, version = "1.0.0") => ({
  openapi: "3.1.0",
  info: { title: "Orders", version },
  paths: { "/orders": { post: { requestBody: body(request), responses: { 200: body(response) } } } },
});
const tools = (input, output) => ({
  tools: [
    {
      name: "find",
      inputSchema: { type: "object", properties: input },
      outputSchema: { type: "object", properties: output },
    },
  ],
});
const values = (...list) => ({ state: { enum: list } });
const waiver = (accepted) => ({ accepted, reason: "Unused" });

function changed(old, next) {
  const project = committed({ "api.json": old });
  project.write({ "api.json": next });
  return project;
}
const shown = async (old, next) => render("text", await changed(old, next).gate());

test.each([
  [api, "client", "service"],
  [tools, "caller", "tool"],
])("findings name who sends and who receives, and leave quoted text alone", async (document, user, provider) => {
  const report = await shown(
    document(values("a", "old writers"), values("x")),
    document(values("a"), values("x", "y")),
  );
  expect(report).toContain(`xisting ${user}s may send "old writers"; the new ${provider} rejects it.`);
  expect(report).toContain(`he new ${provider} may send "y"; an existing ${user} rejects it.`);
  expect(report).toContain("Rollout: existing callers may break.");
  expect(report.replaceAll('"old writers"', "")).not.toMatch(/reader|writer|major version|upgrader|deprecate/);
});

test("a value that is cut short leaves the roles around it right", async () => {
  const report = await shown(api({ ["n".repeat(200)]: text }, {}), api({ other: text }, {}));
  expect(report).toContain('… seems to be renamed to "other"; existing clients still send the old name.');
  expect(await shown(api({ ["n".repeat(200)]: text }, {}), api({}, {}))).not.toContain("readers");
  expect(await shown(api(values("a", "b".repeat(200), "c"), {}), api(values("a"), {}))).not.toContain("reader");
});

test("what cannot hurt existing clients gives no advice, and the service goes first", async () => {
  const report = await shown(api(values("a"), values("x", "y")), api(values("a", "b"), { ...values("x"), sid: text }));
  expect(report).toMatch(/^Passed/);
  expect(report).not.toMatch(/Fix|"sid"|reader|writer/);
  expect(report).toContain("Rollout: the service first.");
});

test("each way out that a finding names makes the gate pass", async () => {
  const [old, next] = [api({}, { a: text, b: text }), api({}, { a: text }, "2.0.0")];
  const report = await shown(old, next);
  expect(report).toContain("sends: breaking in meaning (by validation alone, ");
  expect(report).toContain(
    'Keep "b", deprecate it first, accept this finding, or make the change in a new versioned file',
  );
  expect((await changed(api({}, { a: text, b: { ...text, deprecated: true } }), next).gate()).status).toBe("pass");
  for (const name of ["api.json", "api.v1.json"]) {
    const project = committed({ [name]: old });
    project.write({ "api.v2.json": next });
    expect((await project.gate()).status).toBe("pass");
  }
});

test("many fields that one object loses are one finding, whose waiver covers no further one", async () => {
  const project = changed(api({}, { a: text, b: text, c: text, d: text }), api({}, { d: text }));
  const report = await project.gate();
  const { findings } = outlineOf(report);
  expect(findings).toHaveLength(1);
  expect(await render("text", report)).toContain("2 more fields removed: /b, /c");
  await acceptFinding(project.root, waiver(findings[0].fingerprint));
  expect(await project.gate()).toMatchObject({ status: "pass", problems: [] });
  project.write({ "api.json": api({}, {}) });
  expect((await project.gate()).status).toBe("fail");
});

test("the waivers of single fields still hold among many", async () => {
  const fields = { a: text, b: text, c: text };
  const project = committed({ "api.json": api({}, fields) });
  for (const name of Object.keys(fields)) {
    project.write({ "api.json": api({}, { ...fields, [name]: undefined }) });
    await acceptFinding(project.root, waiver(outlineOf(await project.gate()).findings[0].fingerprint));
  }
  project.write({ "api.json": api({}, {}) });
  expect(await project.gate()).toMatchObject({ status: "pass", problems: [] });
});
