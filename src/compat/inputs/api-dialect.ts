import { childAt } from "../../json/pointer.js";
import { officialDialect } from "../../schema/detect-dialect.js";
import type { DialectName } from "../../schema/options.js";
import type { Side } from "../options.js";

/** The version that a description names under `key`. YAML reads an unquoted `2.0` as the number 2. */
export function versionOf(description: unknown, key: "swagger" | "openapi" | "asyncapi"): string | undefined {
  const version = childAt(description, key);
  if (typeof version === "number") return version.toFixed(1);
  return typeof version === "string" && /^\d+\.\d/.test(version) ? version : undefined;
}

/** The dialect of an API description's schemas, or `undefined` for any other value and for a version that is not read. */
export function apiDialectOf(description: unknown): DialectName | undefined {
  if (versionOf(description, "swagger") === "2.0") return "swagger-2.0";
  if (/^[23]\./.test(versionOf(description, "asyncapi") ?? "")) return "draft-07";
  const minor = /^3\.([012])(?!\d)/.exec(versionOf(description, "openapi") ?? "")?.[1];
  if (minor === undefined) return undefined;
  return minor === "0"
    ? "openapi-3.0"
    : (officialDialect(childAt(description, "jsonSchemaDialect"))?.name ?? "2020-12");
}

/** A schema within an API description is read in that file's dialect. The settings count only where that is unknown. */
export function inOwnDialect(side: Side): Side {
  const defaultDialect = side.fragment ? apiDialectOf(side.document.value) : undefined;
  return defaultDialect ? { ...side, set: side.set.with({ defaultDialect }) } : side;
}
