import {
  _,
  type Code,
  type CodeGen,
  type CodeKeywordDefinition,
  type KeywordCxt,
  Name,
  nil,
  or,
  type SchemaObject,
} from "ajv";
import { isPlainObject } from "../../json/value.js";
import { ARRAY, BOOLEAN, NULL, NUMBER, OBJECT, STRING, type TypeSet } from "../../schema/types.js";
import { counts, holds, memberHolds, membersHold, presenceHolds, unionCounts, unionHolds } from "../evaluate.js";
import type { Plan } from "../plan.js";

/** How many levels below the start of a counter a value stands. `undefined` wherever it has been counted already. */
export type Depth = number | undefined;

export function below(depth: Depth): Depth {
  return depth === undefined ? undefined : depth + 1;
}

/** Generated code gets its pass as `this`. */
export const PASS = new Name("this");

/** What generated code calls. A compiled module imports these under the same names. */
const HELPERS = { counts, holds, isPlainObject, memberHolds, membersHold, presenceHolds, unionCounts, unionHolds };

/** How a compiled module reaches a plan. */
export type PlanCode = (plan: Plan) => Code;

/**
 * Writes the code of one step. Alternatives are functions of their own, so a step that fails can return at once, and
 * code stays flat however many steps there are.
 */
export class Writer {
  readonly gen: CodeGen;
  readonly data: Name;

  constructor(
    private readonly context: KeywordCxt,
    private readonly planCode: PlanCode,
  ) {
    this.gen = context.gen;
    this.data = context.data;
  }

  /** Makes a plan known to the code, or `value`, which `path` leads to from there. */
  use(plan: Plan, value: object = plan, path: Code = nil): Name {
    return this.gen.scopeValue("obj", { ref: value, code: _`${this.planCode(plan)}${path}` });
  }

  helper(name: keyof typeof HELPERS): Name {
    return this.gen.scopeValue("func", { ref: HELPERS[name], code: new Name(name) });
  }

  demand(condition: Code): void {
    this.gen.if(_`!(${condition})`, () => this.fail());
  }

  fail(): void {
    this.gen.return(false);
  }

  /** Whether the value has one of these types, if it is JSON at all. Both kinds of number count as one. */
  is(types: TypeSet): Code {
    const { data } = this;
    const tests: [TypeSet, Code][] = [
      [STRING, _`typeof ${data} == "string"`],
      [NUMBER, _`typeof ${data} == "number"`],
      [BOOLEAN, _`typeof ${data} == "boolean"`],
      [NULL, _`${data} === null`],
      [ARRAY, _`Array.isArray(${data})`],
      [OBJECT, _`typeof ${data} == "object" && ${data} !== null && !Array.isArray(${data})`],
    ];
    return or(...tests.filter(([type]) => type & types).map(([, test]) => test));
  }

  /** `constructor` and `__proto__` are names like any other. For the rest, the engine folds the test. */
  member(name: string): Code {
    const { data } = this;
    return _`(Object.prototype[${name}] === undefined || Object.hasOwn(${data}, ${name}) ? ${data}[${name}] : undefined)`;
  }

  /** Whether the value is valid under a plan, by its own code or by the evaluator. */
  call(plan: Plan, depth?: Depth): Code {
    return depth === undefined
      ? _`${this.helper("holds")}(${this.use(plan)}, ${this.data}, ${PASS})`
      : _`${this.helper("counts")}(${this.use(plan)}, ${this.data}, ${depth}, ${PASS})`;
  }

  apply(schema: SchemaObject, data: Name = this.data): void {
    // No error is ever read, so none refers to its schema.
    const place = { schemaPath: nil, errSchemaPath: "#", topSchemaRef: _`({})`, createErrors: false };
    this.context.subschema({ schema, data, ...place }, this.gen.name("valid"));
  }
}

export function stepKeyword(planCode: PlanCode): CodeKeywordDefinition {
  return { keyword: "step", code: (context) => context.schema(new Writer(context, planCode)) };
}

export function step(write: (writer: Writer) => void): SchemaObject {
  return { step: write };
}

export function demandStep(condition: (writer: Writer) => Code): SchemaObject {
  return step((writer) => writer.demand(condition(writer)));
}
