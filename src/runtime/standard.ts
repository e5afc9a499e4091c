import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { parsePointer } from "../json/pointer.js";
import type { Contract } from "./contract.js";

/**
 * Frameworks answer issues as the client's fault, and have no other channel. So a fault of the contract's own is
 * thrown, and reaches their error handler.
 */
export function standardSchema(contract: () => Contract): StandardSchemaV1.Props & StandardJSONSchemaV1.Props {
  const converter = (side: "input" | "output") => (options: StandardJSONSchemaV1.Options) =>
    contract().normalized.engine.jsonSchemaOf(contract(), side, options);
  return {
    version: 1,
    vendor: "schemaferry",
    jsonSchema: { input: converter("input"), output: converter("output") },
    validate(value) {
      const result = contract().normalize(value, { parsed: true });
      if (result.ok) return { value: result.value };
      if (result.fault === "contract") {
        throw new Error(`${result.type} ${result.version} could not be normalized: ${result.code}`, { cause: result });
      }
      const { layout } = contract();
      const isInPayload = result.code === "invalid_payload" || result.code === "refused";
      const start = isInPayload && layout.payload.read(value) !== undefined ? (layout.payload.segments ?? []) : [];
      const issues = result.issues.map(({ path, message }) => ({
        message,
        path: [...start, ...(parsePointer(path) ?? [])],
      }));
      return { issues };
    },
  };
}
