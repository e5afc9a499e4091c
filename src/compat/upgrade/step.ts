import { InputError } from "../../json/input-error.js";
import { conditionOptions } from "../../operations/condition.js";
import type { Condition } from "../../operations/operation.js";
import { documentOf } from "../../schema/document.js";
import type { SchemaNode } from "../../schema/node.js";
import type { SchemaOptions } from "../../schema/options.js";
import { SchemaSet } from "../../schema/schema-set.js";
import type { SolverOptions } from "../../solver/solver.js";
import { compileOne } from "../inclusion.js";

export interface UpgradeOptions extends SchemaOptions, SolverOptions {
  /** `"declared"` leaves aside documents with properties that the old schema does not declare. `"any"` by default. */
  writers?: "declared" | "any" | undefined;
}

/** The two schemas that an upgrader stands between. */
export class Step {
  readonly #conditions = new Map<Condition, SchemaNode>();
  #set: SchemaSet | undefined;

  constructor(
    readonly old: SchemaNode,
    /** The root of its document. */
    readonly next: SchemaNode,
    /** The schema options are those of `next`. */
    readonly options: UpgradeOptions = {},
  ) {
    if (!["declared", "any"].includes(options.writers ?? "any")) {
      throw new InputError(`"writers" must be "declared" or "any".`);
    }
  }

  readonly nodeOf = (condition: Condition): SchemaNode => {
    this.#set ??= new SchemaSet(conditionOptions(this.next.document.value, this.options, this.old.document.value));
    const node = this.#conditions.get(condition) ?? this.#set.compile(documentOf(condition, "condition"));
    this.#conditions.set(condition, node);
    return node;
  };
}

export function stepOf(old: unknown, next: unknown, options: UpgradeOptions): Step {
  return new Step(compileOne(old, options, "old"), compileOne(next, options, "new"), options);
}
