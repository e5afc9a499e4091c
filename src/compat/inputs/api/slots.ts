import { SchemaError } from "../../../schema/error.js";
import { SchemaNode, subschemasOf } from "../../../schema/node.js";
import { OBJECT } from "../../../schema/types.js";
import { DEFAULT_BUDGET } from "../../../solver/solver.js";
import type { NamedComparison } from "../../change.js";
import type { ComparisonOptions } from "../../options.js";
import { compareSchemas } from "../../schemas.js";
import type { Subject } from "../../subject.js";
import { AnnotationCheck } from "./annotations.js";
import { contentFindings } from "./content.js";
import type { Description } from "./description.js";
import { requireOwnDialect } from "./dialects.js";
import type { Flow } from "./model.js";
import type { CompiledSlot, Review } from "./review.js";
import { Scatter } from "./scatter.js";
import type { NodePair } from "./text-values.js";

/** A description gets the budget of one pair of schemas for each so many that have changed. */
const SLOTS_PER_BUDGET = 20;

/** Compiles the schemas that have changed. One that is faulty is undecided, and the rest go on. */
export function compileSlots(review: Review): CompiledSlot[] {
  const compiled: CompiledSlot[] = [];
  const annotations = new AnnotationCheck(review);
  const scanned = new Set<SchemaNode>();
  let hasDiscriminator = false;
  // A discriminator's subtypes join the slots on the way.
  for (const slot of review.slots) {
    const { flow, label, old, next, restate } = slot;
    try {
      const nodes: NodePair = [review.old.compile(old, flow), review.next.compile(next, flow)];
      const [before, after] = [nodesBeyond(scanned, nodes[0]), nodesBeyond(scanned, nodes[1])];
      const fresh = before.concat(after);
      fresh.forEach(requireOwnDialect);
      hasDiscriminator ||= fresh.some(({ source }) => source?.discriminator !== undefined);
      if (hasDiscriminator || slot.isXml) annotations.check(slot, nodes);
      for (const node of fresh) scanned.add(node);
      compiled.push({ ...slot, nodes: restate?.(nodes) ?? nodes, fresh: [before, after] });
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      review.undecided(slot, label, [old.part], [next.part], error.message);
    }
  }
  return compiled;
}

/** The nodes that a root leads to, leaving those that are known, with all that they lead to. */
function nodesBeyond(known: ReadonlySet<SchemaNode>, root: SchemaNode): SchemaNode[] {
  const found = new Set(known.has(root) ? [] : [root]);
  for (const node of found) for (const child of subschemasOf(node)) if (!known.has(child)) found.add(child);
  return [...found];
}

/**
 * Compares all that travels one way as a single schema: an object with a property for each slot. A change to a shared
 * component is then one finding, judged in each context that uses it, and its witness is one slot's whole value.
 */
export function compareSlots(
  review: Review,
  slots: readonly CompiledSlot[],
  heading: Pick<Subject, "name" | "scope"> & { kind: Flow },
  options: ComparisonOptions,
): NamedComparison {
  const byName = new Map<string, CompiledSlot>();
  for (const slot of slots) {
    let name = `${slot.operation.key} ${slot.key}`;
    while (byName.has(name)) name += "+";
    byName.set(name, slot);
  }
  const [old, next] = [gathered(byName, review.old, 0), gathered(byName, review.next, 1)];
  const budget = (options.budget ?? DEFAULT_BUDGET) * Math.max(1, Math.ceil(slots.length / SLOTS_PER_BUDGET));
  const subject: Subject = { ...heading, old, next, findingsAt: ({ pair }) => contentFindings(pair, heading.kind) };
  const [comparison] = compareSchemas([subject], { ...options, budget }) as [NamedComparison];
  const scatter = new Scatter(byName);
  return {
    ...comparison,
    backward: scatter.outcome(comparison.backward),
    forward: scatter.outcome(comparison.forward),
    changes: comparison.changes.map((change) => scatter.change(change)),
  };
}

/** The titles differ, so that the two versions are searched for edited annotations even where they validate alike. */
function gathered(slots: ReadonlyMap<string, CompiledSlot>, { operations }: Description, side: 0 | 1): SchemaNode {
  const source = { title: slots.size > 0 ? String(side) : "" };
  const node = new SchemaNode(source, operations.detach(), undefined, undefined, undefined);
  return Object.assign(node, {
    types: OBJECT,
    properties: new Map([...slots].map(([key, { nodes }]) => [key, nodes[side]])),
  });
}
