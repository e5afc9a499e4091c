import { compareNumbers, type Numeric } from "../json/decimal.js";
import { derive, type Field, isField, opened, type SchemaNode } from "../schema/node.js";
import { NO_TYPE } from "../schema/types.js";
import { target } from "../view/parts.js";
import { NOWHERE } from "./claims.js";

/** Two schemas that recur out of step would pair each node with every other. */
const MOST_PARTNERS = 8;
const ANYTHING = derive(NOWHERE);

/** Leaves it to be shown that `reader` accepts all that `writer` does. An absent writer may be anything. */
type Postpone = (writer: SchemaNode | undefined, reader: SchemaNode) => true;

/**
 * Whether each keyword of the reader follows from its namesake in the writer, at every depth. Most compatible edits are
 * like that, and the search would first build a value for nothing. False says nothing: the solver has to decide.
 * A pair that comes up again is taken to hold, since it is then about a smaller value.
 */
export function isWidening(
  writer: SchemaNode,
  reader: SchemaNode,
  same = (a: SchemaNode, b: SchemaNode) => a === b,
): boolean {
  const partners = new Map<SchemaNode, SchemaNode[]>();
  const pairs: [SchemaNode, SchemaNode][] = [];
  const postpone: Postpone = (written = ANYTHING, read) => {
    if (!same(written, read)) pairs.push([written, read]);
    return true;
  };
  postpone(writer, reader);
  for (const pair of pairs) {
    const read = opened(pair[1]);
    let written = opened(pair[0]);
    if (written.ref && !read.ref) written = target(written);
    const known = partners.get(read) ?? [];
    if (written === read || written.types === NO_TYPE || known.includes(written)) continue;
    if (known.push(written) > MOST_PARTNERS) return false;
    partners.set(read, known);
    for (const field in read) {
      if (read[field as Field] !== undefined && isField(field) && !follows(field, written, read, postpone))
        return false;
    }
  }
  return true;
}

/** For a field that the reader has. */
function follows(field: Field, writer: SchemaNode, reader: SchemaNode, postpone: Postpone): boolean {
  // Where a subschema's verdict counts both ways, only an equal one will do.
  const equals = (written: SchemaNode | undefined, read: SchemaNode): boolean =>
    written !== undefined && postpone(written, read) && postpone(read, written);
  switch (field) {
    case "types":
      return (writer.types & ~reader.types) === NO_TYPE;
    case "values":
      return writer.values !== undefined && isSubset(writer.values, reader.values);
    case "required":
      return isSubset(reader.required ?? [], writer.required);
    case "minimum":
    case "exclusiveMinimum":
    case "minLength":
    case "minItems":
    case "minProperties":
      return writer[field] !== undefined && compareNumbers(writer[field], reader[field] as Numeric) >= 0;
    case "maximum":
    case "exclusiveMaximum":
    case "maxLength":
    case "maxItems":
    case "maxProperties":
      return writer[field] !== undefined && compareNumbers(writer[field], reader[field] as Numeric) <= 0;
    case "multipleOf":
    case "pattern":
    case "format":
    case "uniqueItems":
      return writer[field] === reader[field];
    case "properties":
    case "patternProperties": {
      const rest = field === "properties" && !writer.patternProperties ? writer.additionalProperties : undefined;
      const written = writer[field];
      reader[field]?.forEach((schema, key) => void postpone(written?.get(key) ?? rest, schema));
      return true;
    }
    case "additionalProperties": {
      const rest = reader[field] as SchemaNode;
      for (const [name, schema] of writer.properties ?? []) if (!reader.properties?.has(name)) postpone(schema, rest);
      for (const [key, schema] of writer.patternProperties ?? [])
        if (!reader.patternProperties?.has(key)) postpone(schema, rest);
      return postpone(writer[field], rest);
    }
    case "items":
      return !writer.prefixItems && postpone(writer.items, reader[field] as SchemaNode);
    // The case of `if` sees to it that the condition is the same.
    case "ifTrue":
    case "ifFalse":
    case "propertyNames":
      return postpone(writer[field], reader[field] as SchemaNode);
    case "if":
    case "not":
      return equals(writer[field], reader[field] as SchemaNode);
    case "ref":
      return postpone(writer.ref ?? writer, reader.ref as SchemaNode);
    case "allOf":
      return (reader.allOf ?? []).every((part, index) => postpone(writer.allOf?.[index] ?? writer, part));
    case "anyOf":
      return (writer.anyOf ?? [writer]).every((branch, index) => {
        const partner = reader.anyOf?.[index];
        return partner !== undefined && postpone(branch, partner);
      });
    case "oneOf":
      return (
        writer.oneOf?.length === reader.oneOf?.length &&
        (reader.oneOf ?? []).every((branch, index) => equals(writer.oneOf?.[index], branch))
      );
    // Its meaning is in `allOf`.
    case "unevaluated":
      return true;
    default:
      return false;
  }
}

/** Objects and arrays count as different. */
function isSubset(some: readonly unknown[], all: readonly unknown[] = []): boolean {
  if (some.every((item, index) => item === all[index])) return true;
  const known = new Set(all);
  return some.every((item) => known.has(item));
}
