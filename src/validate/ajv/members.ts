import { _, type Name, type SchemaObject } from "ajv";
import { ANY_TYPE } from "../../schema/types.js";
import { below, type Depth } from "../evaluate.js";
import type { Member, Plan } from "../plan.js";
import { countObject, countValue } from "./counting.js";
import { allOf, depthCode, type Writer } from "./step.js";
import type { Translation } from "./translation.js";

/** Up to here, a key is compared with each name in turn. */
const FEW_CASES = 6;
/** The evaluator looks further names up. */
const MOST_NAMES = 128;

type Write = (writer: Writer) => void;
type Walk = (writer: Writer, at: Name) => void;

/** A member that has code of its own. */
interface Case extends Pick<Member, "name" | "isRequired" | "rank"> {
  readonly schema: SchemaObject;
}

/** The keywords about members, for a value that is an object. */
export function writeMembers(plan: Plan, depth: Depth, translation: Translation): Write {
  const names = plan.memberNames();
  const isByName = plan.fewMembers !== undefined && depth === undefined;
  const wanted = translation.isWhole ? names : (plan.required?.keys() ?? []);
  for (const name of wanted) plan.member(name);
  const members = plan.knownMembers().toSorted((a, b) => a.rank - b.rank);
  if (members[MOST_NAMES]?.isRequired) return byEvaluator(plan, depth);

  const cases = members
    .slice(0, MOST_NAMES)
    .map((member) => ({ ...member, schema: schemaOf(plan, member, below(depth), translation) }));
  const isComplete = cases.length === names.size;
  const walk = isByName
    ? byName(cases)
    : byKey(plan, cases, depth, otherMember(plan, isComplete, below(depth), translation), translation);
  return (writer) => writer.through(plan, walk);
}

/** All that applies to a member that the plan names. Only the first part counts it. */
function schemaOf(plan: Plan, member: Member, depth: Depth, translation: Translation): SchemaObject {
  const matched = plan.patterns.filter(({ matches }) => matches(member.name)).map((pattern) => pattern.plan);
  const [first = plan.additional, ...rest] = member.plan ? [member.plan, ...matched] : matched;
  return allOf([translation.part(first, depth), ...rest.map((each) => translation.part(each, undefined))]);
}

function byEvaluator(plan: Plan, depth: Depth): Write {
  return (writer) =>
    writer.demand(_`${writer.helper("membersHold")}(${writer.use(plan)}, ${writer.data}, this, ${depthCode(depth)})`);
}

function byName(cases: readonly Case[]): Walk {
  return (writer, at) => {
    const { gen } = writer;
    for (const { name, isRequired, rank, schema } of cases) {
      gen.assign(at, rank);
      const member = gen.const("member", writer.member(name));
      gen.if(_`${member} !== undefined`);
      writer.apply(schema, member);
      gen.else();
      if (isRequired) writer.fail();
      gen.endIf();
    }
  };
}

type Visit = (writer: Writer, key: Name, member: Name) => void;

/**
 * Goes through the keys that are there, so that time follows the value and not the schema. Where all cases are required,
 * objects are mostly of one hidden class, and it is quicker to load their members by name after the loop.
 */
function byKey(plan: Plan, cases: readonly Case[], depth: Depth, other: Visit, translation: Translation): Walk {
  const names = plan.propertyNames && translation.part(plan.propertyNames, undefined);
  const isUniform = cases.every(({ isRequired }) => isRequired);
  const byLength = cases.toSorted((a, b) => a.name.length - b.name.length);
  return (writer, at) => {
    const { gen, data } = writer;
    const found = plan.required && gen.let("found", 0);
    countObject(writer, depth, (countKey) => {
      /** Within the loop, a member is quickest to load by its `key`, even where its `name` is known. */
      const load = (key: Name | string, name = key): Name => {
        const member = gen.const("member", _`${data}[${key}]`);
        gen.if(_`${member} === undefined`, typeof key === "string" ? () => writer.fail() : _`continue`);
        if (typeof key !== "string" && (!isUniform || cases.length === 0)) gen.assign(at, key);
        countKey?.(name);
        if (names) writer.apply(names, typeof key === "string" ? gen.const("name", _`${key}`) : key);
        return member;
      };
      gen.forIn("key", data, (key) => {
        gen.if(_`!Object.prototype.hasOwnProperty.call(${data}, ${key})`, _`continue`);
        dispatch(writer, key, byLength, ({ name, isRequired, schema }) => {
          if (!isUniform) writer.apply(schema, load(key, name));
          if (isRequired) gen.code(_`${found}++`);
          gen.code(_`continue`);
        });
        other(writer, key, load(key));
      });
      if (found) writer.demand(_`${found} === ${plan.required?.size}`);
      for (const { name, rank, schema } of isUniform ? cases : []) {
        gen.assign(at, rank);
        writer.apply(schema, load(name));
      }
    });
  };
}

/** Halves the cases, which are sorted by length, until few are left to compare the key with. */
function dispatch(writer: Writer, key: Name, cases: readonly Case[], write: (found: Case) => void): void {
  const { gen } = writer;
  const middle = cases[cases.length >> 1]?.name.length ?? 0;
  const bound = middle === cases[0]?.name.length ? middle + 1 : middle;
  const shorter = cases.filter(({ name }) => name.length < bound);
  if (cases.length <= FEW_CASES || shorter.length === cases.length) {
    for (const each of cases) gen.if(_`${key} === ${each.name}`, () => write(each));
    return;
  }
  gen.if(
    _`${key}.length < ${bound}`,
    () => dispatch(writer, key, shorter, write),
    () => dispatch(writer, key, cases.slice(shorter.length), write),
  );
}

/** For a key that no case takes. Unless the cases are complete, the plan may name it all the same. */
function otherMember(plan: Plan, isComplete: boolean, depth: Depth, translation: Translation): Visit {
  const evaluated: Visit = (writer, key, member) => {
    if (depth !== undefined) countValue(writer, ANY_TYPE, depth, member);
    writer.leadsTo([...plan.patterns.map((pattern) => pattern.plan), plan.additional]);
    writer.demand(_`${writer.helper("memberHolds")}(${writer.use(plan)}, ${key}, ${member}, this)`);
  };
  const [pattern, second] = plan.patterns;
  if (second !== undefined) return evaluated;
  const matched = pattern && translation.part(pattern.plan, depth);
  const additional = translation.part(plan.additional, depth);
  return (writer, key, member) => {
    const { gen } = writer;
    gen.if(isComplete ? false : _`${writer.use(plan)}.member(${key}) !== undefined`);
    if (!isComplete) evaluated(writer, key, member);
    if (matched) {
      gen.elseIf(_`${writer.use(plan, pattern, _`.patterns[0]`)}.matches(${key}, this)`);
      writer.apply(matched, member);
    }
    gen.else();
    writer.apply(additional, member);
    gen.endIf();
  };
}
