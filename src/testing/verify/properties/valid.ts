import { isDeepStrictEqual } from "node:util";
import type { JsonValue } from "../../../json/value.js";
import { copyOf } from "../../space/spots.js";
import { generalPath } from "../general-path.js";
import { type Property, type Reading, subjectOf, upgraderOf } from "./property.js";

export const valid: Property = (reading) => {
  const { outcome } = reading;
  const issue = !outcome.ok && outcome.code === "invalid_upgrade" && outcome.issues[0];
  if (!issue) return undefined;
  const culprit = reading.reader.lastStage(reading.artifact);
  if (culprit.turnsMisfitsAway) return undefined;
  const path = generalPath(reading.reader.normalized, issue.path);
  return {
    kind: "valid",
    identity: `${culprit.version.name} ${generalPath(reading.reader.normalized, issue.path, true)} ${issue.code}`,
    path,
    ...upgraderOf(culprit),
    ...shownResult(reading),
    message: `${subjectOf(culprit)} gives a result that does not fit the normalized schema at ${issue.path || "the root"}: ${issue.message}`,
    fix: culprit.version.upgrade
      ? "Convert the value, widen the normalized schema, or call refuse() and declare `refuses` on the version."
      : `Give version ${culprit.version.name} an upgrader, widen the normalized schema, or declare \`refuses: "the reason"\` on it to turn such artifacts away.`,
  };
};

/** The rejected result, where JSON can show it as it is. */
function shownResult({ reader, artifact }: Reading): { result?: JsonValue } {
  try {
    const value = reader.version.chain.reduce(
      (input: unknown, { upgrade }) => (upgrade ? upgrade(input) : input),
      copyOf(artifact),
    );
    const result = JSON.parse(JSON.stringify(value));
    return isDeepStrictEqual(result, value) ? { result } : {};
  } catch {
    // A cycle, a bigint or no value at all: the message names it.
    return {};
  }
}
