import { culpritOf, describeThrown, type Property, subjectOf, upgraderOf } from "./property.js";

export const total: Property = (reading) => {
  const { outcome } = reading;
  if (outcome.ok || outcome.code !== "upgrader_threw") return undefined;
  const culprit = culpritOf(reading);
  const { cause } = outcome;
  return {
    kind: "total",
    identity: `${culprit.version.name} ${cause instanceof Error ? /^\s+at .*/m.exec(cause.stack ?? "") : ""}`,
    ...upgraderOf(culprit),
    message: `${subjectOf(culprit)} throws on a valid artifact: ${describeThrown(cause)}`,
    fix: "Handle this artifact, or call refuse() and declare `refuses` on the version.",
  };
};
