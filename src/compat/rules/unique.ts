import { derive } from "../../schema/node.js";
import type { KeywordCheck } from "./obligation.js";
import { mirrored } from "./rule.js";

export const uniqueRules = mirrored(
  {
    id: "unique-added",
    summary: "An array's items must now be unique",
    explanation: "Old writers may repeat an item.",
  },
  {
    id: "unique-removed",
    summary: "An array's items may now repeat",
    explanation: "Old readers reject an array that repeats an item.",
  },
  { wide: { type: "array" }, narrow: { type: "array", uniqueItems: true } },
);

export const checkUnique: KeywordCheck = (reader, { parts }) => {
  if (!reader.uniqueItems || parts.some((part) => part.uniqueItems)) return [];
  return [
    {
      rules: uniqueRules,
      schema: derive(reader, { uniqueItems: true }),
      field: "uniqueItems",
      detail: "",
      sends: "repeat an item",
      expects: "needs the items to be unique",
      undo: "Leave out uniqueItems",
    },
  ];
};
