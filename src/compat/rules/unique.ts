import { checkWhole } from "./obligation.js";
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

export const checkUnique = checkWhole("uniqueItems", () => ({
  rules: uniqueRules,
  detail: "",
  sends: "repeat an item",
  expects: "needs the items to be unique",
  undo: "Leave out uniqueItems",
}));
