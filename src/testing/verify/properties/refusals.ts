import { generalPath } from "../general-path.js";
import { culpritOf, type Property, subjectOf, upgraderOf } from "./property.js";

export const refusals: Property = (reading) => {
  const { outcome, reader } = reading;
  const issue = !outcome.ok && outcome.code === "refused" && outcome.issues[0];
  if (!issue || reader.version.refuses) return undefined;
  const culprit = culpritOf(reading);
  if (culprit.version.refuses) return undefined;
  return {
    kind: "refusals",
    identity: culprit.version.name,
    ...(issue.path && culprit === reader && { path: generalPath(reader.space, issue.path) }),
    ...upgraderOf(culprit),
    message: `${subjectOf(culprit)} refuses a valid artifact, and the contract does not say that it may: ${issue.message}`,
    fix: `Carry the artifact over, or declare \`refuses: "the reason"\` on version ${culprit.version.name}.`,
  };
};
