import { conditionOptions } from "../operations/condition.js";
import type { Interpreter } from "../operations/interpreter.js";
import type { Transform } from "../operations/kind.js";
import { allOperations, type Condition, conditionOf, isReversible, type Operation } from "../operations/operation.js";
import { Form } from "./form.js";
import { RESULT_LIMITS } from "./result-limits.js";

/** It is passed in, so that a compiled contract with no operations carries no code for them. */
export type StepMaker = (operations: readonly Operation[], target: Form, source: Form) => OperationStep;

export function stepMaker(interpreter: Interpreter): StepMaker {
  return (operations, target, source) => new OperationStep(interpreter, operations, target, source);
}

/** An upgrader that is a list of operations, as functions in both directions. */
export class OperationStep {
  readonly upgrade: Transform;
  /** Absent where a function among the operations has no `downgrade`. */
  readonly downgrade: Transform | undefined;
  /** The schemas in `when` and `unless`. */
  readonly conditions: ReadonlyMap<Condition, Form>;

  constructor(
    private readonly interpreter: Interpreter,
    readonly operations: readonly Operation[],
    /** The form that the operations lead to. */
    readonly target: Form,
    /** The version that they start from. */
    { schema, title }: Form,
  ) {
    const { engine } = target;
    const options = conditionOptions(target.schema, target.options, schema);
    const conditions = allOperations(operations).flatMap((operation) => conditionOf(operation) ?? []);
    this.conditions = new Map(
      conditions.map((each, index) => [
        each,
        new Form(each, options, `${title} condition ${index + 1}`, "the contract", engine),
      ]),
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
    return this.interpreter.followPointer(this.operations, pointer);
  }

  placeBefore(pointer: string): string {
    const { interpreter } = this;
    return interpreter.followPointer(interpreter.invert(this.operations), pointer);
  }
}
