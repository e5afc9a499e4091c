// The one evaluator. It validates until a plan has code, does the rare parts for generated code, and, with a reporter,
// finds the issues of a value that fails.
import type { Segment } from "../json/pointer.js";
import { getOwn } from "../json/value.js";
import { ARRAY, BOOLEAN, FRACTION, INTEGER, NULL, OBJECT, STRING, type TypeSet } from "../schema/types.js";
import type { Check } from "./checks/check.js";
import type { Pass } from "./pass.js";
import { type Member, NEVER, type Plan } from "./plan.js";
import type { Union } from "./union.js";

export type Members = Readonly<Record<string, unknown>>;

/** Hears of each fault that the evaluator meets, and says whether to go on. */
export interface Reporter {
  /** How many it has heard of. */
  readonly faults: number;
  wrongType(plan: Plan, value: unknown): boolean;
  failed(check: Check, value: unknown): boolean;
  /** A subschema applies to the value itself, or to its part at `segment`. */
  applies(plan: Plan, value: unknown, segment?: Segment): boolean;
  /** Where a container's parts start that are not known to have passed, as a `Stop` says it. */
  resume(plan: Plan, container: object): string | number;
  /** Some of these names may be missing. */
  missing(object: Members, names: Iterable<string>, beside?: string): boolean;
  wrongName(name: string): boolean;
  wrongCount(plan: Plan, items: readonly unknown[]): boolean;
  /** As `applies`, for a union. */
  branches(plan: Plan, union: Union<Plan>, value: unknown): boolean;
  excluded(): boolean;
}

/** An answer that took more tests than this is remembered, once a pass has made a few times as many. */
const WORTH_REMEMBERING = 32;
const FREE_TESTS = 512;

/** The one bit that a JSON value belongs to. */
export function typeOfJson(value: unknown): TypeSet {
  if (typeof value === "string") return STRING;
  if (typeof value === "object") return value === null ? NULL : Array.isArray(value) ? ARRAY : OBJECT;
  return typeof value === "boolean" ? BOOLEAN : Number.isInteger(value) ? INTEGER : FRACTION;
}

/** An inherited member is absent, and so is one whose value is `undefined`. */
export function hasMember(object: Members, name: string): boolean {
  return getOwn(object, name) !== undefined;
}

/** Whether a value that is known to be JSON is valid. */
export function holds(plan: Plan, value: unknown, pass: Pass): boolean {
  pass.steps++;
  if (plan.isLeaf) {
    const type = typeOfJson(value);
    return (plan.types & type) !== 0 && (plan.checks.length === 0 || checksHold(plan, value, type, pass));
  }
  const before = ++pass.tests;
  const remembered = pass.answers?.get(plan)?.get(value);
  if (remembered !== undefined) return remembered;
  if (plan.tester === undefined && isHot(plan)) plan.tester = plan.program.generator?.generate(plan, false);
  const answer = plan.tester === undefined ? warm(plan, value, pass) : plan.tester.call(pass, value);
  if (pass.tests - before > WORTH_REMEMBERING && pass.tests > FREE_TESTS) remember(plan, value, answer, before, pass);
  return answer;
}

/** Whether a value `depth` levels below where the pass stands is JSON within its limits, and valid. */
export function counts(plan: Plan, value: unknown, depth: number, pass: Pass): boolean {
  if (plan.counter === undefined && isHot(plan)) plan.counter = plan.program.generator?.generate(plan, true);
  if (plan.counter === undefined) return pass.add(value, depth) && warm(plan, value, pass);
  pass.room -= depth;
  const answer = plan.counter.call(pass, value);
  pass.room += depth;
  return answer;
}

function isHot(plan: Plan): boolean {
  if (!plan.isPrepared) plan.prepare();
  return plan.steps >= plan.program.hotAfter;
}

/** Evaluates, and counts the work towards code for the plan. */
function warm(plan: Plan, value: unknown, pass: Pass): boolean {
  const before = pass.steps;
  plan.steps ||= 1;
  const answer = evaluate(plan, value, pass);
  plan.steps = Math.min(plan.steps + pass.steps - before + 1, NEVER - 1);
  return answer;
}

function remember(plan: Plan, value: unknown, answer: boolean, before: number, pass: Pass): void {
  pass.answers ??= new Map();
  pass.answers.set(plan, (pass.answers.get(plan) ?? new Map()).set(value, answer));
  pass.tests = Math.max(before, FREE_TESTS);
}

/** One level of a prepared plan. With a reporter, the result only says whether to go on. */
export function evaluate(plan: Plan, value: unknown, pass: Pass, reporter?: Reporter): boolean {
  const type = typeOfJson(value);
  if ((plan.types & type) === 0) return reporter?.wrongType(plan, value) ?? false;
  if (plan.checks.length > 0 && !checksHold(plan, value, type, pass, reporter)) return false;
  if (type === OBJECT && plan.hasMemberRules && !membersHold(plan, value as Members, pass, reporter)) return false;
  if (type === ARRAY && plan.hasItemRules && !itemsHold(plan, value as unknown[], pass, reporter)) return false;

  const faults = reporter?.faults;
  const { parts, unions, closing } = plan;
  for (let index = 0; index < parts.length; index++) if (!fits(parts[index], value, pass, reporter)) return false;
  for (let index = 0; index < unions.length; index++) {
    const union = unions[index] as Union<Plan>;
    if (!(reporter === undefined ? unionHolds(union, value, pass) : reporter.branches(plan, union, value)))
      return false;
  }
  if (plan.hasConditions && !conditionsHold(plan, value, pass, reporter)) return false;
  // All that a failed branch declares is unevaluated, which is true and no help.
  if (reporter?.faults !== faults) return true;
  for (let index = 0; index < closing.length; index++) if (!fits(closing[index], value, pass, reporter)) return false;
  return true;
}

