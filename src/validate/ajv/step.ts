import {
  _,
  type Code,
  type CodeGen,
  type CodeKeywordDefinition,
  type KeywordCxt,
  Name,
  or,
  type SchemaObject,
} from "ajv";
import { hasPlainPrototype } from "../../json/value.js";
import { ARRAY, BOOLEAN, FRACTION, NULL, NUMBER, OBJECT, STRING, type TypeSet } from "../../schema/types.js";
import { counts, type Depth, holds, memberHolds, membersHold, presenceHolds, unionHolds } from "../evaluate.js";
import type { Plan } from "../plan.js";

export function depthCode(depth: Depth): Code {
  return depth === undefined ? _`undefined` : _`${depth}`;
}

/** What generated code calls. A compiled module imports these under the same names. */
const HELPERS = { counts, holds, hasPlainPrototype, memberHolds, membersHold, presenceHolds, unionHolds };

export const HELPER_NAMES = Object.keys(HELPERS);

/** Ties together the functions of a compiled module. */
export interface Linker {
  /** How the module reaches a plan. */
  codeOf(plan: Plan): Code;
  /** Hears that code may call a plan's counter, or its tester. */
  need(plan: Plan, counts: boolean): void;
}

/**
 * Writes the code of one step, which gets its pass as `this`. A step that fails leaves at once, so code stays flat however many steps there are.
 */
export class Writer {
  readonly gen: CodeGen;

  constructor(
    private readonly context: KeywordCxt,
    private readonly linker: Linker | undefined,
    readonly data: Name = context.data,
    /** The block that a failure leaves, within an attempt or a container. */
    private readonly exit?: Name,
    private readonly isAttempt = false,
  ) {
    this.gen = context.gen;
  }

  /** Makes a plan known to the code, or `value`, which `path` leads to from there. */
  use(plan: Plan, value: object = plan, path: Code = _``): Name {
    return this.gen.scopeValue("obj", { ref: value, code: _`${this.linker?.codeOf(plan) ?? _``}${path}` });
  }

  helper(name: keyof typeof HELPERS): Name {
    return this.gen.scopeValue("func", { ref: HELPERS[name], code: new Name(name) });
  }

  demand(condition: Code): void {
    this.gen.if(_`!(${condition})`, () => this.fail());
  }

  fail(): void {
    if (this.exit === undefined) this.gen.return(false);
    else this.gen.break(this.exit);
  }

  /** Whether the value has one of these types, if it is JSON at all. */
  is(types: TypeSet): Code {
    const { data } = this;
    const tests: [TypeSet, Code][] = [
      [STRING, _`typeof ${data} == "string"`],
      [NUMBER, types & FRACTION ? _`typeof ${data} == "number"` : _`Number.isInteger(${data})`],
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
    this.leadsTo([plan], depth);
    return depth === undefined
      ? _`${this.helper("holds")}(${this.use(plan)}, ${this.data}, this)`
      : _`${this.helper("counts")}(${this.use(plan)}, ${this.data}, ${depth}, this)`;
  }

  /** Says that the code being written may call these plans, itself or through the evaluator. */
  leadsTo(plans: readonly (Plan | undefined)[], depth?: Depth): void {
    for (const plan of plans) if (plan !== undefined) this.linker?.need(plan, depth !== undefined);
  }

  /** Applies a schema of steps alone, and goes on either way. Gives the name of the answer. */
  attempt(schema: SchemaObject): Name {
    const { gen } = this;
    const [exit, fits] = [gen.name("attempt"), gen.let("fits", false)];
    gen.code(_`${exit}: {`);
    new Writer(this.context, this.linker, this.data, exit, true).apply(schema);
    gen.assign(fits, true).code(_`}`);
    return fits;
  }

  /** Goes through a container's parts. `write` keeps `at` up to date, which a failure leaves as its `Stop`. */
  through(plan: Plan, write: (writer: Writer, at: Name) => void): void {
    const { gen, data } = this;
    const at = gen.let("at", 0);
    if (this.isAttempt) {
      write(this, at);
      return;
    }
    const [passed, exit] = [gen.name("passed"), gen.name("stopped")];
    gen.code(_`${passed}: { ${exit}: {`);
    write(new Writer(this.context, this.linker, data, exit), at);
    gen.break(passed).code(_`} this.stopAt(${this.use(plan)}, ${data}, ${at})`);
    this.fail();
    gen.code(_`}`);
  }

  apply({ step, ...stock }: SchemaObject, data: Name = this.data): void {
    if (Object.keys(stock).length > 0) {
      // No error is ever read, so none refers to its schema. As a composite rule, it does not return by itself.
      const place = { schemaPath: _``, errSchemaPath: "#", topSchemaRef: _`""`, createErrors: false };
      const valid = this.gen.name("valid");
      this.context.subschema({ schema: stock, data, compositeRule: true, ...place }, valid);
      this.demand(valid);
    }
    step?.(new Writer(this.context, this.linker, data, this.exit, this.isAttempt));
  }
}

export function stepKeyword(linker: Linker | undefined): CodeKeywordDefinition {
  return { keyword: "step", code: (context) => context.schema(new Writer(context, linker)) };
}

export function allOf(schemas: readonly SchemaObject[]): SchemaObject {
  // Ajv's own nests its parts, so a long one would overflow.
  return step((writer) => schemas.forEach((schema) => void writer.apply(schema)));
}

export function step(write: (writer: Writer) => void): SchemaObject {
  return { step: write };
}

export function demandStep(condition: (writer: Writer) => Code): SchemaObject {
  return step((writer) => writer.demand(condition(writer)));
}
