import { _, or, type SchemaObject } from "ajv";
import { ARRAY, BOOLEAN, NO_TYPE, NULL, NUMBER, OBJECT, STRING, type TypeSet } from "../../schema/types.js";
import type { Plan } from "../plan.js";
import type { Union } from "../union.js";
import { type Depth, PASS, step } from "./step.js";
import type { Translation } from "./translation.js";

/** Up to here, comparing a tag with each constant is quicker than looking it up. */
const FEW_TAGS = 12;

/** `oneOf` or `anyOf`. A branch that a value's type or tag singles out is taken in place, and the rest through a call. */
export function unionStep(plan: Plan, union: Union<Plan>, depth: Depth, translation: Translation): SchemaObject {
  const { tag } = union;
  const shortcuts = new Map<Plan, { types: TypeSet; tags: (string | number | boolean)[] }>();
  const shortcutTo = ([branch, other]: readonly Plan[]) =>
    branch && !other && translation.isWarm(branch)
      ? (shortcuts.get(branch) ?? shortcuts.set(branch, { types: NO_TYPE, tags: [] }).get(branch))
      : undefined;
  for (const type of [STRING, NUMBER, BOOLEAN, OBJECT, ARRAY, NULL]) {
    const shortcut = shortcutTo(union.ofType(type));
    if (shortcut) shortcut.types |= type;
  }
  const labels = union.constants(OBJECT).filter((label) => union.tagged(label).some(translation.isWarm));
  for (const label of labels.slice(0, FEW_TAGS)) {
    if (typeof label !== "object") shortcutTo(union.tagged(label))?.tags.push(label);
  }

  const cases = [...shortcuts].map(([branch, when]) => ({ ...when, schema: translation.part(branch, depth) }));
  return step((writer) => {
    const { gen, data } = writer;
    const label = tag !== undefined && gen.const("tag", _`${writer.is(OBJECT)} ? ${writer.member(tag)} : undefined`);
    gen.if(false);
    for (const { types, tags, schema } of cases) {
      gen.elseIf(or(...(types === NO_TYPE ? [] : [writer.is(types)]), ...tags.map((each) => _`${label} === ${each}`)));
      writer.apply(schema);
    }
    gen.else();
    const others = writer.use(plan, union, _`.unions[${plan.unions.indexOf(union)}]`);
    writer.demand(
      depth === undefined
        ? _`${writer.helper("unionHolds")}(${others}, ${data}, ${PASS})`
        : _`${writer.helper("unionCounts")}(${others}, ${data}, ${depth}, ${PASS})`,
    );
    gen.endIf();
  });
}