function fits(plan: Plan | undefined, value: unknown, pass: Pass, reporter?: Reporter, segment?: Segment): boolean {
  if (plan === undefined) return true;
  return reporter === undefined ? holds(plan, value, pass) : reporter.applies(plan, value, segment);
}

function checksHold({ checks }: Plan, value: unknown, type: TypeSet, pass: Pass, reporter?: Reporter): boolean {
  for (let index = 0; index < checks.length; index++) {
    const check = checks[index] as Check;
    if (check.types & type && !check.test(value as never, pass) && !reporter?.failed(check, value)) return false;
  }
  return true;
}

function itemsHold(plan: Plan, array: readonly unknown[], pass: Pass, reporter?: Reporter): boolean {
  const { prefix, items } = plan;
  const end = items === undefined ? Math.min(prefix.length, array.length) : array.length;
  for (let index = (reporter?.resume(plan, array) ?? 0) as number; index < end; index++) {
    const item = index < prefix.length ? prefix[index] : items;
    if (!fits(item, array[index], pass, reporter, index)) return pass.stopAt(plan, array, index);
  }
  return true;
}

/** Goes through the keys that are there, once. */
export function membersHold(plan: Plan, object: Members, pass: Pass, reporter?: Reporter): boolean {
  const { required, propertyNames } = plan;
  let missing = required === undefined ? 0 : required.size;
  let last: Member | undefined;
  let start = reporter?.resume(plan, object) ?? 0;
  // One object that the engine keeps as a hash table would make a for-in here slow for all others, for good.
  const keys = Object.keys(object);
  const values = Object.values(object);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    const value = values[index];
    if (value === undefined) continue;
    let member = last === undefined ? plan.firstMember : last.next;
    if (member === undefined || member.name !== key) {
      member = plan.member(key);
      if (member !== undefined && last === undefined) plan.firstMember = member;
      else if (member !== undefined && last !== undefined) last.next = member;
    }
    if (member?.isRequired) missing--;
    last = member ?? last;
    if (start !== 0) {
      if (typeof start === "number" ? member !== undefined && member.rank < start : key !== start) continue;
      if (typeof start === "string") start = 0;
    }
    if (propertyNames !== undefined && !holds(propertyNames, key, pass) && !reporter?.wrongName(key)) return false;
    const isValid =
      plan.patterns.length === 0
        ? fits(member?.plan ?? plan.additional, value, pass, reporter, key)
        : memberHolds(plan, key, value, pass, reporter);
    if (!isValid) return pass.stopAt(plan, object, key);
  }
  return missing === 0 || (reporter?.missing(object, required?.keys() ?? []) ?? false);
}

/** `properties`, `patternProperties` and `additionalProperties`, for one member. */
export function memberHolds(plan: Plan, key: string, value: unknown, pass: Pass, reporter?: Reporter): boolean {
  const declared = plan.member(key)?.plan;
  let isCovered = declared !== undefined;
  if (!fits(declared, value, pass, reporter, key)) return false;
  for (const pattern of plan.patterns) {
    if (!pattern.matches(key, pass)) continue;
    if (!fits(pattern.plan, value, pass, reporter, key)) return false;
    isCovered = true;
  }
  return isCovered || fits(plan.additional, value, pass, reporter, key);
}

export function unionHolds(union: Union<Plan>, value: unknown, pass: Pass): boolean {
  const candidates = union.candidates(value, typeOfJson(value));
  let fitting = 0;
  for (let index = 0; index < candidates.length; index++) {
    if (holds(candidates[index] as Plan, value, pass) && (++fitting > 1 || !union.isExclusive)) break;
  }
  return fitting === 1;
}

/** As `counts`. Where an object's tag leaves one candidate, it is walked only once. */
export function unionCounts(union: Union<Plan>, value: unknown, depth: number, pass: Pass): boolean {
  const candidates = typeOfJson(value) === OBJECT ? union.candidates(value, OBJECT) : undefined;
  if (candidates?.length === 1) return counts(candidates[0] as Plan, value, depth, pass);
  return pass.add(value, depth) && unionHolds(union, value, pass);
}

function conditionsHold(plan: Plan, value: unknown, pass: Pass, reporter?: Reporter): boolean {
  const { condition, not } = plan;
  const consequence = condition && (holds(condition, value, pass) ? plan.ifTrue : plan.ifFalse);
  return (
    fits(consequence, value, pass, reporter) &&
    (not === undefined || !holds(not, value, pass) || (reporter?.excluded() ?? false)) &&
    presenceHolds(plan, value, pass, reporter)
  );
}

/** `contains`, `dependentRequired` and `dependentSchemas`. */
export function presenceHolds(plan: Plan, value: unknown, pass: Pass, reporter?: Reporter): boolean {
  const { contains, node } = plan;
  if (contains !== undefined && Array.isArray(value)) {
    const { minContains = 1, maxContains } = node;
    const enough = maxContains === undefined ? minContains : maxContains + 1;
    let count = 0;
    for (let index = 0; index < value.length && count < enough; index++)
      if (holds(contains, value[index], pass)) count++;
    return (count >= minContains && count <= (maxContains ?? count)) || (reporter?.wrongCount(plan, value) ?? false);
  }
  if (typeOfJson(value) !== OBJECT) return true;
  const object = value as Members;
  for (const [name, needed] of node.dependentRequired ?? []) {
    const isMet = !hasMember(object, name) || needed.every((each) => hasMember(object, each));
    if (!isMet && !reporter?.missing(object, needed, name)) return false;
  }
  return plan.dependents.every((each) => !hasMember(object, each.name) || fits(each.plan, value, pass, reporter));
}
