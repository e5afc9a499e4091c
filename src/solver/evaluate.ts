import { matchesFormat, matchesPattern } from "../automata/index.js";
import { hasLength } from "../automata/matcher.js";
import { compareNumbers, isMultipleOf, type Numeric } from "../json/decimal.js";
import { jsonKey } from "../json/equal.js";
import { type ExactObject, type ExactValue, getOwn, isJsonObject } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import type { Claim, Claims, Goal } from "./claims.js";
import type { Discriminators } from "./discriminators.js";
import { jsonTypeOf, Lowering } from "./lower.js";
import type { Meter } from "./meter.js";
import { type Connective, type Formula, type Term, type Terms, valueKey } from "./terms.js";

/** Answers that took more steps than this are kept: shared subschemas ask about one value again and again. */
const WORTH_REMEMBERING = 200;

/** Tests terms and claims on given values. */
export class Evaluator {
  readonly lowering: Lowering;
  readonly #remembered = new Map<ExactValue, Map<Formula, boolean>>();
  /** The steps behind the kept answers. They count towards no other, which bounds how many are kept. */
  #saved = 0;

  constructor(
    private readonly terms: Terms,
    private readonly claims: Claims,
    private readonly discriminators: Discriminators,
    private readonly meter: Meter,
  ) {
    this.lowering = new Lowering(terms, claims, meter, (term, value) => this.holds(term, value));
  }

  /** Call this once values that were tested may have changed: those given, or else any. */
  forget(changed?: readonly ExactValue[]): void {
    if (changed) for (const value of changed) this.#remembered.delete(value);
    else if (this.#remembered.size > 0) this.#remembered.clear();
  }

  meets(claim: Claim, value: ExactValue): boolean {
    return this.holds(this.lowering.termFor(claim, jsonTypeOf(value)), value);
  }

  meetsAll(goal: Goal, value: ExactValue): boolean {
    return goal.every((claim) => this.meets(claim, value));
  }

  holds(term: Term, value: ExactValue): boolean {
    const { meter } = this;
    meter.spend(1);
    const formula = this.terms.formula(term);
    let answer = this.#remembered.size > 0 ? this.#remembered.get(value)?.get(formula) : undefined;
    if (answer === undefined) {
      const before = meter.steps - this.#saved;
      meter.descend();
      answer = this.#test(formula, value);
      meter.ascend();
      const cost = meter.steps - this.#saved - before;
      if (cost > WORTH_REMEMBERING) {
        this.#saved += cost;
        this.#remembered.set(value, (this.#remembered.get(value) ?? new Map()).set(formula, answer));
      }
    }
    return answer === term > 0;
  }

  /** The first `most` parts of a union that hold. */
  holding(union: Connective, value: ExactValue, most: number): Term[] {
    const parts: Term[] = [];
    for (const part of this.discriminators.partsFor(union, value)) {
      if (this.holds(part, value) && parts.push(part) >= most) break;
    }
    return parts;
  }

  matches(pattern: string, text: string): boolean {
    this.meter.spend(1 + (text.length >> 4));
    return matchesPattern(pattern, text);
  }

  /** The schemas that a node's `properties`, `patternProperties` and `additionalProperties` apply to a name. */
  schemasFor(node: SchemaNode, name: string): SchemaNode[] {
    const declared = node.properties?.get(name);
    const schemas = declared ? [declared] : [];
    if (node.patternProperties) {
      for (const [pattern, schema] of node.patternProperties) if (this.matches(pattern, name)) schemas.push(schema);
    }
    if (schemas.length === 0 && node.additionalProperties) schemas.push(node.additionalProperties);
    return schemas;
  }

  /** A term is only ever tested on a value of the type that it was lowered for, hence the casts. */
  #test(formula: Formula, value: ExactValue): boolean {
    switch (formula.kind) {
      case "all":
        for (const part of formula.parts) if (!this.holds(part, value)) return false;
        return true;
      case "any":
        return this.holding(formula, value, 1).length === 1;
      case "one":
        return this.holding(formula, value, 2).length === 1;
      case "values":
        return formula.values.has(this.#charged(valueKey(value)));
      case "size":
        if (typeof value === "string") return hasLength(this.#charged(value), formula.min, Infinity);
        return this.#sizeOf(value) >= formula.min;
      case "above":
        if (typeof value !== "number" || typeof formula.limit !== "number") {
          this.meter.spendOnArithmetic(value as Numeric, formula.limit);
        }
        return compareNumbers(value as Numeric, formula.limit) >= (formula.strict ? 1 : 0);
      case "multiple":
        if (formula.step !== 1) this.meter.spendOnArithmetic(value as Numeric, formula.step);
        return isMultipleOf(value as Numeric, formula.step);
      case "pattern":
        return this.matches(formula.source, value as string);
      case "format":
        return matchesFormat(formula.source, this.#charged(value as string));
      case "item": {
        const item = (value as ExactValue[])[formula.index];
        return item === undefined || this.meets(formula.claim, item);
      }
      case "count": {
        const items = value as ExactValue[];
        let needed = formula.min;
        for (let index = formula.from; needed > 0 && index < items.length; index++) {
          if (this.meets(formula.claim, items[index] as ExactValue)) needed--;
        }
        return needed === 0;
      }
      case "unique": {
        const items = value as ExactValue[];
        return new Set(items.map((item) => this.#charged(jsonKey(item)))).size === items.length;
      }
      case "members":
        for (const name of Object.keys(value as ExactObject)) {
          this.meter.spend(1);
          for (const schema of this.schemasFor(formula.node, name)) {
            if (!this.meets(this.claims.of(schema), (value as ExactObject)[name] as ExactValue)) return false;
          }
        }
        return true;
      case "required":
        for (const name of formula.names) if (!Object.hasOwn(value as ExactObject, this.#charged(name))) return false;
        return true;
      case "names":
        return Object.keys(value as ExactObject).every((name) => this.meets(formula.claim, name));
      case "member": {
        const member = getOwn(value as ExactObject, formula.name);
        return member !== undefined && this.meets(formula.claim, member);
      }
      case "some":
        return Object.entries(value as ExactObject).some(
          ([name, member]) => this.meetsAll(formula.name, name) && this.meets(formula.claim, member),
        );
    }
  }

  #sizeOf(value: ExactValue): number {
    if (!isJsonObject(value)) return (value as ExactValue[]).length;
    const size = Object.keys(value).length;
    this.meter.spend(size >> 3);
    return size;
  }

  /** Pays for one pass over a text. */
  #charged(text: string): string {
    this.meter.spend(1 + (text.length >> 5));
    return text;
  }
}
