import { parsePointer, valueAt } from "../../../json/pointer.js";
import { allOperations } from "../../../operations/operation.js";
import { generalPath } from "../general-path.js";
import type { Reader } from "../reader.js";
import { culpritOf, type Property, type Reading, subjectOf, upgraderOf } from "./property.js";

export const refusals: Property = (reading) => {
  const { outcome, reader } = reading;
  const issue = !outcome.ok && outcome.code === "refused" && outcome.issues[0];
  if (!issue || reader.refuses) return undefined;
  const culprit = culpritOf(reading);
  if (culprit.refuses || isInexact(culprit, reading, issue.path)) return undefined;
  return {
    kind: "refusals",
    identity: culprit.version.name,
    ...(issue.path && culprit === reader && { path: generalPath(reader.space, issue.path) }),
    ...upgraderOf(culprit),
    message: `${subjectOf(culprit)} refuses a valid artifact, and the contract does not say that it may: ${issue.message}`,
    fix: `Carry the artifact over, or declare \`refuses: "the reason"\` on version ${culprit.version.name}.`,
  };
};

/** `scale` and `parse` need no reason to refuse a number that no double holds exactly. */
function isInexact({ version }: Reader, { artifact }: Reading, path: string): boolean {
  const value = valueAt(artifact, parsePointer(path) ?? []);
  const operations = allOperations(version.step?.operations ?? []);
  return (
    operations.some(({ op }) => op === (typeof value === "number" ? "scale" : "parse")) && /^-?\d/.test(`${value}`)
  );
}
