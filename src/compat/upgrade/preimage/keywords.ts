import { isJsonObject } from "../../../json/value.js";
import { type Assertions, inPlaceChildren, revise, type SchemaNode } from "../../../schema/node.js";
import { NO_TYPE } from "../../../schema/types.js";
import { assertsItself, linksOf } from "../../../view/parts.js";
import { type Bounds, combine, exactly, isExact, isJust, type Preimage, type Side } from "./bounds.js";
import { ANYTHING, among, and, has, NOTHING, not, or, schema, spelledOut, when } from "./logic.js";
import type { Workshop } from "./workshop.js";

/**
 * The preimage of a node's own keywords, or `undefined` where that is the node itself. The node has no subschema that
 * applies in place, no dependency, and no object or array among its listed values.
 */
export type OwnPreimage = (own: SchemaNode) => Bounds | SchemaNode | undefined;

const NO_LOGIC: Assertions = {
  ref: undefined,
  allOf: undefined,
  anyOf: undefined,
  oneOf: undefined,
  not: undefined,
  if: undefined,
  ifTrue: undefined,
  ifFalse: undefined,
};

/**
 * An operation is a function, so its preimage passes through every connective: that of `not S` is `not` that of `S`.
 * This does so, and leaves each kind only the plain keywords. What it does not change stays the same node.
 */
export function byKeywords(workshop: Workshop, ofOwn: OwnPreimage): Preimage {
  const known = new Map<SchemaNode, Bounds>();
  const preimage: Preimage = (node) => {
    if (node === ANYTHING || node === NOTHING) return exactly(node);
    let bounds = known.get(node);
    if (bounds === undefined) {
      workshop.open(node);
      bounds = node.types === NO_TYPE ? exactly(node) : work(node);
      known.set(node, bounds);
    }
    return bounds;
  };

  function work(written: SchemaNode): Bounds {
    const node = plain(written);
    const children = relevantChildren(node);
    const own = children.length > 0 ? revise(node, NO_LOGIC) : node;
    const result = assertsItself(own) ? (ofOwn(own) ?? own) : own;
    const changed = "must" in result ? result : exactly(result);
    if (isJust(own, changed) && children.every((child) => isJust(child, preimage(child)))) return exactly(written);
    workshop.count();
    if (children.length === 0) return changed;
    return combine([changed, ...children.map(preimage)], (side) => rejoin(changed[side], node, side));
  }

  /** An `if` that is settled has one consequence. Cases that exclude each other then do not multiply. */
  function relevantChildren(node: SchemaNode): SchemaNode[] {
    const children = inPlaceChildren(node);
    if (node.if === undefined) return children;
    const { must, may } = preimage(node.if);
    const idle =
      must !== may ? undefined : must === ANYTHING ? node.ifFalse : must === NOTHING ? node.ifTrue : undefined;
    return idle === undefined ? children : children.toSpliced(children.indexOf(idle), 1);
  }

  function rejoin(own: SchemaNode, node: SchemaNode, side: Side): SchemaNode {
    const here = (child = ANYTHING): SchemaNode => preimage(child)[side];
    const negated = (child: SchemaNode): SchemaNode => not(preimage(child)[side === "must" ? "may" : "must"]);
    const parts = linksOf(node).map((link) => here(link));
    if (node.anyOf) parts.push(or(...node.anyOf.map((branch) => here(branch))));
    if (node.not) parts.push(negated(node.not));
    if (node.oneOf?.map(preimage).every(isExact)) {
      const oneOf = node.oneOf.map((branch) => here(branch)).filter((branch) => branch !== NOTHING);
      parts.push(oneOf.length > 1 ? schema({ oneOf }) : or(...oneOf));
    } else if (node.oneOf) {
      const others = node.oneOf.map(negated);
      parts.push(or(...node.oneOf.map((branch, index) => and(here(branch), ...others.toSpliced(index, 1)))));
    }
    if (node.if) {
      const [passes, fails] = [here(node.if), negated(node.if)];
      const ifTrue = passes === NOTHING ? NOTHING : here(node.ifTrue);
      const ifFalse = fails === NOTHING ? NOTHING : here(node.ifFalse);
      const bounded = (): SchemaNode => or(and(passes, ifTrue), and(fails, ifFalse), and(ifTrue, ifFalse));
      parts.push(isExact(preimage(node.if)) ? when(passes, ifTrue, ifFalse) : bounded());
    }
    return and(own, ...parts);
  }

  return preimage;
}

/** The node, with its dependencies and its listed objects and arrays stated by connectives. */
function plain(node: SchemaNode): SchemaNode {
  const { values, dependentRequired, dependentSchemas } = node;
  const containers = values?.filter((value) => Array.isArray(value) || isJsonObject(value)) ?? [];
  if (containers.length === 0 && !dependentRequired && !dependentSchemas) return node;
  const allOf = [...(node.allOf ?? [])];
  for (const [key, required] of dependentRequired ?? []) allOf.push(when(has([key]), schema({ required })));
  for (const [key, dependent] of dependentSchemas ?? []) allOf.push(when(has([key]), dependent));
  if (containers.length > 0) {
    allOf.push(
      or(among(values?.filter((value) => !containers.includes(value as never)) ?? []), ...containers.map(spelledOut)),
    );
  }
  const rest = { dependentRequired: undefined, dependentSchemas: undefined };
  return revise(node, { ...rest, allOf, values: containers.length > 0 ? undefined : values });
}
