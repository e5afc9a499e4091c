import { remembered } from "../../collections/once.js";
import type { Segment } from "../../json/pointer.js";
import type { SchemaNode } from "../../schema/node.js";
import { conjuncts, isClosed, keyOf, target } from "../../view/parts.js";
import { extend } from "../align/paths.js";
import { expansionOf } from "./expansion.js";
import { type Enter, planCases, planChildren, planTags, type WriterCase } from "./plans.js";
import type { Position } from "./positions.js";

/** Counted over all cases. Past it nothing more is assumed, which can only turn `conditional` into `breaking`. */
const MOST_NODES = 200_000;

/** All cases of a writer, its root first. There are none where the reader names nothing new. */
export function writerCasesOf(writer: SchemaNode, root: Position | undefined): WriterCase[] {
  const writerCases = new Map<string, WriterCase>();
  const from =
    (parent?: WriterCase): Enter =>
    (nodes, position, segment?: Segment, isSettled = false) => {
      if (!position || nodes.length === 0) return undefined;
      const parts = conjuncts(nodes.map(target));
      const key = `${position.id} ${isSettled} ${keyOf(parts)}`;
      const path = extend(parent?.path ?? "", segment);
      const writerCase = remembered(writerCases, key, () => ({
        parts,
        position,
        isSettled,
        path,
        parents: [],
        plans: [],
      }));
      if (parent) writerCase.parents.push(parent);
      return writerCase;
    };
  from()([writer], root);

  const seen = new Set<Position>();
  let size = 0;
  for (const writerCase of writerCases.values()) {
    const { parts, position } = writerCase;
    size +=
      parts.length + (seen.has(position) ? 0 : position.sure.length + position.maybe.length + position.reader.length);
    if (size > MOST_NODES) break;
    seen.add(position);
    const expansion = expansionOf(position);
    const enter = from(writerCase);
    if ("discriminator" in expansion) {
      writerCase.plans = [planTags(parts, expansion, enter)];
      continue;
    }
    const isSettled = writerCase.isSettled || isClosed(parts);
    if (!isSettled && parts.some((part) => part.properties?.size)) writerCase.forbidden = expansion.undeclared;
    const within = (node?: SchemaNode) =>
      node && enter([node], position, undefined, isSettled || "forbidden" in writerCase);
    writerCase.plans = [...planChildren(parts, expansion, enter), ...planCases(writerCase, within)];
  }
  return [...writerCases.values()];
}
