import { Decimal } from "../../../json/decimal.js";
import { jsonEqual } from "../../../json/equal.js";
import { type ExactValue, getOwn, isJsonObject, type JsonValue } from "../../../json/value.js";
import { at } from "../../../operations/at.js";
import { Interpreter } from "../../../operations/interpreter.js";
import type { Context, Kind, Transform } from "../../../operations/kind.js";
import { KINDS, type Kinds } from "../../../operations/kinds/index.js";
import { spell } from "../../../operations/kinds/spelling.js";
import type { Operation } from "../../../operations/operation.js";
import { memberOf } from "../../../operations/scope.js";
import { keepingSpellings } from "./functions.js";
import { Spelt, simplified } from "./spelt.js";

/** A kind that compares the value at its path with constants. `1.0` is first made the `1` that it is compared with. */
function comparing<Op extends Operation & { path: string }>(
  kind: Kind<Op>,
  constantsOf: (operation: Op) => (JsonValue | undefined)[],
): Kind<Op> {
  return {
    ...kind,
    compile(operation, context) {
      const constants = constantsOf(operation).filter((constant) => /\d/.test(JSON.stringify(constant)));
      const apply = kind.compile(operation, context);
      if (constants.length === 0) return apply;
      const asListed = (value: unknown): unknown => {
        const simple = simplified(value) as ExactValue;
        return constants.some((constant) => jsonEqual(constant, simple)) ? simple : value;
      };
      const prepare = at(operation.op === "omit" ? [memberOf(operation)] : [], asListed);
      return (value) => apply(prepare(value));
    },
  };
}

/** The operations that look at numbers. The others only move them. */
const SPELT_KINDS: Kinds = {
  ...KINDS,
  map: comparing(KINDS.map, ({ values }) => values.map(([from]) => from)),
  omit: comparing(KINDS.omit, ({ value }) => [value]),
  wrap: comparing(KINDS.wrap, ({ empty }) => [empty]),
  unwrap: comparing(KINDS.unwrap, ({ empty }) => (empty === undefined ? [] : [[empty]])),
  case: {
    ...KINDS.case,
    compile(operation, context) {
      const { where, when } = operation;
      if (where === undefined || when !== undefined) return KINDS.case.compile(operation, context);
      const tags = Object.entries(where);
      const isTagged = (value: unknown): boolean =>
        isJsonObject(value) && tags.every(([name, tag]) => simplified(getOwn(value, name)) === tag);
      return KINDS.case.compile({ ...operation, when: true }, { ...context, test: () => isTagged });
    },
  },
  scale: {
    ...KINDS.scale,
    compile(operation, context) {
      const scale = KINDS.scale.compile(operation, context);
      return (value) => {
        const product = scale(value instanceof Spelt ? simplified(value) : value);
        return product instanceof Decimal ? new Spelt(spell(product)) : product;
      };
    },
  },
  call: {
    ...KINDS.call,
    compile: (operation, context) =>
      KINDS.call.compile({ ...operation, upgrade: keepingSpellings(operation.upgrade) }, context),
  },
};

/** Runs operations on values that hold `Spelt` numbers. */
export class SpeltInterpreter extends Interpreter {
  constructor() {
    super(SPELT_KINDS);
  }

  /** The test that nothing is lost compares values, and so must not see spellings. */
  override downgrader(operations: readonly Operation[], test: Context["test"]): Transform {
    const [checked, down] = [super.downgrader(operations, test), this.upgrader(this.invert(operations), test)];
    return (value) => {
      checked(simplified(value));
      return down(value);
    };
  }
}
