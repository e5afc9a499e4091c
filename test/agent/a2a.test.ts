import { Artifact } from "@a2a-js/sdk";
import { expect, it } from "vitest";
import { createArtifact, fromA2aArtifact, toA2aArtifact } from "../../src/agent/index.js";

const producer = { component: "writer", version: "4.2.0" };
const data = createArtifact({ id: "a1", type: "note", schemaVersion: "1.0.0", runId: "run-1", producer, payload: [1] });

it.each([
  [undefined, { data, mediaType: "application/json" }],
  ["0.3", { kind: "data", data }],
])("carries an envelope there and back under protocol %s", (protocol, part) => {
  const artifact = toA2aArtifact(data, { protocol });
  expect(JSON.parse(JSON.stringify(artifact))).toEqual({ artifactId: "a1", name: "note", parts: [part] });
  expect(fromA2aArtifact(JSON.stringify(artifact))).toEqual({ ok: true, value: data });
});

it("carries an envelope through the official SDK, beside a part of bytes", () => {
  const wire = JSON.stringify(Artifact.toJSON(structuredClone(toA2aArtifact(data))));
  expect(JSON.parse(wire)).toEqual(JSON.parse(JSON.stringify(toA2aArtifact(data))));
  const received = Artifact.fromJSON(JSON.parse(wire));
  received.parts.push(...Artifact.fromJSON({ parts: [{ raw: "AAEC" }] }).parts);
  expect(fromA2aArtifact(received)).toEqual({ ok: true, value: data });
});

it("finds the envelope among other parts", () => {
  const parts = [{ text: "Done." }, { data: { progress: 1 } }, { data }];
  expect(fromA2aArtifact({ artifactId: "x", parts })).toEqual({ ok: true, value: data });
});

it.each([
  [[{ text: "Done." }], "/parts"],
  [[{ data }, { data }], "/parts"],
  [[{ text: "" }, { data: { ...data, createdAt: "today" } }], "/parts/1/data/createdAt"],
])("refuses none, two or a malformed one: %#", (parts, path) => {
  expect(fromA2aArtifact({ artifactId: "x", parts })).toMatchObject({ ok: false, issues: [{ path }] });
});
