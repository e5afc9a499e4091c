import { createArtifact, createArtifactReader } from "../../src/agent/index.js";
import { createRegistry, defineContract } from "../../src/index.js";

export function closed(properties) {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

const ids = { type: "array", items: { type: "string" } };
const normalized = closed({
  claims: { type: "array", items: closed({ evidenceIds: ids }) },
  final: { type: "boolean" },
});

const note = defineContract({ type: "note", normalized: true, versions: { 1: { schema: true } } });

export function readerFor(options = {}, definition = {}) {
  const upgrade = ({ sources }) => ({ claims: [{ evidenceIds: sources }], final: false });
  const versions = { "1.0.0": { schema: closed({ sources: ids }), upgrade }, "2.0.0": { schema: normalized } };
  const contract = defineContract({ type: "report", normalized, versions, ...definition });
  return createArtifactReader(createRegistry([contract, note]), options);
}

export const header = {
  type: "report",
  schemaVersion: "2.0.0",
  runId: "run-1",
  producer: { component: "writer", version: "9" },
};

export const context = {
  runId: "run-1",
  tenantId: "acme",
  evidence: [
    { id: "ours", runId: "run-1", tenantId: "acme", source: "s", digest: "sha256:1" },
    { id: "earlier", runId: "run-0", tenantId: "acme" },
    { id: "theirs", runId: "run-1", tenantId: "other" },
  ],
};

export function citing(...evidenceIds) {
  return { claims: [{ evidenceIds }], final: true };
}

export function report(changes = {}) {
  return createArtifact({ ...header, payload: citing("ours"), ...changes });
}
