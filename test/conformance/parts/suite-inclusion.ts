import { checkInclusion } from "../../../src/compat/inclusion.js";
import { DRAFT_NAMES } from "../../../src/schema/dialects.js";
import { reportCases, suiteCases, suiteRemotes } from "../suite.js";

/** A document is valid exactly when the schema that accepts it alone is within the case's schema. */
export default async function (shared: string): Promise<boolean> {
  const resources = suiteRemotes(shared);
  return DRAFT_NAMES.map((dialect) =>
    reportCases(`Test suite as inclusion, ${dialect}`, suiteCases(shared, dialect), ({ schema, data, valid }) => {
      const writer = { $schema: "https://json-schema.org/draft/2020-12/schema", const: data };
      const { verdict } = checkInclusion(writer, schema, { resources, dialect, formats: "annotate" });
      return verdict === (valid ? "compatible" : "breaking") ? undefined : verdict;
    }),
  ).every(Boolean);
}
