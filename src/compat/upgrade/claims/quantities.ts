import { distinct } from "../../../collections/groups.js";
import { ANY, indexOf, overlap, type Path } from "../../../operations/path.js";
import { propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
import { NUMBER, STRING } from "../../../schema/types.js";
import { longestPrefix, patternsOf } from "../../../view/children.js";
import { typesOf } from "../../../view/parts.js";
import { type ChildStep, itemStep, memberStep, otherMembersStep, patternStep } from "../../align/steps.js";
import { ANYTHING, among, and, not, ofType, or, schema } from "../preimage/logic.js";
import { withMember } from "../preimage/members.js";
import { declaredUnit } from "../units.js";
import { leadingFrom, partsAndOptions } from "./described.js";

const MOST_WAYS = 1000;

/** Zero is the same in every unit. */
const QUANTITY = or(and(ofType(NUMBER), not(among([0]))), schema({ types: STRING, pattern: "^[1-9][0-9]*$" }));

const hasUnit = ({ source }: SchemaNode): boolean => source?.["x-unit"] !== undefined;

type Demand = (inner: SchemaNode) => SchemaNode;

/** One way from the root of a schema to an `x-unit`. */
export interface Way {
  readonly path: Path;
  readonly unit: string | undefined;
  /** The documents that have a quantity there. */
  readonly demand: SchemaNode;
}

/**
 * `undefined` where there are too many. The ways tell apart what the paths of operations do: each key and index that is
 * `named` from the others, and each use of a recursive definition that they lead to from the next.
 */
export function waysToUnits(root: SchemaNode, named: readonly Path[]): Way[] | undefined {
  const leading = leadingFrom(root, hasUnit);
  const ways: Way[] = [];
  const open: [SchemaNode, Path][] = [];
  const namedFrom = (path: Path): Path[] => named.filter((each) => each.length >= path.length && overlap(each, path));
  let steps = 0;
  const visit = (node: SchemaNode, path: Path, around: Demand, outer?: string): void => {
    if (!leading.has(node) && outer === undefined) return;
    const [, ...repeats] = open.filter(([each]) => each === node);
    const last = repeats.at(-1)?.[1];
    if ((last && namedFrom(last).length === 0) || ++steps > MOST_WAYS * 10) return;
    const enter = (child: SchemaNode, to: Path, demand: Demand, inherited?: string): void =>
      visit(child, to, (inner) => around(and(node, demand(inner))), inherited);
    open.push([node, path]);
    const unit = declaredUnit([node]) ?? outer;
    const isFirstHere = open.at(-2)?.[1] !== path;
    if (hasUnit(node) || (isFirstHere && unit !== undefined))
      ways.push({ path, unit, demand: around(and(node, QUANTITY)) });
    for (const child of partsAndOptions(node)) enter(child, path, (inner) => inner, unit);
    const keys = distinct(namedFrom(path).map((each) => each[path.length] ?? ANY)).filter((key) => key !== ANY);
    // Some child meets `inner` where not all of them miss it.
    for (const step of stepsFrom(node, keys)) {
      const to = [...path, String(step.segment)];
      const inherited = node.properties?.has(String(step.segment)) ? undefined : unit;
      // The items and entries may be described beside the subschema that has the unit.
      const children = step.select(node);
      if (children.length === 0 && hasUnit(node) && typesOf(node) & step.container) children.push(ANYTHING);
      for (const child of children) enter(child, to, (inner) => not(step.demand(not(inner))), inherited);
    }
    open.pop();
  };
  visit(root, [], (inner) => inner);
  return ways.length > MOST_WAYS || steps > MOST_WAYS * 10 ? undefined : ways;
}

function stepsFrom(node: SchemaNode, keys: readonly string[]): ChildStep[] {
  const length = Math.max(longestPrefix([node]), ...keys.map((key) => (indexOf(key) ?? -1) + 1)) + 1;
  const items = Array.from({ length }, (_, index) => itemStep(index));
  const members = distinct([...propertyNamesOf([node]), ...keys]).map(memberStep);
  const others = [...patternsOf([node]).map(patternStep), otherMembersStep(node, [])].map((step) => ({
    ...step,
    demand: (inner: SchemaNode) => keys.reduce((all, key) => withMember(all, key, ANYTHING), step.demand(inner)),
  }));
  return [...members, ...others, ...items];
}
