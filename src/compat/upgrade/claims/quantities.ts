import { inPlaceChildren, reachableNodes, type SchemaNode, subschemasOf } from "../../../schema/node.js";
import { ARRAY, NUMBER, OBJECT, STRING } from "../../../schema/types.js";
import { leadingTo } from "../../../view/groups.js";
import { ANYTHING, among, and, has, not, ofType, or, schema } from "../preimage/logic.js";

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
  const visit = (node: SchemaNode | undefined, around: (inner: SchemaNode) => SchemaNode): void => {
    if (!node || !leading.has(node) || open.filter((each) => each === node).length >= MOST_VISITS) return;
    if (++steps > MOST_DEMANDS * 10) return;
    const enter = (child: SchemaNode | undefined, demand: (inner: SchemaNode) => SchemaNode): void =>
      visit(child, (inner) => around(and(node, demand(inner))));
    open.push(node);
    if (hasUnit(node)) demands.push(around(and(node, QUANTITY)));
    for (const child of inPlaceChildren(node)) enter(child, (inner) => inner);
    for (const [name, child] of node.properties ?? []) enter(child, (inner) => has([name], inner));
    for (const [pattern, child] of node.patternProperties ?? []) {
      enter(child, (inner) =>
        and(ofType(OBJECT), not(schema({ patternProperties: new Map([[pattern, not(inner)]]) }))),
      );
    }
    const exempt = (names: Iterable<string> = []) => new Map([...names].map((name) => [name, ANYTHING]));
    const named = {
      properties: exempt(node.properties?.keys()),
      patternProperties: exempt(node.patternProperties?.keys()),
    };
    enter(node.additionalProperties, (inner) => not(schema({ ...named, additionalProperties: not(inner) })));
    for (const [index, child] of [...(node.prefixItems ?? []), node.items].entries()) {
      const before = Array(index).fill(ANYTHING);
      enter(child, (inner) => schema({ types: ARRAY, minItems: index + 1, prefixItems: [...before, inner] }));
    }
    open.pop();
  };
  visit(root, (inner) => inner);
  return demands.length > MOST_DEMANDS || steps > MOST_DEMANDS * 10 ? undefined : demands;
}
