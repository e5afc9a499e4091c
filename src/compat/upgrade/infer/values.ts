import { jsonKey } from "../../../json/equal.js";
import type { JsonValue } from "../../../json/value.js";
import type { Operation } from "../../../operations/operation.js";
import { BOOLEAN, NULL, NUMBER } from "../../../schema/types.js";
import { areOpposites, kinshipOf, spellingOf } from "../names.js";
import { declaredUnit, factorBetween, unitInName } from "../units.js";
import { matchBy, sameKey } from "./match.js";
import { type Draft, NO_PLAN, type Plan, planOf, probeOf } from "./plan.js";
import { branchesOf, kindsOf, type Nodes } from "./reading.js";

/** The enum values that are gone, each with the new one that is plainly the same. */
export function respellings(old: readonly JsonValue[], next: readonly JsonValue[]): Map<string, string> {
  const only = (values: readonly JsonValue[], others: readonly JsonValue[]): string[] => {
    const keys = new Set(others.map(jsonKey));
    return values.filter((value): value is string => typeof value === "string" && !keys.has(jsonKey(value)));
  };
  const isShort = (a: string, b: string): boolean => kinshipOf(a, b) === "abbreviated";
  const signs = [sameKey((value: string) => value.toLowerCase()), sameKey(spellingOf), isShort];
  return matchBy(only(old, next), only(next, old), signs, 2);
}

export function mapping(path: string, values: ReadonlyMap<string, string>): Operation[] {
  return values.size > 0 ? [{ op: "map", path, values: [...values] }] : [];
}

/** A number's change of unit, by `x-unit` or by the names of its field. */
export function planUnit(old: Nodes, next: Nodes, names?: readonly [string, string]): Plan {
  if (!(kindsOf(old) & NUMBER)) return NO_PLAN;
  const [from, to] = [old, next].map(
    (nodes, side) =>
      declaredUnit([...nodes, ...branchesOf(nodes)]) ?? (names && unitInName(names[side] as string)?.unit),
  );
  if (from === undefined || to === undefined) return NO_PLAN;
  const factor = factorBetween(from, to);
  if (factor) return planOf(factor.by === 1 && !factor.per ? [] : [{ op: "scale", path: "", ...factor }]);
  const draft: Draft = {
    kind: "unit",
    path: "",
    message: `Its unit changes from "${from}" to "${to}". What is the factor?`,
    probe: probeOf(""),
    answers: [{ label: "The two are one unit", outcome: "keeps", operations: [] }],
    answerWith: (by) => [{ op: "scale", path: "", by: by as number }],
  };
  return planOf([], [draft]);
}

/** For a flag whose new name says the reverse of its old one. */
export function negation(old: Nodes, [from, to]: readonly [string, string]): Operation[] {
  const values = [
    [true, false],
    [false, true],
  ] as const;
  return (kindsOf(old) & ~NULL) === BOOLEAN && areOpposites(from, to) ? [{ op: "map", path: "", values }] : [];
}
