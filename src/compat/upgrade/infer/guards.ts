import { allOperations, type Condition } from "../../../operations/operation.js";
import { ANY, pathOf } from "../../../operations/path.js";
import { pointersOf } from "../../../operations/scope.js";
import { applicable, type SchemaNode } from "../../../schema/node.js";
import { ARRAY, OBJECT, typeNames } from "../../../schema/types.js";
import { declaredBy } from "../../../view/declared.js";
import { typesOf } from "../../../view/parts.js";
import { View } from "../../../view/view.js";
import { draftsIn, operationsIn, type Plan, probeOf } from "./plan.js";
import { type Planner, SMALL_QUESTION } from "./planner.js";
import { type Nodes, referenceTo } from "./reading.js";

// A plan for some of the values at a place meets the others too, its *rivals*, unless a condition keeps them out.

/** Whether the plan could change a value of this schema in a way that matters to it. */
export function disturbs(plan: Plan, rival: SchemaNode): boolean {
  const [types, declares] = [typesOf(rival), declaredBy(applicable([rival]))];
  return [...operationsIn(plan), ...draftsIn(plan).flatMap(probeOf)].some((operation) => {
    const fills = allOperations([operation]).some(({ op }) => op === "add" || op === "reserve");
    return pointersOf(operation)
      .map(pathOf)
      .some(([key, ...rest]) => {
        if (key === undefined) return operation.op !== "case" || (types & OBJECT) !== 0 || operation.when !== undefined;
        if (key === ANY || /^\d/.test(key)) return (types & (OBJECT | ARRAY)) !== 0;
        return (types & OBJECT) !== 0 && (declares(key) || (fills && rest.length === 0));
      });
  });
}

/**
 * The plainest condition that holds for the values of one of `old` or of `next`, and for no other value of a
 * rival. It must hold after the plan too, since the downgrader tests it again.
 */
export function guardFor(old: Nodes, next: Nodes, rivals: Nodes, planner: Planner): Condition | undefined {
  const { solver, step } = planner;
  const all = [...old, ...next];
  const types = typeNames(all.reduce((sum, node) => sum | typesOf(node), 0));
  const type = types.length === 1 ? types[0] : types;
  const [first, ...others] = all.map((node) => new View([node]).required);
  const names = [...(first ?? [])].filter((name) => others.every((required) => required.has(name)));
  const plain: Condition[] = [{ type }, ...names.map((name) => ({ type, required: [name] }))];
  const keepsOut = (when: Condition): boolean =>
    rivals.every((rival) => solver.solve([rival, step.nodeOf(when)], old, SMALL_QUESTION).status === "empty");
  return plain.find(keepsOut) ?? eitherVersion(old, next, planner);
}

export function eitherVersion(old: Nodes, next: Nodes, { step }: Planner): Condition | undefined {
  const anyOf = [
    ...old.map((node) => referenceTo(node, step.old, "old")),
    ...next.map((node) => referenceTo(node, step.next)),
  ];
  return anyOf.includes(undefined) ? undefined : { anyOf };
}

export function mayMeet(a: Nodes, b: Nodes, { solver }: Planner): boolean {
  return solver.solve([...a, ...b], [], SMALL_QUESTION).status !== "empty";
}
