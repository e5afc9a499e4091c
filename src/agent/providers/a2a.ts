import { isJsonObject } from "../../json/value.js";
import { type Artifact, ENVELOPE } from "../artifact/envelope.js";
import { readDocument } from "../document.js";
import { type Checked, issuesUnder } from "../issues.js";

/** An A2A Artifact in JSON. Version 1.0 tells parts apart by their members, and 0.3 by `kind`. */
export interface A2aArtifact {
  artifactId: string;
  name: string;
  parts: [{ data: Artifact; mediaType: "application/json" } | { kind: "data"; data: Artifact }];
}

/** The whole envelope goes into the data part, so its provenance does not hang on what relays do with metadata. */
export function toA2aArtifact(artifact: Artifact<unknown>, options: { protocol?: "1.0" | "0.3" } = {}): A2aArtifact {
  const data = ENVELOPE.require(artifact);
  return {
    artifactId: data.id,
    name: data.type,
    parts: [options.protocol === "0.3" ? { kind: "data", data } : { data, mediaType: "application/json" }],
  };
}

/** The one envelope among an A2A Artifact's parts, in either version. Its payload is still to be read. */
export function fromA2aArtifact(input: unknown): Checked<Artifact> {
  const read = readDocument(input);
  if (!read.ok) return read;
  const parts = isJsonObject(read.value) && Array.isArray(read.value.parts) ? read.value.parts : [];
  const data = parts.flatMap((part, index) =>
    isJsonObject(part) && part.data !== undefined ? { value: part.data, path: `/parts/${index}/data` } : [],
  );
  const envelopes =
    data.length === 1 ? data : data.filter(({ value }) => isJsonObject(value) && "schemaVersion" in value);
  const [found] = envelopes;
  if (found === undefined || envelopes.length > 1) {
    const message = `Must have one data part that holds an envelope, and has ${envelopes.length}.`;
    return { ok: false, issues: [{ path: "/parts", code: "data_part", message }] };
  }
  const envelope = ENVELOPE.check(found.value);
  return envelope.ok ? envelope : { ok: false, issues: issuesUnder(found.path, envelope.issues) };
}
