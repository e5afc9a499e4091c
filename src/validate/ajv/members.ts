import type { Name } from "ajv";
import { patternMatcher } from "../../automata/matcher.js";
import { census, isPlainObject } from "../../json/parse/census.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import type { Predicate } from "../checks/check.js";
import { schemasOfMember } from "../members.js";
import { _, below, type Depth, type Writer } from "./step.js";
import type { Translation } from "./translate.js";

/** Up to here a key is compared with each name, and beyond it looked up. */
const FEW_NAMES = 48;

/** Writes the code for one member. */
type Visit = (writer: Writer, key: Name, member: Name) => void;

export function hasMemberRules(node: SchemaNode): boolean {
  const { properties, patternProperties, additionalProperties, propertyNames, required } = node;
  return (properties ?? patternProperties ?? additionalProperties ?? propertyNames ?? required) !== undefined;
}

/**
 * The keywords about members, for a value that is an object. One loop over its own keys serves them all, so time
 * follows the value and not the schema, and `__proto__` and `constructor` are names like any other.
 */
export function writeMembers(node: SchemaNode, depth: Depth, translation: Translation): (writer: Writer) => void {
  const required = new Set(node.required);
  const named = new Map<string, SchemaNode>();
  for (const name of new Set([...(node.properties?.keys() ?? []), ...required])) {
    const schemas = schemasOfMember(node, name);
    named.set(name, schemas.length === 1 ? (schemas[0] as SchemaNode) : derive(node, { allOf: schemas }));
  }
  const inner = below(depth);
  const names = node.propertyNames && translation.part(node.propertyNames, undefined);
  const cases =
    named.size > FEW_NAMES ? [] : [...named].map(([name, schema]) => [name, translation.part(schema, inner)] as const);
  const table = named.size > FEW_NAMES ? tableOf(named, required, inner, translation) : undefined;
  const visitOther = otherMembers(node, inner, translation);

  return (writer) => {
    const { gen, data } = writer;
    const found = gen.let("found", 0);
    const keys = gen.let("keys", 0);
    if (depth !== undefined) writer.demand(_`${writer.census}.room > ${depth}`);
    // The engine folds the first test where it sees one kind of object, and the second is for the other kinds.
    if (depth !== undefined) writer.demand(_`${data}.constructor === Object || ${writer.use(isPlainObject)}(${data})`);
    gen.forIn("key", data, (key) => {
      const member = gen.const("member", _`${data}[${key}]`);
      gen.if(_`${member} !== undefined && Object.prototype.hasOwnProperty.call(${data}, ${key})`);
      gen.code(_`${keys}++`);
      if (names) writer.apply(names, key);
      if (table) {
        const entry = gen.const("entry", _`${writer.use(table)}.get(${key})`);
        gen.if(_`${entry} !== undefined`).code(_`${found} += ${entry}.required`);
        writer.call(_`${entry}.predicate`, member, inner);
      } else {
        gen.if(false);
      }
      for (const [name, schema] of cases) {
        gen.elseIf(_`${key} === ${name}`);
        if (required.has(name)) gen.code(_`${found}++`);
        writer.apply(schema, member);
      }
      gen.else();
      visitOther(writer, key, member);
      gen.endIf().endIf();
    });
    writer.demand(_`${found} === ${required.size}`);
    if (depth !== undefined) writer.demand(_`(${writer.census}.keys += ${keys}) <= ${writer.census}.most`);
  };
}

function tableOf(
  named: ReadonlyMap<string, SchemaNode>,
  required: ReadonlySet<string>,
  depth: Depth,
  { program }: Translation,
): Map<string, { required: number; predicate: Predicate }> {
  return new Map(
    [...named].map(([name, schema]) => {
      const predicate = depth === undefined ? program.tester(schema) : program.counter(schema);
      return [name, { required: required.has(name) ? 1 : 0, predicate }];
    }),
  );
}

/** For a name that the node does not spell out: the patterns that it matches, or else `additionalProperties`. */
function otherMembers(node: SchemaNode, depth: Depth, translation: Translation): Visit {
  if (node.patternProperties === undefined) {
    const additional = translation.part(node.additionalProperties, depth);
    return (writer, _key, member) => writer.apply(additional, member);
  }
  const { program } = translation;
  const patterns = [...node.patternProperties].map(([source, schema]) => ({
    matches: patternMatcher(source),
    tester: program.tester(schema),
  }));
  const additional = node.additionalProperties && program.tester(node.additionalProperties);
  const fits = (key: string, member: unknown): boolean => {
    if (depth !== undefined && !census.add(member, depth)) return false;
    let isMatched = false;
    for (const { matches, tester } of patterns) {
      if (!matches(key)) continue;
      if (!tester.test(member)) return false;
      isMatched = true;
    }
    return isMatched || (additional?.test(member) ?? true);
  };
  return (writer, key, member) => writer.demand(_`${writer.use(fits)}(${key}, ${member})`);
}
