import { gather } from "../collections/groups.js";
import { jsonKey } from "../json/equal.js";
import type { ExactValue } from "../json/value.js";
import { propertyNamesOf, type SchemaNode } from "../schema/node.js";
import { ANY_TYPE, FRACTION, NO_TYPE, NUMBER, type TypeSet, typeNames } from "../schema/types.js";
import { conjuncts, definitionName, distinctValues, listedValues, target, typesOf } from "../view/parts.js";
import type { Tags } from "../view/tags.js";

const LONGEST_QUOTE = 80;
const LONGEST_LIST = 12;

export function quote(value: ExactValue): string {
  const text = jsonKey(value);
  return text.length <= LONGEST_QUOTE ? text : `${[...text].slice(0, LONGEST_QUOTE - 1).join("")}…`;
}

export function list(items: readonly string[], conjunction: "and" | "or"): string {
  const shown =
    items.length > LONGEST_LIST
      ? [...items.slice(0, LONGEST_LIST - 2), `${items.length - LONGEST_LIST + 2} more`]
      : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

export function quoteAll(values: readonly ExactValue[], conjunction: "and" | "or"): string {
  return list(distinctValues(values).map(quote), conjunction);
}

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

export function describeTypes(types: TypeSet): string {
  if (types === ANY_TYPE) return "any value";
  if (types === NO_TYPE) return "nothing";
  const names = typeNames(types).map((name) =>
    name === "null" ? name : `${/^[aio]/.test(name) ? "an" : "a"} ${name}`,
  );
  return list((types & NUMBER) === FRACTION ? ["a fraction", ...names] : names, "or");
}

/** The case that some tags stand for, such as `"kind" is "image"`. */
export function describeTags(tags: Tags): string | undefined {
  const each = gather(tags, ([name, values]) =>
    values.length > 0 ? `${quote(name)} is ${quoteAll(values, "or")}` : [],
  );
  return list(each.sort(), "and") || undefined;
}

/** A few words by which an author knows a subschema. */
export function describeSchema(node: SchemaNode): string {
  const name = definitionName(target(node));
  if (name !== undefined) return `a value that fits ${quote(name)}`;
  const values = listedValues([node]);
  if (values) return quoteAll(values, "or") || "nothing";
  const parts = conjuncts([node]);
  const required = gather(parts, (part) => part.required);
  const names = required.length > 0 ? required : [...propertyNamesOf(parts)];
  if (names.length > 0) return `an object with ${quoteAll(names.toSorted(), "and")}`;
  const { pattern } = parts.find((part) => part.pattern !== undefined) ?? {};
  if (pattern !== undefined) return `a string that matches ${quote(pattern)}`;
  const { format } = parts.find((part) => part.format !== undefined) ?? {};
  if (format !== undefined) return `a string in the format ${quote(format)}`;
  return typesOf(node) === ANY_TYPE ? "a value that fits its subschema" : describeTypes(typesOf(node));
}

/** Orders texts the same way in every locale. */
export function byText(a = "", b = ""): number {
  return a < b ? -1 : Number(a > b);
}
