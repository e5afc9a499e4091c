import { blockingChanges } from "../../../src/compat/index.js";
import { compareTexts, readApiPairs } from "../api-pairs.js";

const SAME_FILE = "The two files are the same.";

/** Where we keep another answer than oasdiff, by the name of the new file. */
const DISAGREEMENTS: Record<string, string> = {
  "pattern-modified.yaml":
    "No date-time matched the old pattern, so a response may now hold a value that old clients reject.",
  "revisionswagger.json": "The only server is another host. oasdiff has no rule for servers.",
  "request_property_any_of_removed_revision.yaml":
    "Each removed branch equals one that stays, so the same requests are valid.",
  "request_property_one_of_removed_revision.yaml":
    "Each removed branch equals one that stays, so no valid request matched it.",
  "request_property_all_of_added_revision.yaml":
    "Each added part equals one that was there, so the same requests are valid.",
  "response_property_one_of_added_revision.yaml":
    "Whatever fits an added branch fits another too, so no further response is valid.",
  "request_parameter_default_value_changed_revision_renamed.yaml":
    "A path parameter cannot be left out, so its default is never used.",
  "webhook_operation_revision.yaml": "The service sends a webhook's body, so to require it only promises more.",
  "simple-response.yaml": SAME_FILE,
  "request_parameter_type_changed_base.yaml": SAME_FILE,
};

/** The gate stops just where oasdiff's tests expect an error, but for the listed disagreements. */
export default async function (shared: string): Promise<boolean> {
  const pairs = readApiPairs(shared, "openapi-cases");
  const lines: string[] = [];
  let wrong = 0;
  for (const pair of pairs) {
    const stops = blockingChanges(compareTexts(pair.old, pair.new), "backward").length > 0;
    const reason = DISAGREEMENTS[pair.id.replace(/.*\.\./, "")];
    const agrees = stops === Boolean(pair.oasdiff?.length);
    if (agrees !== (reason === undefined)) wrong++;
    if (!agrees || reason)
      lines.push(`  ${stops ? "stops" : "passes"}  ${pair.id}: ${agrees || !reason ? "wrong" : reason}`);
  }
  console.log(
    `openapi-cases: ${pairs.length - lines.length} of ${pairs.length} agree with oasdiff, ${wrong} wrong${wrong > 0 ? "  FAILED" : ""}`,
  );
  for (const line of lines) console.log(line);
  return wrong === 0;
}
