import type { JsonValue } from "../../../json/value.js";
import type { Operation } from "../../../operations/operation.js";
import { BOOLEAN, NULL, NUMBER } from "../../../schema/types.js";
import { areOpposites, kinshipOf, spellingOf } from "../names.js";
import { declaredUnit, factorBetween, unitInName } from "../units.js";
import { matchBy, type Sign } from "./match.js";
import { ask, type Plan } from "./plan.js";
import { branchesOf, kindsOf, type Nodes } from "./reading.js";

/** The old and the new name of a field that is renamed. */
export type Names = readonly [from: string, to: string];

const SIGNS: readonly Sign<Record<"text" | "lower" | "spelling", string>>[] = [
  (a, b) => a.lower === b.lower,
  (a, b) => a.spelling === b.spelling,
  (a, b) => kinshipOf(a.text, b.text) === "abbreviated",
];

/** The enum values that are gone, each with the new one that is plainly the same. */
export function respellings(old: readonly JsonValue[], next: readonly JsonValue[]): [string, string][] {
  const only = (values: readonly JsonValue[], others: ReadonlySet<JsonValue>) =>
    values.flatMap((text) =>
      typeof text === "string" && !others.has(text)
        ? { text, lower: text.toLowerCase(), spelling: spellingOf(text) }
        : [],
    );
  const matches = matchBy(only(old, new Set(next)), only(next, new Set(old)), SIGNS, 2);
  return [...matches].map(([from, to]) => [from.text, to.text]);
}

export function mapping(path: string, values: readonly [string, string][]): Plan {
  return values.length > 0 ? [{ op: "map", path, values }] : [];
}

export function toFlag(yes: JsonValue, no: JsonValue): Operation {
  return { op: "map", path: "", values: [yes, no].map((value) => [value, value === yes]) };
}

/** For a flag whose new name says the reverse of its old one. */
export function planNegation(old: Nodes, names: Names): Plan {
  return (kindsOf(old) & ~NULL) === BOOLEAN && areOpposites(...names) ? [toFlag(false, true)] : [];
}

/** A number's change of unit, by `x-unit` or by the names of its field. */
export function planUnit(old: Nodes, next: Nodes, names?: Names): Plan {
  if (!(kindsOf(old) & NUMBER)) return [];
  const [from, to] = [old, next].map(
    (nodes, side) =>
      declaredUnit([...nodes, ...branchesOf(nodes)]) ?? (names && unitInName(names[side] as string)?.unit),
  );
  if (from === undefined || to === undefined) return [];
  const factor = factorBetween(from, to);
  if (factor) return factor.by === 1 && !factor.per ? [] : [{ op: "scale", path: "", ...factor }];
  return [
    ask({
      kind: "unit",
      path: "",
      message: `Its unit changes from "${from}" to "${to}". What is the factor?`,
      answers: [{ label: "The two are one unit", outcome: "keeps", operations: [] }],
      answerWith: (by) => [{ op: "scale", path: "", by: by as number }],
    }),
  ];
}
