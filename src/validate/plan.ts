import type { SchemaNode } from "../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT, type TypeSet } from "../schema/types.js";
import type { Check } from "./checks/check.js";
import { type CheckTools, checksOf } from "./checks/index.js";
import type { Matcher } from "./checks/strings.js";
import type { Pass } from "./pass.js";
import type { Union } from "./union.js";

/**
 * Generated code for a plan, which is one of two kinds:
 *
 * - A *tester* is for a value that is known to be JSON, and may be asked any number of times, as unions do.
 * - A *counter* also counts the value, so it must be the only one to walk it. If it fails, the whole value has failed.
 */
export type Code = (this: Pass, value: unknown) => boolean;

export interface Generator {
  /** What a program's `hotAfter` starts as. */
  readonly hotAfter: number;
  /** For a plan that is hot. It sets the program's `hotAfter` anew, and gives nothing where code is forbidden. */
  generate(plan: Plan, counts: boolean): Code | undefined;
}

/** A fault of a value that no branch of a union was meant for, or of its member `key`. */
export interface UnionFault {
  readonly code: string;
  readonly message: string;
  readonly key?: string;
}

export interface UnionTools {
  create(branches: readonly Plan[], isExclusive: boolean): Union<Plan>;
  /** For a value that a union rejects: the one branch that was meant, or else what is wrong with it. */
  judge(plan: Plan, union: Union<Plan>, value: unknown, pass: Pass): Plan | UnionFault;
}

/** The parts of validation that only some schemas need. A compiled module brings just those that it uses. */
export interface Toolkit extends CheckTools {
  /** The node that a node stands for, past any bare reference. */
  target(node: SchemaNode): SchemaNode;
  readonly unions: UnionTools;
}

/** The plans for one graph of nodes. */
export class Program {
  readonly plans = new Map<SchemaNode, Plan>();
  /** How many steps a plan takes in the evaluator before it gets code. */
  hotAfter: number;

  constructor(
    readonly toolkit: Toolkit,
    readonly generator?: Generator,
  ) {
    this.hotAfter = generator?.hotAfter ?? NEVER;
  }

  /** Gives every plan code at its next use, and says whether that is news. Code needs less stack than the evaluator. */
  hurry(): boolean {
    const isNews = this.hotAfter > 0 && this.hotAfter < NEVER;
    if (isNews) this.hotAfter = 0;
    return isNews;
  }

  planOf(node: SchemaNode): Plan {
    const meant = this.toolkit.target(node);
    return this.plans.get(meant) ?? (this.plans.set(meant, new Plan(meant, this)).get(meant) as Plan);
  }

  checksOf(node: SchemaNode): Check[] {
    return checksOf(node, this.toolkit);
  }

  /** Prepares every plan that those so far lead to. Otherwise each waits for the first value that reaches it. */
  prepareAll(): void {
    for (const plan of this.plans.values()) for (const name of plan.prepare().memberNames()) plan.member(name);
  }
}

/** What a node says about a name that it spells out. */
export interface Member {
  readonly name: string;
  readonly plan: Plan | undefined;
  readonly isRequired: boolean;
  /** Its place among the required names. All others come after those. */
  readonly rank: number;
  /** Whether one of the plan's patterns matches its name, once that has been asked. */
  isMatched: boolean | undefined;
  /** The member whose key came after this one's last time, and likely will again. */
  next: Member | undefined;
}

/** What an object that has the member `name` must also have, or fit. */
interface Dependent {
  readonly name: string;
  readonly needed?: readonly string[];
  readonly plan?: Plan;
}

/** More steps than a plan ever counts. */
export const NEVER = 2 ** 30 - 1;

/** Up to here, it is quicker to look each name up than to go through an object's keys. */
const FEW_NAMES = 6;

const NONE: readonly never[] = [];
const isNever = (): boolean => false;

/** A node, laid out for validation. `prepare` sets all that the node says, apart from its types. */
export class Plan {
  /** The types of which every value is valid. */
  freeTypes = NO_TYPE;
  /** The types for which `check` says all. */
  checkedTypes = NO_TYPE;
  check: Check["test"] = isNever;
  /** The containers for which the rules on members or items say all. */
  contentTypes = NO_TYPE;

  readonly types: TypeSet;
  tester: Code | undefined = undefined;
  counter: Code | undefined = undefined;
  /** How many values the evaluator has tested for it, those within others included. */
  steps = 0;

  isPrepared = false;
  /** Whether its types and checks say all. */
  isLeaf = false;
  checks: readonly Check[] = NONE;

  hasItemRules = false;
  prefix: readonly Plan[] = NONE;
  items: Plan | undefined = undefined;

  hasMemberRules = false;
  /** With their ranks. */
  required: ReadonlyMap<string, number> | undefined = undefined;
  patterns: readonly { readonly matches: Matcher; readonly plan: Plan }[] = NONE;
  additional: Plan | undefined = undefined;
  propertyNames: Plan | undefined = undefined;
  /** All its members, if they are few and it says nothing of other keys. Conditions are mostly of this kind. */
  fewMembers: readonly Member[] | undefined = undefined;
  firstMember: Member | undefined = undefined;
  private members: Map<string, Member> | undefined = undefined;

  /** `$ref` and `allOf`. */
  parts: readonly Plan[] = NONE;
  /** The parts that `unevaluated*` is rewritten to. */
  closing: readonly Plan[] = NONE;
  unions: readonly Union<Plan>[] = NONE;

