import type { StandardSchemaV1 } from "@standard-schema/spec";
import { parsePointer } from "../json/pointer.js";
import type { Layout } from "./layout.js";
import type { Failure, Normalized } from "./result.js";

/**
 * Frameworks answer issues as the client's fault, and have no other channel. So a fault of the contract's own is
 * thrown, and reaches their error handler.
 */
export function standardSchema(
  layout: Layout,
  normalize: (value: unknown) => Normalized | Failure,
): StandardSchemaV1.Props {
  return {
    version: 1,
    vendor: "schemaferry",
    validate(value) {
      const result = normalize(value);
      if (result.ok) return { value: result.value };
      if (result.fault === "contract") {
        throw new Error(`${result.type} ${result.version} could not be normalized: ${result.code}`, { cause: result });
      }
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
