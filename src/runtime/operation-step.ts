import { conditionOptions } from "../operations/condition.js";
import type { Transform } from "../operations/kind.js";
import { allOperations, type Condition, conditionOf, isReversible, type Operation } from "../operations/operation.js";
import { interpreter } from "../operations/standard-interpreter.js";
import { Form } from "./form.js";
import { RESULT_LIMITS } from "./result-limits.js";

/** An upgrader that is a list of operations, as functions in both directions. */
export class OperationStep {
  readonly upgrade: Transform;
  /** Absent where a function among the operations has no `downgrade`. */
  readonly downgrade: Transform | undefined;
  /** The schemas in `when` and `unless`. */
  readonly conditions: ReadonlyMap<Condition, Form>;

  constructor(
    readonly operations: readonly Operation[],
    /** The form that the operations lead to. */
    readonly target: Form,
    title: string,
  ) {
    const options = conditionOptions(target.schema, target.options);
    const conditions = allOperations(operations).flatMap((operation) => conditionOf(operation) ?? []);
    this.conditions = new Map(
      conditions.map((each) => [each, new Form(each, options, `${title} condition`, "the contract")]),
    );
    const test = (condition: Condition) => {
      const form = this.conditions.get(condition) as Form;
      return (value: unknown) => form.validator.test(value, RESULT_LIMITS);
    };
    this.upgrade = interpreter.upgrader(operations, test);
    this.downgrade = isReversible(operations) ? interpreter.downgrader(operations, test) : undefined;
  }

  /** Where the value at a pointer into the old version is in the new one. */
  placeAfter(pointer: string): string {
    return interpreter.followPointer(this.operations, pointer);
  }

  placeBefore(pointer: string): string {
    return interpreter.followPointer(interpreter.invert(this.operations), pointer);
  }
}
