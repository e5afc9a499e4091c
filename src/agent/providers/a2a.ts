import { childAt } from "../../json/pointer.js";
import { type Artifact, ENVELOPE } from "../artifact/envelope.js";
import { isText, readDocument, readValue } from "../document.js";
import { type Checked, issuesUnder } from "../issues.js";

/** An A2A 1.0 Artifact that serves both as an object of `@a2a-js/sdk` and, through `JSON.stringify`, on the wire. */
export interface A2aArtifact {
  artifactId: string;
  name: string;
  description: string;
  parts: [A2aPart];
  metadata: undefined;
  extensions: string[];
}

interface A2aPart {
  data: Artifact;
  mediaType: "application/json";
  /** Where the SDK looks for the data. */
  content: { $case: "data"; value: Artifact };
  metadata: undefined;
  filename: string;
}

/** An A2A 0.3 Artifact, whose parts are told apart by `kind`. */
export interface A2aArtifact03 {
  artifactId: string;
  name: string;
  parts: [{ kind: "data"; data: Artifact }];
}

/** The whole envelope goes into the data part, so its provenance does not hang on what relays do with metadata. */
export function toA2aArtifact(artifact: Artifact<unknown>, options?: { protocol?: "1.0" }): A2aArtifact;
export function toA2aArtifact(artifact: Artifact<unknown>, options: { protocol: "0.3" }): A2aArtifact03;
export function toA2aArtifact(
  artifact: Artifact<unknown>,
  options: { protocol?: Protocol },
): A2aArtifact | A2aArtifact03;
export function toA2aArtifact(artifact: Artifact<unknown>, { protocol }: { protocol?: Protocol } = {}): object {
  const data = ENVELOPE.require(artifact);
  const heading = { artifactId: data.id, name: data.type };
  if (protocol === "0.3") return { ...heading, parts: [{ kind: "data", data }] };
  const part = withSdkFields(
    { data, mediaType: "application/json" },
    { content: { $case: "data", value: data }, filename: "" },
  );
  return withSdkFields({ ...heading, parts: [part] }, { description: "", extensions: [] });
}

type Protocol = "1.0" | "0.3";

/** The SDK's fields are enumerable, since its task stores copy artifacts, and `toJSON` keeps them off the wire. */
function withSdkFields(wire: object, sdk: object): object {
  function toJSON(this: object): object {
    const isUnset = (key: string, value: unknown): boolean => key in sdk && (key === "content" || String(value) === "");
    return Object.fromEntries(Object.entries(this).filter(([key, value]) => !isUnset(key, value)));
  }
  return Object.defineProperty({ ...wire, ...sdk }, "toJSON", { value: toJSON });
}

/** The one envelope among an A2A Artifact's parts, in JSON of either version or as the SDK holds it. */
export function fromA2aArtifact(input: unknown): Checked<Artifact> {
  const read = isText(input) ? readDocument(input) : { ok: true as const, value: input };
  if (!read.ok) return read;
  const parts = childAt(read.value, "parts");
  const data = (Array.isArray(parts) ? parts : []).flatMap((part, index) => {
    const steps = childAt(childAt(part, "content"), "$case") === "data" ? ["content", "value"] : ["data"];
    const value = steps.reduce(childAt, part);
    return value === undefined ? [] : { value, path: `/parts/${index}/${steps.join("/")}` };
  });
  const envelopes =
    data.length === 1 ? data : data.filter(({ value }) => childAt(value, "schemaVersion") !== undefined);
  const [found] = envelopes;
  if (found === undefined || envelopes.length > 1) {
    const message = `Must have one data part that holds an envelope, and has ${envelopes.length}.`;
    return { ok: false, issues: [{ path: "/parts", code: "data_part", message }] };
  }
  const copy = readValue(found.value);
  const envelope = copy.ok ? ENVELOPE.check(copy.value) : copy;
  return envelope.ok ? envelope : { ok: false, issues: issuesUnder(found.path, envelope.issues) };
}
