// The official test suite through the boundary, in each of its three forms: each case as JSON text, and as a parsed value.
import { DRAFT_NAMES } from "../../../src/schema/dialects.js";
import { FORMS, inAllForms } from "../../support/forms.js";
import { reportCases, suiteCases, suiteRemotes } from "../suite.js";

export default async function (shared: string): Promise<boolean> {
  const resources = suiteRemotes(shared);
  const passed: boolean[] = [];
  for (const dialect of DRAFT_NAMES) {
    const cases = [...suiteCases(shared, dialect)];
    const schemas = [...new Set(cases.map(({ schema }) => schema as object | boolean))];
    const contracts = await inAllForms(
      schemas.map((schema, index) => {
        const definition = { type: `case-${index}`, normalized: schema, versions: { 1: { schema } } };
        return { ...definition, resources, dialect, formats: "annotate" };
      }),
    );
    for (const form of FORMS) {
      const isRight = reportCases(`Test suite through the runtime, ${dialect}, ${form}`, cases, (test) => {
        const contract = contracts[schemas.indexOf(test.schema as object)]?.[form];
        const artifact = { type: contract?.type, schemaVersion: "1", payload: test.data };
        for (const result of [contract?.normalize(artifact), contract?.normalize(JSON.stringify(artifact))]) {
          if (result?.ok !== test.valid) return result?.ok ? "accepted" : `rejected: ${result?.issues[0]?.message}`;
          if (!result.ok && (result.code !== "invalid_payload" || result.issues[0]?.code === "schema"))
            return "not explained";
        }
        return undefined;
      });
      passed.push(isRight);
    }
  }
  return !passed.includes(false);
}
