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

/** How many levels below the pass's place a value stands that is yet to be counted. `undefined` for one that is known to be JSON. */
export type Depth = number | undefined;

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
  const type = typeOfJson(value);
  if ((type & plan.freeTypes) !== 0) return true;
  if ((type & plan.checkedTypes) !== 0) return plan.check(value as never, pass);
  const before = ++pass.tests;
  const remembered = pass.answers?.get(plan)?.get(value);
  if (remembered !== undefined) return remembered;
  if (plan.tester === undefined && isHot(plan)) plan.tester = plan.program.generator?.generate(plan, false);
  const answer = plan.tester === undefined ? warm(plan, value, pass) : plan.tester.call(pass, value);
  if (pass.tests - before > WORTH_REMEMBERING && pass.tests > FREE_TESTS) remember(plan, value, answer, before, pass);
  return answer;
}

/** Whether a value is JSON within the limits of the pass, and valid. */
export function counts(plan: Plan, value: unknown, depth: number, pass: Pass): boolean {
  if (typeof value !== "object" || value === null) return pass.add(value, depth) && holds(plan, value, pass);
  if (plan.counter === undefined && isHot(plan)) plan.counter = plan.program.generator?.generate(plan, true);
  if (plan.counter === undefined) return warm(plan, value, pass, depth);
  pass.room -= depth;
  const answer = plan.counter.call(pass, value);
  pass.room += depth;
  return answer;
}

function isHot(plan: Plan): boolean {
  if (!plan.isPrepared) plan.prepare();
  return plan.steps >= plan.program.hotAfter && !plan.isLeaf;
}

/** Evaluates, and counts the work towards code for the plan. */
function warm(plan: Plan, value: unknown, pass: Pass, depth?: Depth): boolean {
  const before = pass.steps;
  plan.steps ||= 1;
  const type = typeOfJson(value) & plan.contentTypes;
  let answer: boolean;
  if (type === OBJECT) answer = membersHold(plan, value as Members, pass, depth);
  else if (type === ARRAY) answer = itemsHold(plan, value as unknown[], pass, depth);
  else answer = evaluate(plan, value, pass, depth);
  plan.steps = Math.min(plan.steps + pass.steps - before + 1, NEVER - 1);
  return answer;
}

function remember(plan: Plan, value: unknown, answer: boolean, before: number, pass: Pass): void {
  pass.answers ??= new Map();
  pass.answers.set(plan, (pass.answers.get(plan) ?? new Map()).set(value, answer));
  pass.tests = Math.max(before, FREE_TESTS);
}

/**
 * One level of a prepared plan. With a reporter, the result only says whether to go on. A container that has a depth is
 * counted by the first walk over it, which comes before all that relies on its being JSON.
 */
export function evaluate(plan: Plan, value: unknown, pass: Pass, depth: Depth, reporter?: Reporter): boolean {
  const type = typeOfJson(value);
  if ((plan.types & type) === 0) return reporter?.wrongType(plan, value) ?? false;
  const hasChecks = plan.checks.length > 0;
  if (hasChecks && depth === undefined && !checksHold(plan, value, type, pass, reporter)) return false;
  let uncounted: Depth;
  if (type === OBJECT && plan.hasMemberRules) {
    if (!membersHold(plan, value as Members, pass, depth, reporter)) return false;
  } else if (type === ARRAY && plan.hasItemRules) {
    if (!itemsHold(plan, value as unknown[], pass, depth, reporter)) return false;
  } else uncounted = depth;

  const faults = reporter?.faults;
  const { parts, unions, closing } = plan;
  for (let index = 0; index < parts.length; index++, uncounted = undefined) {
    if (!fits(parts[index], value, pass, uncounted, reporter)) return false;
  }
  for (let index = 0; index < unions.length; index++, uncounted = undefined) {
    const union = unions[index] as Union<Plan>;
    if (!(reporter?.branches(plan, union, value) ?? unionHolds(union, value, pass, uncounted))) return false;
  }
  if (uncounted !== undefined && !pass.add(value, uncounted)) return false;
  if (hasChecks && depth !== undefined && !checksHold(plan, value, type, pass)) return false;
  if (plan.hasConditions && !conditionsHold(plan, value, pass, reporter)) return false;
  // All that a failed branch declares is unevaluated, which is true and no help.
  if (reporter?.faults !== faults) return true;
  for (let index = 0; index < closing.length; index++) {
    if (!fits(closing[index], value, pass, undefined, reporter)) return false;
  }
  return true;
}

function fits(plan: Plan | undefined, value: unknown, pass: Pass, depth: Depth, reporter?: Reporter, at?: Segment) {
  if (depth !== undefined) return plan === undefined ? pass.add(value, depth) : counts(plan, value, depth, pass);
  if (plan === undefined) return true;
  return reporter === undefined ? holds(plan, value, pass) : reporter.applies(plan, value, at);
}

export function below(depth: Depth): Depth {
  return depth === undefined ? undefined : depth + 1;
}

function checksHold({ checks }: Plan, value: unknown, type: TypeSet, pass: Pass, reporter?: Reporter): boolean {
  for (let index = 0; index < checks.length; index++) {
    const check = checks[index] as Check;
    if (check.types & type && !check.test(value as never, pass) && !reporter?.failed(check, value)) return false;
  }
  return true;
}

