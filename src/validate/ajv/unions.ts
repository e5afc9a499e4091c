import { _, or, type SchemaObject } from "ajv";
import { ANY_TYPE, ARRAY, BOOLEAN, NO_TYPE, NULL, NUMBER, OBJECT, STRING, type TypeSet } from "../../schema/types.js";
import type { Depth } from "../evaluate.js";
import type { Plan } from "../plan.js";
import type { Union } from "../union.js";
import { countValue } from "./counting.js";
import { depthCode, step, type Writer } from "./step.js";
import type { Translation } from "./translation.js";

/** Up to here, comparing a tag with each constant is quicker than looking it up. */
const FEW_TAGS = 24;
/** Up to here, trying each branch is quicker than ruling some out. */
const FEW_BRANCHES = 6;

/** `oneOf` or `anyOf`. A branch that a value's type or tag singles out is taken in place, and the rest are tried. */
export function unionStep(plan: Plan, union: Union<Plan>, depth: Depth, translation: Translation): SchemaObject {
  const { tag } = union;
  const shortcuts = new Map<Plan, { types: TypeSet; tags: (string | number | boolean)[] }>();
  const shortcutTo = ([branch, other]: readonly Plan[]) =>
    branch && !other && translation.isWarm(branch)
      ? (shortcuts.get(branch) ?? shortcuts.set(branch, { types: NO_TYPE, tags: [] }).get(branch))
      : undefined;
  let typesLeft = ANY_TYPE;
  for (const type of [STRING, NUMBER, BOOLEAN, OBJECT, ARRAY, NULL]) {
    const shortcut = shortcutTo(union.ofType(type));
    if (shortcut === undefined) continue;
    shortcut.types |= type;
    typesLeft &= ~type;
  }
  const labels = union.constants(OBJECT).filter((label) => union.tagged(label).some(translation.isWarm));
  for (const label of labels.slice(0, FEW_TAGS)) {
    if (typeof label !== "object") shortcutTo(union.tagged(label))?.tags.push(label);
  }

  const cases = [...shortcuts].map(([branch, when]) => ({ ...when, schema: translation.part(branch, depth) }));
  const left = union.ofType(typesLeft);
  const otherwise =
    tag === undefined && left.length <= FEW_BRANCHES
      ? tryEach(left, union.isExclusive, depth, translation)
      : lookUp(plan, union, depth);
  return step((writer) => {
    const { gen } = writer;
    const label = tag !== undefined && gen.const("tag", _`${writer.is(OBJECT)} ? ${writer.member(tag)} : undefined`);
    gen.if(false);
    for (const { types, tags, schema } of cases) {
      gen.elseIf(or(...(types === NO_TYPE ? [] : [writer.is(types)]), ...tags.map((each) => _`${label} === ${each}`)));
      writer.apply(schema);
    }
    gen.else();
    otherwise(writer);
    gen.endIf();
  });
}

function tryEach(branches: readonly Plan[], isExclusive: boolean, depth: Depth, translation: Translation) {
  const schemas = branches.map((branch) => translation.trial(branch));
  return (writer: Writer): void => {
    const { gen } = writer;
    if (depth !== undefined && schemas.length > 0) countValue(writer, ANY_TYPE, depth);
    const fitting = gen.let("fitting", 0);
    for (const schema of schemas) {
      gen.if(_`${fitting} < ${isExclusive ? 2 : 1}`, () => gen.if(writer.attempt(schema), _`${fitting}++`));
    }
    writer.demand(_`${fitting} === 1`);
  };
}

function lookUp(plan: Plan, union: Union<Plan>, depth: Depth) {
  return (writer: Writer): void => {
    const { data } = writer;
    writer.leadsTo(union.branches);
    writer.leadsTo(union.branches, depth);
    const index = writer.use(plan, union, _`.unions[${plan.unions.indexOf(union)}]`);
    writer.demand(_`${writer.helper("unionHolds")}(${index}, ${data}, this, ${depthCode(depth)})`);
  };
}
