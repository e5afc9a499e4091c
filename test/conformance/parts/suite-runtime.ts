// The official test suite through the boundary: each case as JSON text, and as a parsed value.
import { type Contract, defineContract } from "../../../src/index.js";
import { DIALECT_NAMES } from "../../../src/schema/dialects.js";
import { reportCases, suiteCases, suiteRemotes } from "../suite.js";

export default async function (shared: string): Promise<boolean> {
  const resources = suiteRemotes(shared);
  const passed = DIALECT_NAMES.map((dialect) => {
    const contracts = new Map<unknown, Contract>();
    return reportCases(`Test suite through the runtime, ${dialect}`, suiteCases(shared, dialect), (test) => {
      const schema = test.schema as object | boolean;
      const definition = { type: "case", normalized: schema, versions: { 1: { schema } } };
      const contract =
        contracts.get(schema) ?? defineContract({ ...definition, resources, dialect, formats: "annotate" });
      contracts.set(schema, contract);
      const artifact = { type: "case", schemaVersion: "1", payload: test.data };
      for (const result of [contract.normalize(artifact), contract.normalize(JSON.stringify(artifact))]) {
        if (result.ok !== test.valid) return result.ok ? "accepted" : `rejected: ${result.issues[0]?.message}`;
        if (!result.ok && (result.code !== "invalid_payload" || result.issues[0]?.code === "schema"))
          return "not explained";
      }
      return undefined;
    });
  });
  return !passed.includes(false);
}