function itemsHold(plan: Plan, array: readonly unknown[], pass: Pass, depth: Depth, reporter?: Reporter): boolean {
  if (depth !== undefined && !pass.addArray(array.length, depth)) return false;
  const { prefix, items } = plan;
  const end = (items ?? depth) === undefined ? Math.min(prefix.length, array.length) : array.length;
  pass.steps += end;
  for (let index = (reporter?.resume(plan, array) ?? 0) as number; index < end; index++) {
    const item = index < prefix.length ? prefix[index] : items;
    if (!fits(item, array[index], pass, below(depth), reporter, index)) return pass.stopAt(plan, array, index);
  }
  return true;
}

/** Goes through the keys that are there, once; or through the names of the plan, where it says nothing of other keys. */
export function membersHold(plan: Plan, object: Members, pass: Pass, depth?: Depth, reporter?: Reporter): boolean {
  if (depth === undefined) {
    if (plan.fewMembers !== undefined && reporter === undefined) return namesHold(plan.fewMembers, object, pass);
  } else if (!pass.admits(object, depth)) return false;
  const { required, propertyNames, additional } = plan;
  const hasPatterns = plan.patterns.length > 0;
  let missing = required === undefined ? 0 : required.size;
  const inner = below(depth);
  let present = 0;
  let characters = 0;
  let last: Member | undefined;
  let start = reporter?.resume(plan, object) ?? 0;
  const keys = Object.keys(object);
  const values = Object.values(object);
  pass.steps += keys.length;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    const value = values[index];
    if (value === undefined) continue;
    present++;
    characters += key.length;
    let member = last === undefined ? plan.firstMember : last.next;
    if (member === undefined || member.name !== key) member = plan.expect(last, key);
    let part = additional;
    if (member !== undefined) {
      last = member;
      if (member.isRequired) missing--;
      if (member.plan !== undefined) part = member.plan;
    }
    if (start !== 0) {
      if (typeof start === "number" ? member !== undefined && member.rank < start : key !== start) continue;
      if (typeof start === "string") start = 0;
    }
    if (propertyNames !== undefined && !holds(propertyNames, key, pass) && !reporter?.wrongName(key)) return false;
    const isValid =
      hasPatterns && (member === undefined || isMatched(plan, member, pass))
        ? fits(undefined, value, pass, inner) && memberHolds(plan, key, value, pass, reporter)
        : fits(part, value, pass, inner, reporter, key);
    if (!isValid) return pass.stopAt(plan, object, key);
  }
  if (depth !== undefined && !pass.addKeys(present, characters)) return false;
  return missing === 0 || (reporter?.missing(object, required?.keys() ?? []) ?? false);
}

function namesHold(members: readonly Member[], object: Members, pass: Pass): boolean {
  pass.steps += members.length;
  for (let index = 0; index < members.length; index++) {
    const { name, plan, isRequired } = members[index] as Member;
    const value = getOwn(object, name);
    if (value === undefined ? isRequired : plan !== undefined && !holds(plan, value, pass)) return false;
  }
  return true;
}

function isMatched({ patterns }: Plan, member: Member, pass: Pass): boolean {
  member.isMatched ??= patterns.some(({ matches }) => matches(member.name, pass));
  return member.isMatched;
}

/** `properties`, `patternProperties` and `additionalProperties`, for one member. */
export function memberHolds(plan: Plan, key: string, value: unknown, pass: Pass, reporter?: Reporter): boolean {
  const declared = plan.member(key)?.plan;
  let isCovered = declared !== undefined;
  if (!fits(declared, value, pass, undefined, reporter, key)) return false;
  for (const pattern of plan.patterns) {
    if (!pattern.matches(key, pass)) continue;
    if (!fits(pattern.plan, value, pass, undefined, reporter, key)) return false;
    isCovered = true;
  }
  return isCovered || fits(plan.additional, value, pass, undefined, reporter, key);
}

export function unionHolds(union: Union<Plan>, value: unknown, pass: Pass, depth?: Depth): boolean {
  const candidates = union.candidates(value, typeOfJson(value));
  if (candidates.length === 1) return fits(candidates[0], value, pass, depth);
  if (depth !== undefined && !pass.add(value, depth)) return false;
  let fitting = 0;
  for (let index = 0; index < candidates.length; index++) {
    if (holds(candidates[index] as Plan, value, pass) && (++fitting > 1 || !union.isExclusive)) break;
  }
  return fitting === 1;
}

function conditionsHold(plan: Plan, value: unknown, pass: Pass, reporter?: Reporter): boolean {
  const { condition, not } = plan;
  const consequence = condition && (holds(condition, value, pass) ? plan.ifTrue : plan.ifFalse);
  return (
    fits(consequence, value, pass, undefined, reporter) &&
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
  for (const { name, needed, plan: schema } of plan.dependents) {
    if (!hasMember(object, name)) continue;
    const isMet = needed?.every((each) => hasMember(object, each)) ?? true;
    if (!isMet && !reporter?.missing(object, needed ?? [], name)) return false;
    if (!fits(schema, value, pass, undefined, reporter)) return false;
  }
  return true;
}
