import { derive, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, NO_TYPE, NULL, type TypeSet } from "../../schema/types.js";
import { typesOf } from "../../view/parts.js";
import { describeTypes } from "../wording.js";
import type { KeywordCheck, Obligation } from "./obligation.js";
import { mirrored, type Rule } from "./rule.js";
import { forbiddenValue } from "./value.js";

export const typeRules = mirrored(
  {
    id: "type-narrowed",
    summary: "A value may have fewer types",
    explanation:
      "Old writers may send a type that the new schema no longer lists. Making a value non-nullable, turning `number` into `integer` and adding a `type` where there was none are all of this kind.",
  },
  {
    id: "type-widened",
    summary: "A value may have more types",
    explanation: "Old readers reject the new type. The usual case is a value that has become nullable.",
  },
  { wide: { type: ["string", "null"] }, narrow: { type: "string" } },
);

export const typeChanged: Rule = {
  id: "type-changed",
  summary: "A value has another type",
  explanation:
    "Neither side reads what the other writes, so it is reported in both directions. To avoid a major version, add a field of the new type beside the old one.",
  severity: "breaking",
  example: { old: { type: "string" }, new: { type: "integer" } },
};

export const checkType: KeywordCheck = (reader, { parts }) => {
  if (reader.types === NO_TYPE) return [{ ...forbiddenValue(), schema: reader, field: "types" }];
  return reader.types === ANY_TYPE ? [] : lostTypes(reader, reader.types, parts);
};

export function lostTypes(reader: SchemaNode, read: TypeSet, writer: readonly SchemaNode[]): Obligation[] {
  const written = typesOf(...writer);
  const lost = written & ~read;
  if (lost === NO_TYPE) return [];
  const replaced = (written & read & ~NULL) === NO_TYPE && written !== NULL && (read & ~written & ~NULL) !== NO_TYPE;
  return [
    {
      rules: replaced ? { backward: typeChanged, forward: typeChanged } : typeRules,
      schema: derive(reader, { types: read }),
      field: "types",
      detail: String(lost),
      sends: `send ${written === ANY_TYPE ? "a value of any type" : describeTypes(lost)}`,
      expects: `accepts only ${describeTypes(read)}`,
      undo: written === ANY_TYPE ? "Leave the type open" : `Keep accepting ${describeTypes(lost)}`,
    },
  ];
}
