import { jsonKey } from "../../json/equal.js";
import { type ExactValue, isContainer, isPlain } from "../../json/value.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, BOOLEAN, NULL, typeOf } from "../../schema/types.js";
import { conjuncts, distinctValues, listedValues, typesOf } from "../../view/parts.js";
import { leavesOf, unionsOf } from "../../view/unions.js";
import { quoteAll } from "../wording.js";
import type { KeywordCheck, Naming } from "./obligation.js";
import { mirrored } from "./rule.js";

export const enumRules = mirrored(
  {
    id: "enum-narrowed",
    summary: "An `enum` or `const` allows fewer values",
    explanation:
      "Old writers may still send the lost values, and stored documents may hold them. Keep accepting them, or map them in the upgrader of a major version.",
  },
  {
    id: "enum-widened",
    summary: "An `enum` or `const` allows more values",
    explanation:
      "New readers accept all that was written before, so a minor version will do. Old readers reject the new values, and code that handles the values exhaustively has no case for them.",
  },
  { wide: { enum: ["low", "medium", "high"] }, narrow: { enum: ["medium", "high"] } },
);

export const checkEnum: KeywordCheck = (reader, { parts, solver }) => {
  const { values, types } = reader;
  if (!values) return [];
  // A value of another type is the type rule's to report.
  const listed = derive(reader, { values });
  const schema = types === ANY_TYPE ? listed : derive(reader, { if: derive(reader, { types }), ifTrue: listed });
  const written = possibleValues(parts);
  if (!written) {
    const only = quoteAll(values, "or");
    return [
      {
        rules: enumRules,
        detail: "unlisted",
        schema,
        extent: () => values.map(jsonKey).sort().join(),
        field: "values",
        sends: "send other values",
        expects: `accepts ${only ? `only ${only}` : "none"}`,
        undo: "Leave the values open",
      },
    ];
  }
  const [kept, keptObjects] = [new Set(values), new Set(values.filter(isContainer).map(jsonKey))];
  const lost = written.filter(
    (value) =>
      typeOf(value) & types &&
      !(isContainer(value) ? keptObjects.has(jsonKey(value)) : kept.has(value)) &&
      (!isPlain(value) || parts.every((part) => solver.accepts(part, value))),
  );
  return lost.length === 0 ? [] : [{ schema, field: "values", ...lostValues(lost) }];
};

export function lostValues(values: readonly ExactValue[]): Naming {
  const lost = distinctValues(values);
  return {
    rules: enumRules,
    detail: lost.map(jsonKey).sort().join(),
    sends: `send ${quoteAll(lost, "or")}`,
    expects: `rejects ${lost.length === 1 ? "it" : "them"}`,
    undo: `Keep ${quoteAll(lost, "and")}`,
  };
}

/** At least the values that meet all the nodes, where they are few enough to list: in an `enum`, or a union of them. */
function possibleValues(nodes: readonly SchemaNode[]): readonly ExactValue[] | undefined {
  const own = ownValues(nodes);
  if (own) return own;
  for (const { branches } of unionsOf(conjuncts(nodes))) {
    const lists = leavesOf(branches).map((leaf) => ownValues([leaf]));
    if (lists.every((values) => values !== undefined)) return lists.flat();
  }
  return undefined;
}

function ownValues(nodes: readonly SchemaNode[]): readonly ExactValue[] | undefined {
  const listed = listedValues(nodes);
  const types = typesOf(...nodes);
  if (listed || types & ~(NULL | BOOLEAN)) return listed;
  return [...(types & BOOLEAN ? [true, false] : []), ...(types & NULL ? [null] : [])];
}
