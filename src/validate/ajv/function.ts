import { _, type SchemaObject } from "ajv";
import { ANY_TYPE, ARRAY, NO_TYPE, OBJECT } from "../../schema/types.js";
import type { Depth } from "../evaluate.js";
import type { Plan } from "../plan.js";
import { conditionSteps } from "./conditions.js";
import { counted, countValue } from "./counting.js";
import { fixedWidthStep } from "./fixed-width.js";
import { writeItems } from "./items.js";
import { writeMembers } from "./members.js";
import { allOf, demandStep, step } from "./step.js";
import type { Translation } from "./translation.js";
import { unionStep } from "./unions.js";

/** How many plans one function inlines. The engine does not optimize large functions, and Ajv overflows on them. */
const INLINED_PLANS = 48;
const INLINED_LEVELS = 12;

/** Something that may look at the whole value. */
type Walk = (depth: Depth) => SchemaObject;

/** Turns a plan, and as much below it as fits in one function, into a schema for Ajv. The rest becomes calls. */
export class FunctionTranslation implements Translation {
  readonly #inlined = new Set<Plan>();
  #size = 0;
  readonly #open: Plan[] = [];
  /** Ajv's own keywords count their failures against the whole function, so an attempt has steps in their place. */
  #isTrial = false;

  constructor(readonly isWhole: boolean) {}

  whole(plan: Plan, counts: boolean): SchemaObject {
    const body = this.#inline(plan.prepare(), counts ? 0 : undefined);
    return counts ? counted(body) : step((writer) => writer.apply(body));
  }

  readonly isWarm = (plan: Plan): boolean => this.isWhole || plan.isLeaf || plan.steps > 0;

  part(plan: Plan | undefined, depth: Depth): SchemaObject {
    if (plan === undefined)
      return depth === undefined ? allOf([]) : step((writer) => countValue(writer, ANY_TYPE, depth));
    if (plan.prepare().isLeaf || (this.#hasRoom(plan) && this.isWarm(plan))) return this.#inline(plan, depth);
    return demandStep((writer) => writer.call(plan, depth));
  }

  /** Arrays and unions are little code, and a call takes longer than they do. An object that is met again is called. */
  #hasRoom(plan: Plan): boolean {
    if (this.#open.includes(plan) || this.#open.length >= INLINED_LEVELS) return false;
    return plan.hasMemberRules
      ? !this.#inlined.has(plan) && this.#size < INLINED_PLANS
      : this.#size < 3 * INLINED_PLANS;
  }

  trial(plan: Plan): SchemaObject {
    const wasTrial = this.#isTrial;
    this.#isTrial = true;
    const schema = this.part(plan, undefined);
    this.#isTrial = wasTrial;
    return schema;
  }

  #inline(plan: Plan, depth: Depth): SchemaObject {
    if (plan.types === NO_TYPE) return step((writer) => writer.fail());
    this.#inlined.add(plan);
    this.#size++;
    this.#open.push(plan);
    const [first, ...rest] = this.#walks(plan);
    // Only the first walk counts. It has to come before all else, which relies on the value being JSON.
    const schemas = [
      first(depth),
      ...checkSteps(plan, this.#isTrial),
      ...rest.map((walk) => walk(undefined)),
      ...conditionSteps(plan, this),
    ];
    this.#open.pop();
    // Ajv's own `type` is four times as much code, for the errors that it counts, and the engine is slow to optimize it.
    return allOf(plan.types === ANY_TYPE ? schemas : [demandStep((writer) => writer.is(plan.types)), ...schemas]);
  }

  #walks(plan: Plan): [Walk, ...Walk[]] {
    const walks: Walk[] = [
      ...plan.parts.map((part) => (depth: Depth) => this.part(part, depth)),
      ...plan.unions.map((union) => (depth: Depth) => unionStep(plan, union, depth, this)),
      ...plan.closing.map((part) => (depth: Depth) => this.part(part, depth)),
    ];
    const own: Walk = (depth) => this.#contents(plan, depth);
    const [first = own, ...rest] = plan.hasMemberRules || plan.hasItemRules ? [own, ...walks] : walks;
    return [first, ...rest];
  }

  #contents(plan: Plan, depth: Depth): SchemaObject {
    const { types } = plan;
    const members = types & OBJECT && plan.hasMemberRules ? writeMembers(plan, depth, this) : undefined;
    const items = types & ARRAY && plan.hasItemRules ? writeItems(plan, depth, this) : undefined;
    if (types === OBJECT && members) return step(members);
    if (types === ARRAY && items) return step(items);
    const others = types & ~(members ? OBJECT : NO_TYPE) & ~(items ? ARRAY : NO_TYPE);
    return step((writer) => {
      const { gen } = writer;
      const other = (): void => void (depth !== undefined && countValue(writer, others, depth));
      const notObject = (): void => void (items ? gen.if(writer.is(ARRAY), () => items(writer), other) : other());
      if (members) gen.if(writer.is(OBJECT), () => members(writer), notObject);
      else notObject();
    });
  }
}

function checkSteps(plan: Plan, isTrial: boolean): SchemaObject[] {
  return plan.checks.map(
    (check, index) =>
      (isTrial ? undefined : check.stock) ??
      (check.keyword === "pattern" ? fixedWidthStep(plan.node.pattern as string) : undefined) ??
      demandStep((writer) => {
        const passes = _`${writer.use(plan, check, _`.checks[${index}]`)}.test(${writer.data}, this)`;
        return (plan.types & ~check.types) === NO_TYPE ? passes : _`!(${writer.is(check.types)}) || ${passes}`;
      }),
  );
}
