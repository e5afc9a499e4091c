import { inspect } from "node:util";
import { pathExcerpt } from "../../json/excerpt.js";
import { formatPointer } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Failure } from "../../runtime/result.js";
import type { Cause } from "../input/records.js";
import type { Artifact } from "../locator.js";
import { limitsOf } from "../record.js";
import { type Dropped, MOST_PROBES } from "./dropped.js";
import { BEYOND_A_DOUBLE } from "./numbers/functions.js";

export function missingType({ value, version }: Artifact): Cause {
  const bare = version === undefined ? "--type and --assume-version say what it is" : "--type gives one";
  const message = isJsonObject(value)
    ? `The record names no type. ${bare}, and --pointer says where in a record the artifact sits.`
    : `The artifact is no object, so it names no type. If it is a bare payload, ${bare}.`;
  return { code: "missing_type", message };
}

const ADVICE: Partial<Record<Failure["code"], string>> = {
  missing_version: " --assume-version names one.",
  no_downgrader: " --normalized needs none.",
  invalid_upgrade: " That is in the upgrader's result.",
  invalid_downgrade: " That is in the downgrader's result.",
};

/** A failure on one line. What an upgrader threw is shown: it is the user's own code, on the user's own terminal. */
export function causeOf({ code, issues: [first, ...others], cause, advice }: Failure): Cause {
  const thrown =
    cause === undefined
      ? ""
      : ` ${cause instanceof Error ? cause : inspect(cause, { breakLength: Number.POSITIVE_INFINITY })}`;
  const more = others.length === 0 ? "" : ` (and ${others.length} more)`;
  return {
    code: first?.message === BEYOND_A_DOUBLE ? "inexact_number" : code,
    path: first?.path,
    message: `${first?.message}${thrown}${more}${ADVICE[code] ?? ""}${advice ? ` ${advice}` : ""}`,
  };
}

/** A model has its say later, on the route. */
export function invalidPayload(payload: unknown, version: ContractVersion, contract: Contract): Failure | undefined {
  const limits = limitsOf({ contract });
  if (version.screen.test(payload, limits)) return undefined;
  return version.rejection("invalid_payload", payload, {}, contract.limits.maxIssues, limits);
}

export function missingPayload({ layout: { payload } }: Contract): Cause {
  return {
    code: "missing_payload",
    message: `The artifact has no payload${payload.pointer ? ` at ${payload.pointer}` : ""}.`,
  };
}

export function droppedKey({ path, undecided }: Dropped, version: string): Cause {
  const pattern = formatPointer(path.map((step) => (typeof step === "number" ? "*" : step)));
  const problem = undecided
    ? `The upgrade rewrites more than ${MOST_PROBES} keys that version ${version} does not declare, too many to follow.`
    : `The upgrade would drop this key, which version ${version} does not declare.`;
  const remedy = `Carry it over in the upgrader, or declare loses: { ${JSON.stringify(pathExcerpt(pattern))}: "the reason" }.`;
  return { code: "dropped_key", path: pathExcerpt(formatPointer(path)), message: `${problem} ${remedy}` };
}

export function lossyDowngrade(path: string, version: string): Cause {
  return {
    code: "lossy_downgrade",
    path,
    message: `Version ${version} cannot hold this value. --lossy writes it all the same.`,
  };
}

export function unwritable(part: "payload" | "version"): Cause {
  const message = `The contract's layout has no place to write the new ${part} to. Give layout.${part} a JSON Pointer, or use --normalized.`;
  return { code: "unwritable_layout", message };
}
