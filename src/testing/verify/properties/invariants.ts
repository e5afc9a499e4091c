import { copyOf } from "../../../json/value.js";
import { describeThrown, type Property } from "./property.js";

export const invariants: Property = ({ reader, artifact, outcome }) => {
  const { version } = reader;
  if (!outcome.ok) return undefined;
  const result = outcome.value;
  for (const [name, holds] of Object.entries(version.invariants)) {
    const problem = problemWith(() => holds(copyOf(artifact), reader.outputOf(result)));
    if (problem === undefined) continue;
    const message = `The invariant ${JSON.stringify(name)} of ${version.name} ${problem}.`;
    return { kind: "invariants", identity: name, result, message, fix: "Mend the upgrader, or the invariant." };
  }
  return undefined;
};

/** A promise, or a forgotten `return`, must not pass for an answer. */
function problemWith(predicate: () => unknown): string | undefined {
  try {
    const answer = predicate();
    if (answer instanceof Promise) answer.catch(() => undefined);
    return answer === true ? undefined : answer === false ? "does not hold" : "returns neither true nor false";
  } catch (thrown) {
    return `throws ${describeThrown(thrown)}`;
  }
}
