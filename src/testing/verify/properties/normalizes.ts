import { findNonJson } from "../../../json/parse.js";
import { parsePointer, valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { copyOf } from "../../../json/value.js";
import { allOperations } from "../../../operations/operation.js";
import type { Failure } from "../../../runtime/result.js";
import { spotAlong, unwoundPath } from "../../space/spots.js";
import type { Reader } from "../reader.js";
import { blaming, describeThrown, type Fault, type Property } from "./property.js";

/** A valid artifact gets a valid result, unless the contract says that it may be refused. */
export const normalizes: Property = ({ reader, artifact, outcome }) => {
  if (outcome.ok || (outcome.code === "refused" && reader.refuses)) return undefined;
  if (outcome.code === "invalid_upgrade") return misfit(reader, artifact, outcome);
  // The last version that the artifact reaches in good order, and that has an upgrader to blame.
  const culprit = reader.stages(artifact).findLast((stage) => stage.reader.version.upgrade)?.reader ?? reader;
  const { name } = culprit.version;
  const { code, cause, issues } = outcome;
  if (code === "upgrader_threw") {
    return {
      kind: "total",
      identity: `${name} ${cause instanceof Error ? /^\s+at .*/m.exec(cause.stack ?? "") : ""}`,
      ...blaming(culprit, `throws on a valid artifact: ${describeThrown(cause)}`),
      fix: "Handle this artifact, or call refuse() and declare `refuses` on the version.",
    };
  }
  const [issue] = issues;
  if (code !== "refused" || !issue || culprit.refuses || isInexact(culprit, artifact, issue.path)) return undefined;
  return {
    kind: "refusals",
    identity: name,
    ...(issue.path && culprit === reader && { path: spotAlong(reader.space, issue.path).path }),
    ...blaming(culprit, `refuses a valid artifact, and the contract does not say that it may: ${issue.message}`),
    fix: `Carry the artifact over, or declare \`refuses: "the reason"\` on version ${name}.`,
  };
};

/** `scale` and `parse` need no reason to refuse a number that no double holds exactly. */
function isInexact({ version }: Reader, artifact: JsonValue, path: string): boolean {
  const value = valueAt(artifact, parsePointer(path) ?? []);
  const exact = typeof value === "number" ? "scale" : "parse";
  return /^-?\d/.test(`${value}`) && allOperations(version.step?.operations ?? []).some(({ op }) => op === exact);
}

function misfit(reader: Reader, artifact: JsonValue, { issues: [issue] }: Failure): Fault | undefined {
  const culprit = reader.lastStage(artifact);
  if (!issue || culprit.turnsMisfitsAway) return undefined;
  const { name, upgrade } = culprit.version;
  const spot = spotAlong(reader.normalized, issue.path);
  return {
    kind: "valid",
    identity: `${name} ${unwoundPath(spot)} ${issue.code}`,
    path: spot.path,
    ...shownResult(reader, artifact),
    ...blaming(
      culprit,
      `gives a result that does not fit the normalized schema at ${issue.path || "the root"}: ${issue.message}`,
    ),
    fix: upgrade
      ? "Convert the value, widen the normalized schema, or call refuse() and declare `refuses` on the version."
      : `Give version ${name} an upgrader, widen the normalized schema, or declare \`refuses: "the reason"\` on it to turn such artifacts away.`,
  };
}

/** The rejected result, where JSON can show it as it is. */
function shownResult({ version }: Reader, artifact: JsonValue): { result?: JsonValue } {
  try {
    let result: unknown = copyOf(artifact);
    for (const { upgrade } of version.chain) result = upgrade ? upgrade(result) : result;
    return findNonJson(result) ? {} : { result: result as JsonValue };
  } catch {
    // A model on the way rejects it: the message says where.
    return {};
  }
}
