import type { JsonValue } from "../../json/value.js";
import { PublishedSchema } from "../published.js";
import schema from "../schemas/artifact-envelope.json" with { type: "json" };

export interface Evidence {
  readonly id: string;
  readonly source: string;
  readonly digest?: string;
  readonly retrievedAt?: string;
}

/** A payload with its type, version and provenance. Times are RFC 3339. */
export interface Artifact<Payload = JsonValue> {
  readonly id: string;
  readonly type: string;
  /** The version of the contract that the payload follows, which is independent of the producer's. */
  readonly schemaVersion: string;
  readonly runId: string;
  /** If it is there, the artifact can be read only for this tenant. */
  readonly tenantId?: string;
  readonly producer: { readonly component: string; readonly version: string };
  readonly createdAt: string;
  readonly payload: Payload;
  readonly evidence: readonly Evidence[];
}

/** An envelope with no payload. By default the id is a new UUID, the time is now, and there is no evidence. */
export interface ArtifactHeader extends Pick<Artifact, "type" | "schemaVersion" | "runId" | "tenantId" | "producer"> {
  readonly id?: string | undefined;
  readonly createdAt?: string | undefined;
  readonly evidence?: readonly Evidence[] | undefined;
}

export const ENVELOPE = new PublishedSchema<Artifact>("artifact envelope", schema);

/** A frozen envelope around a copy of the payload. Throws if the envelope is malformed; a reader checks payloads. */
export function createArtifact<Payload>(fields: ArtifactHeader & { readonly payload: Payload }): Artifact<Payload> {
  const { id = crypto.randomUUID(), createdAt = new Date().toISOString(), evidence = [], ...rest } = fields;
  return ENVELOPE.require({ id, ...rest, createdAt, evidence }) as Artifact<Payload>;
}
