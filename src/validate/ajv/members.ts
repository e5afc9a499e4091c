import type { Name } from "ajv";
import { patternMatcher } from "../../automata/matcher.js";
import { census } from "../../json/parse/census.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { schemasOfMember } from "../members.js";
import { oncePer } from "../once.js";
import { _, below, type Depth, type Writer } from "./step.js";
import { tallyObject } from "./tally.js";
import type { Translation } from "./translate.js";

const FEW_NAMES = 40;

/** Writes the code for one member. */
type Visit = (writer: Writer, key: Name, member: Name) => void;

export function hasMemberRules(node: SchemaNode): boolean {
  const { properties, patternProperties, additionalProperties, propertyNames, required } = node;
  return (properties ?? patternProperties ?? additionalProperties ?? propertyNames ?? required) !== undefined;
}

/** One schema for each name that a node spells out. Making them anew for each function would unroll recursion forever. */
const namedMembers = oncePer((node: SchemaNode): ReadonlyMap<string, SchemaNode> => {
  const named = new Map<string, SchemaNode>();
  for (const name of new Set([...(node.properties?.keys() ?? []), ...(node.required ?? [])])) {
    const schemas = schemasOfMember(node, name);
    named.set(name, schemas.length === 1 ? (schemas[0] as SchemaNode) : derive(node, { allOf: schemas }));
  }
  return named;
});

/** The keywords about members, for a value that is an object. */
export function writeMembers(node: SchemaNode, depth: Depth, translation: Translation): (writer: Writer) => void {
  const named = namedMembers(node);
  const isOpen = depth === undefined && !node.patternProperties && !node.additionalProperties;
  const rules = {
    named,
    required: new Set(node.required),
    depth: below(depth),
    visitOther: isOpen ? undefined : otherMembers(node, below(depth), translation),
  };
  const members = (named.size <= FEW_NAMES ? byName : byKey)(rules, translation);
  const names = node.propertyNames && translation.part(node.propertyNames, undefined);
  return (writer) => {
    if (depth === undefined) members(writer, () => undefined);
    else tallyObject(writer, depth, (tallyKey) => members(writer, tallyKey));
    if (names) eachMember(writer, (key) => writer.apply(names, key));
  };
}

interface Rules {
  readonly named: ReadonlyMap<string, SchemaNode>;
  readonly required: ReadonlySet<string>;
  readonly depth: Depth;
  readonly visitOther: Visit | undefined;
}

type Members = (writer: Writer, tallyKey: (key: Name | string) => void) => void;

/** Loads each named member, and looks at the keys only if there are more of them than that found. */
function byName({ named, required, depth, visitOther }: Rules, translation: Translation): Members {
  const schemas = [...named].map(([name, schema]) => [name, translation.part(schema, depth)] as const);
  return (writer, tallyKey) => {
    const { gen, data } = writer;
    const left = gen.let("left", 0);
    for (const [name, schema] of schemas) {
      const member = gen.const("member", writer.member(name));
      gen.if(_`${member} !== undefined`).code(_`${left}--`);
      tallyKey(name);
      writer.apply(schema, member);
      if (required.has(name)) gen.else().return(false);
      gen.endIf();
    }
    if (visitOther === undefined) return;
    const other = (key: Name, member: Name): void => {
      tallyKey(key);
      visitOther(writer, key, member);
    };
    if (named.size === 0) return eachMember(writer, other);
    gen.forIn("key", data, () => gen.code(_`${left}++`));
    gen.if(_`${left} !== 0`, () =>
      eachMember(writer, (key, member) => gen.if(_`!${writer.use(named)}.has(${key})`, () => other(key, member))),
    );
  };
}

/** Looks each key up, so that time follows the value and not the schema. */
function byKey({ named, required, depth, visitOther }: Rules, { program }: Translation): Members {
  const table = new Map(
    [...named].map(([name, schema]) => {
      const predicate = depth === undefined ? program.tester(schema) : program.counter(schema);
      return [name, { required: required.has(name) ? 1 : 0, predicate }];
    }),
  );
  return (writer, tallyKey) => {
    const { gen } = writer;
    const found = gen.let("found", 0);
    eachMember(writer, (key, member) => {
      tallyKey(key);
      const entry = gen.const("entry", _`${writer.use(table)}.get(${key})`);
      gen.if(_`${entry} !== undefined`).code(_`${found} += ${entry}.required`);
      writer.call(_`${entry}.predicate`, member, depth);
      gen.else();
      visitOther?.(writer, key, member);
      gen.endIf();
    });
    writer.demand(_`${found} === ${required.size}`);
  };
}

function eachMember({ gen, data }: Writer, write: (key: Name, member: Name) => void): void {
  gen.forIn("key", data, (key) => {
    const member = gen.const("member", _`${data}[${key}]`);
    gen.if(_`${member} !== undefined && Object.prototype.hasOwnProperty.call(${data}, ${key})`, () =>
      write(key, member),
    );
  });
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
