import { appendExcerpt } from "../../json/excerpt.js";
import { getOwn, isJsonObject, type JsonValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { NO_TYPE, OBJECT, typeOf } from "../../schema/types.js";
import { hasMember } from "../members.js";
import { conjunctsOf, type Union, unionOf } from "../union.js";
import { mustBeOfType, mustBeOneOf, preview } from "../wording.js";
import type { Explanation } from "./explanation.js";

/** Whether a node is part of what an `unevaluated*` keyword is rewritten to. */
export function isRewritten(node: SchemaNode): boolean {
  return node.source === undefined && node.keyword?.startsWith("unevaluated") === true;
}

/** Reports the branch that was meant, not all of them. Says whether the union holds. */
export function explainUnion(
  explanation: Explanation,
  node: SchemaNode,
  keyword: "anyOf" | "oneOf",
  value: JsonValue,
  path: string,
): boolean {
  const union = unionOf(node[keyword] ?? []);
  const candidates = union.candidates(value);
  const fitting = candidates.filter((branch) => explanation.holds(branch, value));
  if (fitting.length === 1 || (fitting.length > 1 && keyword === "anyOf")) return true;

  if (fitting.length > 1) {
    const [first, second] = fitting.slice(0, 2).map((branch) => union.branches.indexOf(branch));
    explanation.report(path, keyword, `Must fit exactly one branch of "oneOf", and fits ${first} and ${second}.`);
  } else if (isRewritten(node)) {
    // The first branch is the keyword's own demand, and the others are the ways to be spared it.
    explanation.explain(union.branches[0] as SchemaNode, value, path);
  } else if (candidates.length === 0) {
    explainMiss(explanation, union, value, path);
  } else {
    const scores = candidates.map((branch) => (candidates.length === 1 ? 0 : likeness(explanation, branch, value)));
    const best = scores.indexOf(scores.reduce((a, b) => Math.max(a, b)));
    explanation.explain(candidates[best] as SchemaNode, value, path);
  }
  return false;
}

/** For a value whose type, constant or tag rules out every branch. */
function explainMiss(explanation: Explanation, union: Union, value: JsonValue, path: string): void {
  const { types, tag } = union;
  const type = typeOf(value);
  if (types !== NO_TYPE && !(types & type)) {
    explanation.report(path, "type", mustBeOfType(types, value));
  } else if (tag === undefined || !isJsonObject(value)) {
    explanation.report(path, "enum", mustBeOneOf(union.constants(type)));
  } else {
    const [code, start] = hasMember(value, tag) ? ["enum", ""] : ["required", `${preview(tag)} is required. `];
    explanation.report(appendExcerpt(path, tag), code, start + mustBeOneOf(union.constants(OBJECT)));
  }
}

/** How much a value looks like a branch, by one level: the members that it declares and lacks, the items that fit. */
function likeness(explanation: Explanation, branch: SchemaNode, value: JsonValue): number {
  let score = 0;
  for (const node of conjunctsOf(branch)) {
    if (Array.isArray(value)) {
      score += value.filter((item, index) => {
        const schema = node.prefixItems?.[index] ?? node.items;
        return schema !== undefined && explanation.holds(schema, item);
      }).length;
    } else if (isJsonObject(value)) {
      for (const [name, schema] of node.properties ?? []) {
        const member = getOwn(value, name);
        if (member !== undefined) score += explanation.holds(schema, member) ? 2 : 1;
      }
      score -= node.required?.filter((name) => !hasMember(value, name)).length ?? 0;
    }
  }
  return score;
}
