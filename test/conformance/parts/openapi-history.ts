import { parse } from "yaml";
import { blockingChanges } from "../../../src/compat/index.js";
import { ApiOracle } from "../api-oracle.js";
import { compareTexts, extensionOf, readApiPairs } from "../api-pairs.js";

/** Real releases: each pair is decided, and each example is valid by one description and not by the other. */
export default async function (shared: string): Promise<boolean> {
  const pairs = readApiPairs(shared, "openapi-history");
  const faults: string[] = [];
  const passedAnnounced: string[] = [];
  let [examples, failed] = [0, 0];
  for (const pair of pairs) {
    const comparison = compareTexts(pair.old, pair.new);
    const oracleOf = (text: string) => new ApiOracle(extensionOf(text) === "json" ? JSON.parse(text) : parse(text));
    const [old, next] = [oracleOf(pair.old), oracleOf(pair.new)];
    if (blockingChanges(comparison, "backward").length > 0) failed++;
    else if (pair.announced) passedAnnounced.push(pair.id);
    for (const {
      rule,
      severity,
      direction,
      message,
      example,
      witness,
      forwardWitness,
      operations,
      subject,
    } of comparison.changes) {
      if (severity === "unknown") faults.push(`${pair.id}: undecided: ${message}`);
      const name = operations?.[0];
      if (example === undefined || name === undefined) continue;
      examples++;
      const [byOld, byNew] = [await old.accepts(name, example), await next.accepts(name, example)];
      // In the library's result, backward is the direction that protects clients, whichever way the value travels.
      const isOldWriting = (direction === "backward") === subject?.endsWith("receives");
      // A removed parameter is lost, not rejected.
      const isIgnored = rule === "field-removed" && witness === undefined && forwardWitness === undefined;
      const holds = isIgnored ? byOld : byOld !== byNew && (direction === "both" || byOld === isOldWriting);
      if (!holds) faults.push(`${pair.id}: old ${byOld}, new ${byNew}: ${message} ${JSON.stringify(example)}`);
    }
  }
  const announced = pairs.filter((pair) => pair.announced).length;
  console.log(
    `openapi-history: ${pairs.length} pairs, of which ${failed} fail the gate, and ${announced - passedAnnounced.length} of the ${announced} announced;`,
    `${examples} examples checked; ${faults.length} wrong or undecided${faults.length > 0 ? "  FAILED" : ""}`,
  );
  for (const id of passedAnnounced) console.log(`  announced, and passes  ${id}`);
  for (const fault of faults) console.log(`  wrong  ${fault.slice(0, 600)}`);
  return faults.length === 0;
}
