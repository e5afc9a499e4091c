import type { JsonValue } from "../../../json/value.js";
import type { Direction } from "../../change.js";
import type { SemanticFinding } from "../../finding.js";
import { referenceDangling } from "../../rules/operation.js";
import type { Part } from "../part.js";
import { unreadFinding } from "../unread.js";
import type { Description } from "./description.js";
import type { Flow, Operation, Schema, Unread } from "./model.js";
import type { NodePair } from "./text-values.js";
import { contentOf, Unchanged } from "./unchanged.js";

export type Version = "old" | "next";

/** Something that an operation's rules found. Its message goes on from "In POST /orders, ". */
export interface OperationFinding extends SemanticFinding {
  /** By default it counts in every mode. */
  readonly direction?: Direction;
  readonly example?: () => string;
}

/** The two versions of one schema in an operation, for the solver to compare. */
export interface Slot {
  readonly operation: Operation;
  readonly flow: Flow;
  /** As in `the query parameter "limit"`. */
  readonly label: string;
  /** Tells it from the operation's other slots, whatever the parameters in its path are called. */
  readonly key: string;
  readonly old: Schema;
  readonly next: Schema;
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

  report(operation: Operation, flow: Flow, finding: OperationFinding): void {
    this.findings.push({ operation, flow, finding });
  }

  compare(slot: Slot): void {
    if (!this.unchanged.schema(slot.old, slot.next, slot)) this.slots.push(slot);
  }

  /** Reports a part that cannot be compared, unless it is the same in both versions. */
  unread(operation: Operation, flow: Flow, label: string, old: Unread | undefined, next: Unread | undefined): void {
    const [was, now] = [old?.parts ?? [], next?.parts ?? []];
    if (!this.unchanged.parts(was, now, { operation, flow }))
      this.undecided(operation, flow, label, was, now, (next ?? old)?.reason ?? "");
  }

  /** Warns of the references that dangle in parts that passed as unchanged. One that travels both ways is an input's. */
  warnOfDangling(): void {
    const flows = new Map<unknown, Flow>();
    const dangling = this.unchanged.dangling();
    for (const { holder, flow } of dangling) if (flows.get(holder) !== "input") flows.set(holder, flow);
    for (const { operation, holder } of dangling) {
      const reference = holder.text("$ref") as string;
      const isRemote = /^https?:/i.test(reference);
      const fault = isRemote ? "is never fetched" : "leads nowhere in either version";
      this.report(operation, flows.get(holder) as Flow, {
        rule: referenceDangling,
        detail: reference,
        message: `the $ref ${JSON.stringify(reference)} ${fault}, so what it stands for is not compared.`,
        fix: isRemote
          ? "Save a copy beside the description, and refer to that."
          : "Correct the reference, or add what it names.",
        new: holder.locate("$ref"),
      });
    }
  }

  undecided(
    operation: Operation,
    flow: Flow,
    label: string,
    old: readonly Part[],
    next: readonly Part[],
    reason: string,
  ): void {
    const content = [contentOf(old, this.old), contentOf(next, this.next)];
    const message = `a change to ${label} cannot be judged: ${reason}.`;
    this.report(operation, flow, unreadFinding(message, content, old[0], next[0]));
  }
}
