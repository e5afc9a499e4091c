import { gather } from "../../../collections/groups.js";
import { oncePer } from "../../../collections/once.js";
import { childAt, parsePointer } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import type { SourceLocation } from "../../../schema/document.js";
import { pointerOf, type SchemaNode } from "../../../schema/node.js";
import { conjuncts } from "../../../view/parts.js";
import type { Change, Outcome } from "../../change.js";
import { defaultChanged } from "../../rules/meaning.js";
import { OR_MAJOR } from "../../subject.js";
import { textOf } from "./encoding.js";
import type { CompiledSlot } from "./review.js";

/** Takes what was found in the object of all slots back to the slots and their operations. */
export class Scatter {
  readonly #slots: readonly CompiledSlot[];
  #reach: readonly [old: Reach, next: Reach] | undefined;

  /** `byName` has the slots by their property in that object. */
  constructor(private readonly byName: ReadonlyMap<string, CompiledSlot>) {
    this.#slots = [...byName.values()];
  }

  outcome(outcome: Outcome): Outcome {
    if (!("witness" in outcome)) return outcome;
    return { ...outcome, witness: childAt(outcome.witness, this.#nameIn(outcome.witness)) as JsonValue };
  }

  change(change: Change): Change {
    const { witness: backward, forwardWitness: forward, uses = [], ...rest } = change;
    const name = change.path === "" ? this.#nameIn(backward) : nameAt(change.path);
    const slot = this.byName.get(name);
    if (!slot) return change;
    const [witness, forwardWitness] = [backward, forward].map((each) => childAt(each, name) as JsonValue | undefined);
    const example = change.severity === "breaking" ? exampleFor(slot, change, witness, forwardWitness) : undefined;
    const others = uses.filter((use) => nameAt(use) === name).map(withinSlot);
    const sentence = change.message.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
    return {
      ...rest,
      path: withinSlot(change.path),
      message: `In ${slot.label} of ${slot.operation.name}, ${sentence}`,
      ...(witness !== undefined && { witness }),
      ...(forwardWitness !== undefined && { forwardWitness }),
      ...(example !== undefined && { example }),
      ...(others.length > 0 && { uses: others }),
      ...(this.#altersBehaviour(change) && { severity: "breaking", fix: `Keep the default, ${OR_MAJOR}` }),
      operations: [...new Set([slot, ...this.#reachedBy(change)].map(({ operation }) => operation.name))],
    };
  }

  #nameIn(witness: JsonValue | undefined): string {
    return Object.keys(witness ?? {}).find((key) => this.byName.has(key)) ?? "";
  }

  /** A client that leaves a parameter out gets another result once its default is another. */
  #altersBehaviour({ rule, path, uses = [] }: Change): boolean {
    if (rule !== defaultChanged.id) return false;
    return [path, ...uses].some((place) => {
      const slot = this.byName.get(nameAt(place));
      if (!slot?.fallsBackOnDefault || withinSlot(place) !== "") return false;
      const [was, now] = slot.nodes.map(
        (node) => conjuncts([node]).find(({ source }) => source?.default !== undefined)?.source?.default,
      );
      return was !== undefined && now !== undefined && textOf(was as JsonValue) !== textOf(now as JsonValue);
    });
  }

  /** `uses` lists only the shortest paths, so a change that has any may reach more slots still. */
  #reachedBy({ uses, old, new: next }: Change): CompiledSlot[] {
    const used = (uses ?? []).flatMap((use) => this.byName.get(nameAt(use)) ?? []);
    if (!uses || !old || !next) return used;
    this.#reach ??= [reachOf(this.#slots, 0), reachOf(this.#slots, 1)];
    const [before, after] = [this.#reach[0](old), this.#reach[1](next)];
    return [...used, ...this.#slots.filter((_, index) => before[index] && after[index])];
  }
}

/** Tells for each slot whether it leads to a place in a file, through any number of references. */
type Reach = (location: SourceLocation) => boolean[];

interface Referred {
  readonly users: Referred[];
}

function reachOf(slots: readonly CompiledSlot[], side: 0 | 1): Reach {
  const placeOf = (node: SchemaNode): string => `${node.document.name}#${node.document.base ?? ""}${pointerOf(node)}`;
  // By the place of each root and of each reference's target: the like schemas that refer to it.
  const schemas = new Map<string, Referred>();
  const schemaAt = oncePer((node: SchemaNode): Referred => {
    const place = placeOf(node);
    return schemas.get(place) ?? (schemas.set(place, { users: [] }).get(place) as Referred);
  });
  const around = (place: string): Referred[] => {
    const steps = place.split("/");
    return gather(steps.keys(), (index) => schemas.get(steps.slice(0, index + 1).join("/")));
  };
  const starts = slots.map(({ nodes }) => schemaAt(nodes[side]));
  const reached = gather(slots, ({ fresh }) => fresh[side]);
  const references = gather(reached, (node) => node.ref && { node, target: schemaAt(node.ref) });
  for (const { node, target } of references) target.users.push(...around(placeOf(node)));
  return ({ file, pointer }) => {
    const reaching = new Set(around(`${file}#${pointer}`));
    for (const { users } of reaching) for (const user of users) reaching.add(user);
    return starts.map((start) => reaching.has(start));
  };
}

function nameAt(path: string): string {
  return parsePointer(path)?.[0] ?? "";
}

function withinSlot(path: string): string {
  return path.replace(/^\/[^/]*/, "");
}

/** A finding in both directions shows the example that hurts existing clients. */
function exampleFor(
  { flow, example }: CompiledSlot,
  { direction }: Change,
  witness: JsonValue | undefined,
  forwardWitness: JsonValue | undefined,
): string | undefined {
  if (forwardWitness !== undefined && (flow === "output" || witness === undefined))
    return example?.(forwardWitness, "next");
  return witness === undefined ? undefined : example?.(witness, direction === "forward" ? "next" : "old");
}