  /** Whether it asks if some subschema holds, and goes on either way. */
  hasConditions = false;
  not: Plan | undefined = undefined;
  condition: Plan | undefined = undefined;
  ifTrue: Plan | undefined = undefined;
  ifFalse: Plan | undefined = undefined;
  contains: Plan | undefined = undefined;
  dependents: readonly Dependent[] = NONE;

  constructor(
    readonly node: SchemaNode,
    readonly program: Program,
  ) {
    this.types = node.types;
  }

  prepare(): this {
    if (this.isPrepared) return this;
    const { node, program } = this;
    const planOf = (child: SchemaNode): Plan => program.planOf(child);
    this.checks = program.checksOf(node);

    if (node.prefixItems) this.prefix = node.prefixItems.map(planOf);
    this.items = node.items && planOf(node.items);
    this.hasItemRules = (node.prefixItems ?? node.items) !== undefined;

    if (node.required?.length) {
      const required = new Map<string, number>();
      for (const name of node.required) if (!required.has(name)) required.set(name, required.size);
      this.required = required;
    }
    if (node.patternProperties) {
      this.patterns = [...node.patternProperties].map(([source, schema]) => ({
        matches: program.toolkit.pattern(source),
        plan: planOf(schema),
      }));
    }
    this.additional = node.additionalProperties && planOf(node.additionalProperties);
    this.propertyNames = node.propertyNames && planOf(node.propertyNames);
    if (node.properties ?? this.required) this.members = new Map();
    const isOpen = (node.patternProperties ?? this.additional ?? this.propertyNames) === undefined;
    this.hasMemberRules = this.members !== undefined || !isOpen;
    if (isOpen && this.hasMemberRules && Math.max(node.properties?.size ?? 0, this.required?.size ?? 0) <= FEW_NAMES) {
      this.fewMembers = [...this.memberNames()].map((name) => this.member(name) as Member);
    }

    if (node.ref ?? node.allOf) {
      const isClosing = (part: SchemaNode): boolean => node.unevaluated !== undefined && isRewritten(part);
      const links = [node.ref ?? [], node.allOf ?? []].flat();
      this.parts = links.filter((part) => !isClosing(part)).map(planOf);
      this.closing = links.filter(isClosing).map(planOf);
    }
    if (node.anyOf) this.unions = [program.toolkit.unions.create(node.anyOf.map(planOf), false)];
    if (node.oneOf) this.unions = [...this.unions, program.toolkit.unions.create(node.oneOf.map(planOf), true)];

    this.hasConditions =
      (node.not ?? node.if ?? node.contains ?? node.dependentRequired ?? node.dependentSchemas) !== undefined;
    if (this.hasConditions) {
      const children = [node.not, node.if, node.ifTrue, node.ifFalse, node.contains];
      [this.not, this.condition, this.ifTrue, this.ifFalse, this.contains] = children.map((it) => it && planOf(it));
      this.dependents = [
        ...[...(node.dependentRequired ?? [])].map(([name, needed]) => ({ name, needed })),
        ...[...(node.dependentSchemas ?? [])].map(([name, schema]) => ({ name, plan: planOf(schema) })),
      ];
    }

    const inPlace = this.parts.length + this.closing.length + this.unions.length;
    this.isLeaf = inPlace === 0 && !this.hasItemRules && !this.hasMemberRules && !this.hasConditions;
    if (inPlace === 0 && !this.hasConditions) this.#settleShallowTypes();
    this.isPrepared = true;
    return this;
  }

  #settleShallowTypes(): void {
    const { checks } = this;
    const shallow = this.types & ~(this.hasMemberRules ? OBJECT : NO_TYPE) & ~(this.hasItemRules ? ARRAY : NO_TYPE);
    this.freeTypes = checks.reduce((types, check) => types & ~check.types, shallow);
    this.checkedTypes = checks.reduce((types, check) => types & check.types, shallow);
    this.contentTypes = checks.reduce((types, check) => types & ~check.types, this.types & ~shallow);
    this.check = checks.reduce(
      (first: Check["test"], { test }, index) =>
        index === 0 ? test : (value, pass) => first(value, pass) && test(value, pass),
      isNever,
    );
  }

  memberNames(): Set<string> {
    return new Set([...(this.required?.keys() ?? []), ...(this.node.properties?.keys() ?? [])]);
  }

  /** Schemas are wide and documents sparse, so a member is made when its name is first met. */
  member(name: string): Member | undefined {
    const { members } = this;
    const known = members?.get(name);
    if (members === undefined || known !== undefined) return known;
    const schema = this.node.properties?.get(name);
    const { required } = this;
    const isRequired = required?.has(name) ?? false;
    if (schema === undefined && !isRequired) return undefined;
    const rank = required?.get(name) ?? required?.size ?? 0;
    const plan = schema && this.program.planOf(schema);
    const member = { name, plan, isRequired, rank, isMatched: undefined, next: undefined };
    members.set(name, member);
    return member;
  }

  /** As `member`, and expects that name after `last` from now on. */
  expect(last: Member | undefined, name: string): Member | undefined {
    const member = this.member(name);
    if (last === undefined) this.firstMember = member ?? this.firstMember;
    else last.next = member ?? last.next;
    return member;
  }

  /** The members that have been met so far. */
  knownMembers(): Member[] {
    return [...(this.members?.values() ?? [])];
  }
}

/** Whether a node is part of what an `unevaluated*` keyword is rewritten to. */
export function isRewritten(node: SchemaNode): boolean {
  return node.source === undefined && node.keyword?.startsWith("unevaluated") === true;
}
