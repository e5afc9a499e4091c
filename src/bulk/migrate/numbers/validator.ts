import { compareNumbers, isMultipleOf, type Numeric } from "../../../json/decimal.js";
import { jsonEqual } from "../../../json/equal.js";
import type { ParseLimits } from "../../../json/parse.js";
import type { ExactValue } from "../../../json/value.js";
import type { SchemaNode } from "../../../schema/node.js";
import { Check } from "../../../validate/checks/check.js";
import type { Diagnosis } from "../../../validate/issue.js";
import { Program } from "../../../validate/plan.js";
import { PlanValidator } from "../../../validate/plan-validator.js";
import { STANDARD_TOOLKIT } from "../../../validate/standard-toolkit.js";
import { mapNumbers, Spelt } from "./spelt.js";

const listed = (value: ExactValue, { values = [] }: SchemaNode): boolean =>
  values.some((each) => jsonEqual(each, value));

/** The keywords that ask more of a number than whether it is whole, and which others it equals. */
const EXACT_TESTS: Record<string, (value: never, node: SchemaNode) => boolean> = {
  minimum: (value, node) => compareNumbers(value, node.minimum as Numeric) >= 0,
  exclusiveMinimum: (value, node) => compareNumbers(value, node.exclusiveMinimum as Numeric) > 0,
  maximum: (value, node) => compareNumbers(value, node.maximum as Numeric) <= 0,
  exclusiveMaximum: (value, node) => compareNumbers(value, node.exclusiveMaximum as Numeric) < 0,
  multipleOf: (value, node) => isMultipleOf(value, node.multipleOf as Numeric),
  enum: listed,
  const: listed,
};

/**
 * Validates values that hold `Spelt` numbers. The evaluator gets a stand-in for each number beyond a double: a double
 * that is whole if the number is, and that stands for no other in the value.
 */
export class SpeltValidator extends PlanValidator {
  readonly #numbers: Map<number, Spelt>;

  constructor(node: SchemaNode) {
    const program = new ExactProgram(STANDARD_TOOLKIT);
    super(program.planOf(node));
    this.#numbers = program.numbers;
  }

  override test(value: unknown, limits?: ParseLimits): boolean {
    return super.test(this.#withStandIns(value), limits);
  }

  override diagnose(value: unknown, maxIssues: number, limits?: ParseLimits): Diagnosis {
    return super.diagnose(this.#withStandIns(value), maxIssues, limits);
  }

  #withStandIns(value: unknown): unknown {
    this.#numbers.clear();
    const doubles = new Set<number>();
    let isExact = true;
    const plain = mapNumbers(value, (number) => {
      const double = number instanceof Spelt ? number.double : number;
      isExact &&= !(number instanceof Spelt) || number.isExact;
      doubles.add(double);
      return double;
    });
    if (isExact) return plain;

    const standIns = new Map<string, number>();
    let count = 0;
    return mapNumbers(value, (number) => {
      if (!(number instanceof Spelt)) return number;
      if (number.isExact) return number.double;
      let standIn = standIns.get(String(number));
      while (standIn === undefined || doubles.has(standIn)) standIn = ++count + (number.exponent < 0 ? 0.5 : 0);
      standIns.set(String(number), standIn);
      this.#numbers.set(standIn, number);
      return standIn;
    });
  }
}

class ExactProgram extends Program {
  /** By their stand-ins, those of the value that is being validated. */
  readonly numbers = new Map<number, Spelt>();

  override checksOf(node: SchemaNode): Check[] {
    const { numbers } = this;
    const meant = (value: unknown) => mapNumbers(value, (number) => numbers.get(number as number) ?? number) as never;
    return super.checksOf(node).map((check) => {
      const exact = EXACT_TESTS[check.keyword];
      if (exact === undefined) return check;
      const test: Check["test"] = (value, context) =>
        numbers.size === 0 ? check.test(value, context) : exact(meant(value), node);
      return new Check(check.keyword, check.types, test, check.message);
    });
  }
}
