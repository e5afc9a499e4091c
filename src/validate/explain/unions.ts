import { getOwn } from "../../json/value.js";
import { NO_TYPE, OBJECT, type TypeSet } from "../../schema/types.js";
import { conjuncts } from "../../view/parts.js";
import { hasMember, holds, type Members, typeOfJson } from "../evaluate.js";
import type { Pass } from "../pass.js";
import { isRewritten, type Plan, type UnionFault, type UnionTools } from "../plan.js";
import { Union } from "../union.js";
import { mustBeOfType, mustBeOneOf, preview } from "../wording.js";

export const UNION_TOOLS: UnionTools = { create: (branches, isExclusive) => new Union(branches, isExclusive), judge };

function judge(plan: Plan, union: Union<Plan>, value: unknown, pass: Pass): Plan | UnionFault {
  const { branches } = union;
  const type = typeOfJson(value);
  const candidates = union.candidates(value, type);
  const [one, other] =
    union.isExclusive && candidates.length > 1 ? candidates.filter((branch) => holds(branch, value, pass)) : [];
  if (one !== undefined && other !== undefined) {
    const [first, second] = [branches.indexOf(one), branches.lastIndexOf(other)];
    return { code: "oneOf", message: `Must fit exactly one branch of "oneOf", and fits ${first} and ${second}.` };
  }
  // The first branch is the keyword's own demand, and the others are the ways to be spared it.
  if (isRewritten(plan.node)) return branches[0] as Plan;
  if (candidates.length < 2) return candidates[0] ?? missOf(union, value, type);
  const scores = candidates.map((branch) => likeness(branch, value, pass));
  return candidates[scores.indexOf(scores.reduce((a, b) => Math.max(a, b)))] as Plan;
}

/** For a value whose type, constant or tag rules out every branch. */
function missOf(union: Union<Plan>, value: unknown, type: TypeSet): UnionFault {
  const { types, tag } = union;
  if (types !== NO_TYPE && !(types & type)) return { code: "type", message: mustBeOfType(types, value) };
  const message = mustBeOneOf(union.constants(type));
  if (tag === undefined || type !== OBJECT) return { code: "enum", message };
  return hasMember(value as Members, tag)
    ? { code: "enum", message, key: tag }
    : { code: "required", message: `${preview(tag)} is required. ${message}`, key: tag };
}

/** How much a value looks like a branch, by one level: the members that it declares and lacks, the items that fit. */
function likeness({ node: branch, program }: Plan, value: unknown, pass: Pass): number {
  let score = 0;
  for (const node of conjuncts([branch])) {
    if (Array.isArray(value)) {
      score += value.filter((item, index) => {
        const schema = node.prefixItems?.[index] ?? node.items;
        return schema !== undefined && holds(program.planOf(schema), item, pass);
      }).length;
    } else if (typeOfJson(value) === OBJECT) {
      for (const [name, schema] of node.properties ?? []) {
        const member = getOwn(value as Members, name);
        if (member !== undefined) score += holds(program.planOf(schema), member, pass) ? 2 : 1;
      }
      score -= node.required?.filter((name) => !hasMember(value as Members, name)).length ?? 0;
    }
  }
  return score;
}
