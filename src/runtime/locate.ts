import { preview } from "../validate/wording.js";
import type { Contract } from "./contract.js";
import type { ContractVersion } from "./contract-version.js";
import { type Failure, failureAt } from "./result.js";

export interface Located {
  readonly ok: true;
  /** As it was written. */
  readonly version: string;
  readonly reader: ContractVersion;
  readonly payload: unknown;
  /** Where the payload stands in the artifact; absent where a function found it. */
  readonly segments: readonly string[] | undefined;
}

const WHOLE: readonly string[] = [];

/**
 * The version and payload of a parsed artifact. A version that is `given` travelled beside its payload, so the
 * artifact is that payload; unless the layout expects the caller's version, and says itself where the payload is.
 */
export function locate(contract: Contract, artifact: unknown, given?: string | null): Located | Failure {
  const { layout, table, type } = contract;
  const isGiven = given !== undefined && given !== null;
  const isBare = isGiven && layout.version.source !== false;
  if (isBare && isEnvelope(contract, artifact)) {
    const message = "With a version from the caller, the input must be the payload alone, but it is a whole artifact.";
    return failureAt("conflicting_version", layout.version.pointer ?? "", message, { type });
  }
  const written = isBare && layout.payload.pointer !== "" ? undefined : layout.version.read(artifact);
  const own = layout.numericVersion && typeof written === "number" ? String(written) : written;
  if (isGiven && own !== undefined && own !== given) {
    const message = `The artifact says that its version is ${preview(own)}, not ${preview(given)}.`;
    return failureAt("conflicting_version", layout.version.pointer ?? "", message, { type });
  }

  const stated = isGiven ? given : own;
  const name = stated === undefined ? contract.unversioned?.name : stated;
  const reader = table.find(name);
  if (reader === undefined) return table.refusal(name, isGiven ? "" : (layout.version.pointer ?? ""));
  const version = name as string;

  const payload = isBare ? undefined : layout.payload.read(artifact);
  if (payload !== undefined) return { ok: true, version, reader, payload, segments: layout.payload.segments };
  // What was stored before there were versions may have no envelope either.
  if (isBare || stated === undefined) return { ok: true, version, reader, payload: artifact, segments: WHOLE };
  return failureAt("missing_payload", layout.payload.pointer ?? "", "The artifact has no payload.", { type, version });
}

/** An open schema would take an envelope for a payload with three undeclared properties. */
function isEnvelope({ layout, type }: Contract, input: unknown): boolean {
  return (
    layout.version.read(input) !== undefined &&
    layout.type.read(input) === type &&
    Boolean(layout.payload.pointer) &&
    layout.payload.read(input) !== undefined
  );
}
