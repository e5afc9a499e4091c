import { _ } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { reachableNodes, type SchemaNode } from "../schema/node.js";
import { ANY_TYPE, NO_TYPE } from "../schema/types.js";
import { FunctionTranslation } from "../validate/ajv/function.js";
import { createAjv } from "../validate/ajv/generator.js";
import { type Plan, Program } from "../validate/plan.js";
import { STANDARD_TOOLKIT } from "../validate/standard-toolkit.js";
import { target } from "../view/parts.js";
import { literal } from "./literal.js";
import type { MatcherCode } from "./matcher-code.js";

/** A `CompiledForm`: the nodes, which explain failures, and the code that validates, unless that is left to a model. */
export function formCode(root: SchemaNode, shape: number, hasCode: boolean, matchers: MatcherCode): string {
  const nodes = [...reachableNodes(root)];
  const numbers = new Map(nodes.map((node, index) => [node, index]));
  for (const { pattern, format, patternProperties } of nodes) {
    for (const source of patternProperties?.keys() ?? []) matchers.addPattern(source);
    if (pattern !== undefined) matchers.addPattern(pattern);
    if (format !== undefined) matchers.addFormat(format);
  }
  return `{
    size: ${nodes.length},
    shape: ${shape},
    fields: (nodes) => ${literal(nodes.map(fieldsOf), (node) => `nodes[${numbers.get(node)}]`)},
    link(planAt) { ${hasCode ? validatorCode(root, numbers) : ""} },
  }`;
}

/** What a node asserts, and as much of its source as the wording of an issue depends on. */
function fieldsOf(node: SchemaNode): object {
  const {
    id: _id,
    document: _document,
    parent: _parent,
    member: _member,
    isLeaf: _isLeaf,
    dialect: _dialect,
    source,
    keyword,
    types,
    ...assertions
  } = node;
  const isUnevaluated = keyword?.startsWith("unevaluated");
  const marks = {
    const: source?.const === undefined ? undefined : true,
    nullable: (source?.nullable ?? source?.["x-nullable"]) === true || undefined,
  };
  return {
    ...assertions,
    target: target(node) === node ? undefined : target(node),
    types: types === ANY_TYPE ? undefined : types,
    keyword: types === NO_TYPE || isUnevaluated ? keyword : undefined,
    source: source && (marks.const ?? marks.nullable ?? isUnevaluated) ? marks : undefined,
  };
}

/** The root's counter and every function that it leads to, as the generator of hot validators writes them. */
function validatorCode(root: SchemaNode, numbers: ReadonlyMap<SchemaNode, number>): string {
  const functions = new Map<string, readonly [plan: Plan, counts: boolean]>();
  const slotOf = (plan: Plan, counts: boolean): string =>
    `planAt(${numbers.get(plan.node)}).${counts ? "counter" : "tester"}`;
  const need = (plan: Plan, counts: boolean): void => {
    if (!plan.prepare().isLeaf) functions.set(slotOf(plan, counts), [plan, counts]);
  };
  const ajv = createAjv({ codeOf: (plan) => _`planAt(${numbers.get(plan.node)})`, need }, { source: true });
  need(new Program(STANDARD_TOOLKIT).planOf(root), true);

  const links: string[] = [];
  const names: Record<string, string> = {};
  for (const [slot, [plan, counts]] of functions) {
    const name = `function${links.length}`;
    ajv.addSchema(new FunctionTranslation(true).whole(plan, counts), name).getSchema(name);
    names[name] = name;
    links.push(`${slot} = exports.${name};`);
  }
  return `const exports = {}; ${standalone.default(ajv, names)}\n${links.join("\n")}`;
}
