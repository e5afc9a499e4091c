import type { SchemaObject } from "ajv";
import { derive, inPlaceChildren, nestedChildren, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, ARRAY, NO_TYPE, OBJECT, typeNames } from "../../schema/types.js";
import type { Check } from "../checks/check.js";
import { checksOf } from "../checks/index.js";
import { oncePer } from "../once.js";
import type { Program } from "../program.js";
import { conditionSteps } from "./conditions.js";
import { hasItemRules, writeItems } from "./items.js";
import { hasMemberRules, writeMembers } from "./members.js";
import { _, callStep, type Depth, step } from "./step.js";
import { tallied, tallyValue } from "./tally.js";
import { unionStep } from "./unions.js";

/** How many nodes one function inlines. The engine does not optimize large functions, and Ajv overflows on them. */
const INLINED_NODES = 80;
const INLINED_LEVELS = 12;
const INLINED_PARTS = 32;

/** Turns a node, and as much below it as fits in one function, into a schema for Ajv. The rest becomes calls. */
export class Translation {
  readonly #inlined = new Set<SchemaNode>();
  #nodes = 0;
  #level = 0;

  constructor(readonly program: Program) {}

  whole(node: SchemaNode, counts: boolean): SchemaObject {
    return counts ? tallied(this.#inline(node, 0)) : this.#inline(node, undefined);
  }

  /** A node that is met again is called, which ends recursion. An absent one accepts any JSON. */
  part(node: SchemaNode | undefined, depth: Depth): SchemaObject {
    if (node === undefined) return depth === undefined ? {} : tallyValue(ANY_TYPE, depth);
    const isRepeated = this.#inlined.has(node) && inPlaceChildren(node).length + nestedChildren(node).length > 0;
    if (!isRepeated && this.#nodes < INLINED_NODES && this.#level < INLINED_LEVELS) return this.#inline(node, depth);
    return callStep(depth === undefined ? this.program.tester(node) : this.program.counter(node), depth);
  }

  #inline(node: SchemaNode, depth: Depth): SchemaObject {
    if (node.types === NO_TYPE) return step((writer) => writer.fail());
    this.#inlined.add(node);
    this.#nodes++;
    this.#level++;
    const [first, ...rest] = this.#passes(node);
    // Only the first pass counts. It has to come before all else, which relies on the value being JSON.
    const allOf = [
      first(depth),
      ...checksOf(node).map(checkStep),
      ...rest.map((pass) => pass(undefined)),
      ...conditionSteps(node, this.program),
    ];
    this.#level--;
    return node.types === ANY_TYPE ? { allOf } : { type: typeNames(node.types), allOf };
  }

  /** The things that may each look at the whole value. */
  #passes(node: SchemaNode): [Pass, ...Pass[]] {
    const parts = [...(node.ref ? [node.ref] : []), ...groupedParts(node)];
    const passes: Pass[] = parts.map((part) => (depth) => this.part(part, depth));
    if (node.anyOf) passes.push((depth) => unionStep(node.anyOf ?? [], false, depth, this));
    if (node.oneOf) passes.push((depth) => unionStep(node.oneOf ?? [], true, depth, this));
    const own: Pass = (depth) => this.#contents(node, depth);
    const [first = own, ...rest] = hasMemberRules(node) || hasItemRules(node) ? [own, ...passes] : passes;
    return [first, ...rest];
  }

  #contents(node: SchemaNode, depth: Depth): SchemaObject {
    const { types } = node;
    const members = types & OBJECT && hasMemberRules(node) ? writeMembers(node, depth, this) : undefined;
    const items = types & ARRAY && hasItemRules(node) ? writeItems(node, depth, this) : undefined;
    if (types === OBJECT && members) return step(members);
    if (types === ARRAY && items) return step(items);
    const others = types & ~(members ? OBJECT : NO_TYPE) & ~(items ? ARRAY : NO_TYPE);
    return step((writer) => {
      const { gen, data } = writer;
      const other = (): void => void (depth !== undefined && writer.apply(tallyValue(others, depth), data));
      const notObject = (): void => void (items ? gen.if(writer.is("array"), () => items(writer), other) : other());
      if (members) gen.if(writer.is("object"), () => members(writer), notObject);
      else notObject();
    });
  }
}

type Pass = (depth: Depth) => SchemaObject;

function checkStep(check: Check): SchemaObject {
  return (
    check.stock ??
    step((writer) => {
      const holds = _`${writer.use(check)}.test(${writer.data})`;
      writer.demand(check.type === undefined ? holds : _`!(${writer.is(check.type)}) || ${holds}`);
    })
  );
}

/** Ajv nests the parts of an `allOf`, so a long one becomes a tree. */
const groupedParts = oncePer((origin: SchemaNode): readonly SchemaNode[] => {
  const parts = origin.allOf ?? [];
  if (parts.length <= INLINED_PARTS) return parts;
  const size = Math.ceil(parts.length / INLINED_PARTS);
  return Array.from({ length: Math.ceil(parts.length / size) }, (_unused, index) =>
    derive(origin, { allOf: parts.slice(index * size, (index + 1) * size) }),
  );
});
