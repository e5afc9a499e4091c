import type { JsonValue } from "../../../json/value.js";
import type { SchemaNode } from "../../../schema/node.js";
import type { SemanticFinding } from "../../finding.js";
import { referenceDangling } from "../../rules/operation.js";
import type { Part } from "../part.js";
import { unreadFinding } from "../unread.js";
import type { Description } from "./description.js";
import type { Exchange } from "./example.js";
import type { Flow, Operation, Schema } from "./model.js";
import type { NodePair } from "./text-values.js";
import { contentOf, type OperationFlow, Unchanged } from "./unchanged.js";

export type Version = "old" | "next";

/** Something that an operation's rules found. Its message goes on from "In POST /orders, ". */
export interface OperationFinding extends SemanticFinding {
  readonly example?: () => string;
}

/** The two versions of a request, a response or a message. */
export interface ExchangePair extends OperationFlow, Record<Version, Exchange> {
  /** As in "the 200 response". */
  readonly label: string;
}

/** The two versions of one schema in an operation, for the solver to compare. */
export interface Slot extends OperationFlow, Record<Version, Schema> {
  /** As in `the query parameter "limit"`. */
  readonly label: string;
  /** Tells it from the operation's other slots, whatever the parameters in its path are called. */
  readonly key: string;
  /** Restates the compiled schemas, as for values that travel as text. */
  readonly restate?: ((pair: NodePair) => NodePair) | undefined;
  readonly isXml?: boolean;
  /** Set for a parameter that clients may leave out, so that the service acts on its `default`. */
  readonly fallsBackOnDefault?: boolean;
  /** The whole request, response or message in which one version's writer sends this value. */
  readonly example?: ((value: JsonValue, writer: Version) => string) | undefined;
}

export interface CompiledSlot extends Slot {
  readonly nodes: NodePair;
  /** In each version, the nodes that it leads to and that no earlier slot does. */
  readonly fresh: readonly [old: SchemaNode[], next: SchemaNode[]];
}

/** Gathers what two descriptions differ in: findings about operations, and the schemas that have changed. */
export class Review {
  readonly findings: { operation: Operation; flow: Flow; finding: OperationFinding }[] = [];
  readonly slots: Slot[] = [];
  readonly unchanged: Unchanged;
  operations = 0;

  constructor(
    readonly old: Description,
    readonly next: Description,
  ) {
    this.unchanged = new Unchanged(old, next);
  }

  report({ operation, flow }: OperationFlow, finding: OperationFinding): void {
    this.findings.push({ operation, flow, finding });
  }

  compare({ operation, flow }: OperationFlow, schemas: Omit<Slot, keyof OperationFlow>): void {
    const isSame = this.unchanged.schema(schemas.old, schemas.next, { operation, flow });
    if (!isSame || (schemas.isXml && this.unchanged.hasRenames)) this.slots.push({ ...schemas, operation, flow });
  }

  /** Reports some parts that cannot be compared, unless they are the same in both versions. */
  unread(origin: OperationFlow, label: string, old: readonly Part[], next: readonly Part[], reason: string): void {
    if (!this.unchanged.parts(old, next, origin)) this.undecided(origin, label, old, next, reason);
  }

  undecided(origin: OperationFlow, label: string, old: readonly Part[], next: readonly Part[], reason: string): void {
    const content = [contentOf(old, this.old), contentOf(next, this.next)];
    this.report(origin, unreadFinding(`a change to ${label} cannot be judged: ${reason}.`, content, old[0], next[0]));
  }

  /** Warns of the references that dangle in parts that passed as unchanged. One that travels both ways is an input's. */
  warnOfDangling(): void {
    for (const { holder, origins } of this.unchanged.dangling()) {
      const reference = holder.text("$ref") as string;
      const [fault, fix] = /^https?:/i.test(reference)
        ? ["is never fetched", "Save a copy beside the description, and refer to that."]
        : ["leads nowhere in either version", "Correct the reference, or add what it names."];
      const message = `the $ref ${JSON.stringify(reference)} ${fault}, so what it stands for is not compared.`;
      const finding = { rule: referenceDangling, detail: reference, message, fix, new: holder.locate("$ref") };
      const flow = origins.some((origin) => origin.flow === "input") ? "input" : "output";
      for (const { operation } of origins) this.report({ operation, flow }, finding);
    }
  }
}

/** An operation's request, which is where a finding about the whole operation counts. */
export function flowOf(operation: Operation): OperationFlow {
  return { operation, flow: operation.flow };
}
