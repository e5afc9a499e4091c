import type { Contract } from "../runtime/contract.js";
import { escapeControls } from "../workspace/text.js";
import { declareTypes } from "../workspace/types/printer.js";

/** The types of a compiled module: of one contract, or of a registry, where each contract's have a namespace. */
export function declarationsOf(contracts: readonly Contract[], isRegistry: boolean): string {
  const names = new Set<string>();
  const namespaces = contracts.map(({ type }) => {
    const words = type.match(/[A-Za-z\d]+/g) ?? [];
    let name = `${words.map((word) => word[0]?.toUpperCase() + word.slice(1)).join("")}Types`.replace(/^(?=\d)/, "_");
    while (names.has(name)) name += "_";
    names.add(name);
    return name;
  });
  const all = namespaces.map((name) => `${name}.Contract`);
  const lines = isRegistry
    ? [
        ...contracts.flatMap((contract, index) => [
          `export namespace ${namespaces[index]} {`,
          ...typesOf(contract),
          "}",
        ]),
        `export const contracts: readonly [${all.join(", ")}];`,
        'export { createRegistry } from "schemaferry";',
        `declare const registry: schemaferry.Registry<(typeof contracts)[number]["type"], (typeof contracts)[number]>;`,
        "export default registry;",
      ]
    : [...contracts.flatMap(typesOf), "declare const contract: Contract;", "export default contract;"];
  const text = ['import type * as schemaferry from "schemaferry";', ...lines].join("\n\n");
  return `${text.split("\n").map(escapeControls).join("\n")}\n`;
}

function typesOf({ type, normalized, versions, table }: Contract): string[] {
  const aliases = versions.map(({ name }) => `V${name.replace(/^v/, "").replaceAll(/\D/g, "_")}`);
  const taken = new Set(aliases);
  const value = normalized.model === undefined ? normalized : normalized.output;
  const payloads = versions.map(({ name }, index) => `"${name}": ${aliases[index]}`);
  const written = table.accepts === undefined ? versions.map(({ name }) => `"${name}"`).join(" | ") : "string";
  const typing = `{ value: Normalized; input: unknown; payloads: { ${payloads.join("; ")} } }`;
  return [
    ...versions.flatMap(({ node }, index) => declareTypes(node, aliases[index] as string, taken)),
    ...(value ? declareTypes(value.node, "Normalized", taken) : ["export type Normalized = unknown;"]),
    `export type Contract = schemaferry.TypedContract<${JSON.stringify(type)}, ${written}, ${typing}>;`,
  ];
}
