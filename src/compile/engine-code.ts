import type { Contract } from "../runtime/contract.js";
import type { Form } from "../runtime/form.js";
import { reachableNodes } from "../schema/node.js";
import { Shapes } from "../schema/shapes.js";
import { HELPER_NAMES } from "../validate/ajv/step.js";
import { hasNumberChecks } from "../validate/checks/index.js";
import { type CompiledSchema, schemaKey } from "./engine.js";
import { formCode } from "./form-code.js";
import { literal, mapOfCode } from "./literal.js";
import { MatcherCode } from "./matcher-code.js";

const TARGETS = ["draft-07", "draft-2020-12"];

/** The module that stands in for `schemaferry` where these contracts are defined. Its imports are files of helpers/. */
export function engineCode(contracts: readonly Contract[]): string {
  const matchers = new MatcherCode();
  const forms = contracts.flatMap(formsOf);
  const shapes = new Shapes(forms.map(([{ node }]) => node));
  const shapeOfEach = forms.map(([{ node }]) => shapes.of(node));
  const originals = forms.map(([form, hasCode]) =>
    forms.findIndex(([other, has]) => has === hasCode && other.isCopyOf(form)),
  );
  const declarations = forms.flatMap(([{ node }, hasCode], index) => {
    const shape = shapeOfEach.indexOf(shapes.of(node));
    return originals[index] === index ? `const form${index} = ${formCode(node, shape, hasCode, matchers)};` : [];
  });
  const nodes = [...reachableNodes(...forms.map(([{ node }]) => node))];
  const hasOperations = contracts.some(({ versions }) => versions.some(({ step }) => step !== undefined));
  const hasModels = contracts.some(({ normalized, versions }) => [normalized, ...versions].some(({ model }) => model));
  const hasRanges = contracts.some(({ table }) => table.accepts !== undefined);
  return `
    import { ${HELPER_NAMES.join(", ")} } from "./core.js";
    import { buildContract, compiledEngine, Decimal, formatTest, tableMatcher } from "./core.js";
    ${importIf(hasOperations, "stepOf", "operations")}
    ${importIf(hasModels, "models", "models")}
    ${importIf(hasRanges, "rangeOf", "ranges")}
    ${importIf(
      nodes.some(({ anyOf, oneOf }) => anyOf ?? oneOf),
      "unions",
      "unions",
    )}
    ${importIf(nodes.some(hasNumberChecks), "addNumberChecks", "numbers")}
    ${[...matchers.imports].join("\n")}
    ${declarations.join("\n")}
    const engine = compiledEngine({
      forms: ${mapOfCode(forms.map(([{ title }], index) => [title, `form${originals[index]}`]))},
      toolkit: { ${matchers}, addNumberChecks, unions },
      schemas: ${literal(new Map(contracts.flatMap(schemasOf)))},
      rangeOf,
      models,
    });
    export const defineContract = (definition) => buildContract(definition, engine, stepOf);
    export { createRegistry, refuse } from "./core.js";`;
}

function importIf(isNeeded: boolean, name: string, helper: string): string {
  return isNeeded ? `import { ${name} } from "./${helper}.js";` : `const ${name} = undefined;`;
}

/** Every schema that a contract validates against, and whether it does so for each artifact. */
function formsOf({ normalized, versions }: Contract): [form: Form, hasCode: boolean][] {
  const usual = [
    ...[normalized, ...versions].map(({ screenForm }) => screenForm),
    ...versions.flatMap(({ step }) => [...(step?.conditions.values() ?? [])]),
  ];
  const rare = [...[normalized, ...versions].filter(({ model }) => model), normalized.output ?? []].flat();
  return [...usual.map((form): [Form, boolean] => [form, true]), ...rare.map((form): [Form, boolean] => [form, false])];
}

/** What the contract gives as a Standard JSON Schema. */
function schemasOf(contract: Contract): [key: string, schema: CompiledSchema][] {
  const written = (side: "input" | "output", target: string): CompiledSchema => {
    try {
      return JSON.stringify(contract["~standard"].jsonSchema[side]({ target }));
    } catch (error) {
      return { error: (error as Error).message };
    }
  };
  return (["input", "output"] as const).flatMap((side) =>
    TARGETS.map((target): [string, CompiledSchema] => [schemaKey(contract.type, side, target), written(side, target)]),
  );
}
