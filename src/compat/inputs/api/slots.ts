import { childAt, parsePointer } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { SchemaError } from "../../../schema/error.js";
import { locationOf, reachableNodes, SchemaNode } from "../../../schema/node.js";
import { OBJECT } from "../../../schema/types.js";
import { DEFAULT_BUDGET } from "../../../solver/solver.js";
import type { Change, NamedComparison, Outcome } from "../../change.js";
import { MAJOR_VERSION } from "../../finding.js";
import type { ComparisonOptions } from "../../options.js";
import { compareSchemas } from "../../schemas.js";
import { OR_MAJOR, type Subject } from "../../subject.js";
import { AnnotationCheck } from "./annotations.js";
import type { Description } from "./description.js";
import type { Flow } from "./model.js";
import { Reach } from "./reach.js";
import type { Review, Slot } from "./review.js";
import type { NodePair } from "./text-values.js";

export interface CompiledSlot extends Slot {
  readonly nodes: NodePair;
}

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
    const { operation, flow, label, old, next, restate } = slot;
    try {
      const nodes: NodePair = [review.old.compile(old, flow), review.next.compile(next, flow)];
      const fresh = [...reachableNodes(...nodes)].filter((node) => !scanned.has(node));
      const foreign = fresh.find(({ source }) => typeof source?.schemaFormat === "string");
      if (foreign) throw new SchemaError(locationOf(foreign), "a schema within it has a schemaFormat of its own");
      for (const node of fresh) scanned.add(node);
      hasDiscriminator ||= fresh.some(({ source }) => source?.discriminator !== undefined);
      if (hasDiscriminator || slot.isXml) annotations.check(slot, nodes);
      compiled.push({ ...slot, nodes: restate?.(nodes) ?? nodes });
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      review.undecided(operation, flow, label, [old.part], [next.part], error.message);
    }
  }
  return compiled;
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
  const byKey = new Map(slots.map((slot) => [`${slot.operation.key} ${slot.key}`, slot]));
  const [old, next] = [gathered(byKey, review.old, 0), gathered(byKey, review.next, 1)];
  const budget = (options.budget ?? DEFAULT_BUDGET) * Math.max(1, Math.ceil(slots.length / SLOTS_PER_BUDGET));
  const [comparison] = compareSchemas([{ ...heading, old, next }], { ...options, budget }) as [NamedComparison];

  const slotAt = (path: string): CompiledSlot | undefined => byKey.get(parsePointer(path)?.[0] ?? "");
  const keyIn = (witness: JsonValue | undefined): string | undefined =>
    Object.keys(witness ?? {}).find((key) => byKey.has(key));
  let reaches: Reach[] | undefined;
  /** `uses` lists only the shortest paths, so a change that has any may reach more operations still. */
  const reachedBy = ({ uses, old: was, new: now }: Change): CompiledSlot[] => {
    if (!uses || !was || !now) return [];
    reaches ??= [0, 1].map((side) => new Reach(slots.map(({ nodes }) => nodes[side] as SchemaNode)));
    const [before, after] = [reaches[0]?.rootsOf(was), reaches[1]?.rootsOf(now)];
    return [
      ...uses.flatMap((use) => slotAt(use) ?? []),
      ...slots.filter((_, index) => before?.has(index) && after?.has(index)),
    ];
  };

  const changes = comparison.changes.map((change): Change => {
    const { witness: backward, forwardWitness: forward, uses, fix, ...rest } = change;
    const slot = slotAt(change.path) ?? byKey.get(keyIn(backward) ?? "");
    if (!slot) return change;
    const [witness, forwardWitness] = [backward, forward].map(
      (each) => childAt(each, `${slot.operation.key} ${slot.key}`) as JsonValue | undefined,
    );
    const shown = change.severity === "breaking" ? exampleFor(slot, change, witness, forwardWitness) : undefined;
    const path = withinSlot(change.path);
    const others = (uses ?? []).filter((use) => slotAt(use) === slot).map(withinSlot);
    return {
      ...rest,
      path,
      message: `In ${slot.label} of ${slot.operation.name}, ${change.message.replace(/^[A-Z]/, (letter) => letter.toLowerCase())}`,
      ...(fix !== undefined && { fix: fix.replace(MAJOR_VERSION, OR_MAJOR) }),
      ...(witness !== undefined && { witness }),
      ...(forwardWitness !== undefined && { forwardWitness }),
      ...(shown !== undefined && { example: shown }),
      ...(others.length > 0 && { uses: others }),
      operations: [...new Set([slot, ...reachedBy(change)].map(({ operation }) => operation.name))],
    };
  });
  const unwrapped = (outcome: Outcome): Outcome =>
    "witness" in outcome
      ? { ...outcome, witness: childAt(outcome.witness, keyIn(outcome.witness) ?? "") as JsonValue }
      : outcome;
  return { ...comparison, backward: unwrapped(comparison.backward), forward: unwrapped(comparison.forward), changes };
}

/** The titles differ, so that the two versions are searched for edited annotations even where they validate alike. */
function gathered(slots: ReadonlyMap<string, CompiledSlot>, { root }: Description, side: 0 | 1): SchemaNode {
  const node = new SchemaNode(
    { title: slots.size > 0 ? String(side) : "" },
    root.document,
    undefined,
    undefined,
    undefined,
  );
  return Object.assign(node, {
    types: OBJECT,
    properties: new Map([...slots].map(([key, { nodes }]) => [key, nodes[side]])),
  });
}

function withinSlot(path: string): string {
  return path.replace(/^\/[^/]*/, "");
}

/** A finding in both directions shows the example that hurts existing clients. */
function exampleFor(
  { flow, example }: Slot,
  { direction }: Change,
  witness: JsonValue | undefined,
  forwardWitness: JsonValue | undefined,
): string | undefined {
  if (forwardWitness !== undefined && (flow === "output" || witness === undefined))
    return example?.(forwardWitness, "next");
  return witness === undefined ? undefined : example?.(witness, direction === "forward" ? "next" : "old");
}
