import type { Code, JSONType, SchemaObject } from "ajv";
import { or } from "ajv/dist/compile/codegen/index.js";
import { census } from "../../json/parse/census.js";
import type { SchemaNode } from "../../schema/node.js";
import { OBJECT, TYPE_BY_NAME } from "../../schema/types.js";
import type { Predicate } from "../checks/check.js";
import type { Program } from "../program.js";
import { unionOf } from "../union.js";
import { _, type Depth, step } from "./step.js";
import type { Translation } from "./translate.js";

/** Up to here, comparing a tag with each constant is quicker than looking it up. */
const FEW_TAGS = 12;

/** `oneOf` or `anyOf`. A branch that a value's type or tag singles out is taken in place, and the rest through a call. */
export function unionStep(
  branches: readonly SchemaNode[],
  isExclusive: boolean,
  depth: Depth,
  translation: Translation,
): SchemaObject {
  const union = unionOf(branches);
  const types = [...TYPE_BY_NAME].filter(([name]) => name !== "integer");
  const tags = union.tag === undefined || union.constants(OBJECT).length > FEW_TAGS ? [] : union.constants(OBJECT);
  const shortcuts = new Map<SchemaNode, { types: JSONType[]; tags: (string | number | boolean)[] }>();
  const shortcutTo = ([branch, other]: readonly SchemaNode[]) =>
    branch && !other
      ? (shortcuts.get(branch) ?? shortcuts.set(branch, { types: [], tags: [] }).get(branch))
      : undefined;
  for (const [name, type] of types) shortcutTo(union.ofType(type))?.types.push(name as JSONType);
  for (const tag of tags) if (typeof tag !== "object") shortcutTo(union.tagged(tag))?.tags.push(tag);

  const cases = [...shortcuts].map(([branch, when]) => ({ ...when, schema: translation.part(branch, depth) }));
  const otherwise = unionPredicate(branches, isExclusive, depth !== undefined, translation.program);
  return step((writer) => {
    const { gen, data } = writer;
    const isTagged = union.tag !== undefined && tags.length > 0;
    const label = isTagged && gen.const("tag", _`${writer.is("object")} ? ${writer.member(union.tag)} : undefined`);
    gen.if(false);
    for (const { types, tags, schema } of cases) {
      const tests: Code[] = [...types.map((type) => writer.is(type)), ...tags.map((tag) => _`${label} === ${tag}`)];
      gen.elseIf(or(...tests));
      writer.apply(schema, data);
    }
    gen.else();
    writer.call(writer.use(otherwise), data, depth);
    gen.endIf();
  });
}

/** Where one candidate is left, the value is passed over only once. */
function unionPredicate(
  branches: readonly SchemaNode[],
  isExclusive: boolean,
  counts: boolean,
  program: Program,
): Predicate<unknown> {
  const union = unionOf(branches);
  // Asking for them now also makes them part of what `compile` covers.
  const alone = new Map(branches.map((branch) => [branch, counts ? program.counter(branch) : program.tester(branch)]));
  return {
    test(value) {
      const isScalar = typeof value !== "object";
      if (isScalar && typeof value !== "string" && typeof value !== "boolean" && !Number.isFinite(value)) return false;
      const candidates = union.candidates(value);
      if (candidates.length === 1) return (alone.get(candidates[0] as SchemaNode) as Predicate<unknown>).test(value);
      if (counts && !census.add(value, 0)) return false;
      let fitting = 0;
      for (const candidate of candidates) {
        if (program.tester(candidate).test(value) && (++fitting > 1 || !isExclusive)) break;
      }
      return fitting === 1;
    },
  };
}
