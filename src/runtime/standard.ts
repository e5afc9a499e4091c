import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { parsePointer } from "../json/pointer.js";
import type { Contract } from "./contract.js";
import { jsonSchemas } from "./json-schema.js";

/**
 * Frameworks answer issues as the client's fault, and have no other channel. So a fault of the contract's own is
 * thrown, and reaches their error handler.
 */
export function standardSchema(contract: () => Contract): StandardSchemaV1.Props & StandardJSONSchemaV1.Props {
  return {
    version: 1,
    vendor: "schemaferry",
    jsonSchema: jsonSchemas(contract),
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
