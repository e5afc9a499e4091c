import {
  inPlaceChildren,
  propertyNamesOf,
  reachableNodes,
  type SchemaNode,
  subschemasOf,
} from "../../../schema/node.js";
import { NUMBER, STRING } from "../../../schema/types.js";
import { longestPrefix, patternsOf } from "../../../view/children.js";
import { leadingTo } from "../../../view/groups.js";
import { type ChildStep, itemStep, memberStep, otherMembersStep, patternStep } from "../../align/steps.js";
import { among, and, not, ofType, or, schema } from "../preimage/logic.js";

const MOST_DEMANDS = 1000;
/** A recursive definition is entered twice, so that operations for its first use alone are found out. */
const MOST_VISITS = 2;

/** Zero is the same in every unit. */
const QUANTITY = or(and(ofType(NUMBER), not(among([0]))), schema({ types: STRING, pattern: "^[1-9][0-9]*$" }));

const hasUnit = ({ source }: SchemaNode): boolean => source?.["x-unit"] !== undefined;

/** For each way to an `x-unit`, the documents that have a quantity there. `undefined` where there are too many. */
export function quantityDemands(root: SchemaNode): SchemaNode[] | undefined {
  const nodes = [...reachableNodes(root)];
  const leading = leadingTo(nodes.filter(hasUnit), nodes, subschemasOf);
  const demands: SchemaNode[] = [];
  const open: SchemaNode[] = [];
  let steps = 0;
  const visit = (node: SchemaNode, around: (inner: SchemaNode) => SchemaNode): void => {
    if (!leading.has(node) || open.filter((each) => each === node).length >= MOST_VISITS) return;
    if (++steps > MOST_DEMANDS * 10) return;
    const enter = (child: SchemaNode, demand: (inner: SchemaNode) => SchemaNode): void =>
      visit(child, (inner) => around(and(node, demand(inner))));
    open.push(node);
    if (hasUnit(node)) demands.push(around(and(node, QUANTITY)));
    for (const child of inPlaceChildren(node)) enter(child, (inner) => inner);
    // Some child meets `inner` where not all of them miss it.
    for (const step of stepsFrom(node)) {
      for (const child of step.select(node)) enter(child, (inner) => not(step.demand(not(inner))));
    }
    open.pop();
  };
  visit(root, (inner) => inner);
  return demands.length > MOST_DEMANDS || steps > MOST_DEMANDS * 10 ? undefined : demands;
}

function stepsFrom(node: SchemaNode): ChildStep[] {
  const items = Array.from({ length: longestPrefix([node]) + 1 }, (_, index) => itemStep(index));
  const members = [...propertyNamesOf([node])].map(memberStep);
  return [...members, ...patternsOf([node]).map(patternStep), otherMembersStep(node, []), ...items];
}
