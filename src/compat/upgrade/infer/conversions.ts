import type { Operation } from "../../../operations/operation.js";
import type { SchemaNode } from "../../../schema/node.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, STRING, type TypeSet, typeNames } from "../../../schema/types.js";
import type { Answer } from "./inference.js";
import { itemsOf, kindsOf } from "./reading.js";
import { toFlag } from "./values.js";

/** The answers that turn a value of one type into one of a type that the node accepts, or leave a `null` out. */
export function conversionsOf(from: TypeSet, node: SchemaNode, isMember: boolean): Answer[] {
  if (from === NULL && isMember) {
    const omit: Operation = { op: "omit", path: "", value: null, reason: "The next version leaves it out instead." };
    return [{ label: "Leave it out where it is null", outcome: "loses", operations: [omit] }];
  }
  const here = { path: "", reason: "The next version says this in another way." };
  const [when, operations] = [{ type: typeNames(from)[0] }, [{ op: "wrap", path: "" }] as const];
  const table: [from: TypeSet, to: TypeSet, label: string, Operation][] = [
    [NUMBER, STRING, "Spell the number as a string", { op: "stringify", ...here }],
    [STRING, NUMBER, "Read the string as a number, and refuse one that is none", { op: "parse", ...here }],
    [STRING, BOOLEAN, '"true" becomes true, and "false" false', toFlag("true", "false")],
    [NUMBER, BOOLEAN, "1 becomes true, and 0 false", toFlag(1, 0)],
    [ARRAY, ~ARRAY & ~NULL, "Take the one item, and refuse a list with more or none", { op: "unwrap", ...here }],
    [
      kindsOf(itemsOf([node])) & ~ARRAY & ~NULL,
      ARRAY,
      "Make it a list of one",
      { op: "case", ...here, when, operations },
    ],
  ];
  const to = kindsOf([node]);
  return table
    .filter(([source, result]) => source & from && result & to && !(from & to))
    .map(([, , label, operation]) => ({ label, outcome: "keeps", operations: [operation] }));
}
