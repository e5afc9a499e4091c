import { knownDialect } from "../../../schema/detect-dialect.js";
import { ASSERTIONS, DIALECTS } from "../../../schema/dialects.js";
import { SchemaError } from "../../../schema/error.js";
import { applicable, locationOf, type SchemaNode, writtenWithin } from "../../../schema/node.js";

/**
 * Throws where a schema names a format or a dialect in which it was not read. The compiler heeds a `$schema` only at a
 * file's root or beside an id. OpenAPI 3.1.0 lets any outermost schema have one.
 */
export function requireOwnDialect(node: SchemaNode): void {
  const { source, dialect = "", parent } = node;
  if (typeof source?.schemaFormat === "string") {
    throw new SchemaError(locationOf(node), "a schema within it has a schemaFormat of its own");
  }
  const own = DIALECTS.get(dialect);
  if (source?.$schema === undefined || !own?.hasIds || !parent || source[own.idKeyword] !== undefined) return;
  const named = knownDialect(source.$schema);
  if (named === own) return;
  const differs = ({ source: written = {} }: SchemaNode): boolean => {
    const keywords = Object.keys(written).filter((key) => ASSERTIONS.has(key));
    if (written.$ref !== undefined && keywords.length > 1 && named?.legacy !== own.legacy) return true;
    const isAlike = (key: string): boolean =>
      named?.keywords.get(key) === own.keywords.get(key) || (key === "items" && !Array.isArray(written.items));
    return !keywords.every(isAlike);
  };
  if (named && !applicable([node], writtenWithin).some(differs)) return;
  const reason = named ? `${dialect} reads it otherwise, and it counts only beside an id` : "that is no known dialect";
  throw new SchemaError(locationOf(node, "$schema"), `its $schema is ${JSON.stringify(source.$schema)}: ${reason}`);
}
