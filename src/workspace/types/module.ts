import type { SchemaNode } from "../../schema/node.js";
import { escapeControls } from "../text.js";
import { declareTypes } from "./printer.js";

const HEADER = '// Written by "schemaferry types" from the files in schemas/. Edit those, and run it again.';

/** The text of a `*.generated.ts` file, which types the contract of `type` wherever it is defined or used. */
export function typesModule(type: string, versions: ReadonlyMap<string, SchemaNode>, normalized: SchemaNode): string {
  const aliasOf = (version: string): string => `V${version.replace(/^v/, "").replaceAll(/\D/g, "_")}`;
  const taken = new Set([...versions.keys()].map(aliasOf));
  const declarations = [
    ...[...versions].flatMap(([version, node]) => declareTypes(node, aliasOf(version), taken)),
    ...declareTypes(normalized, "Normalized", taken),
  ];
  const entries = [...versions.keys()].map((version) => `        "${version}": ${aliasOf(version)};`);
  const augmentation = `declare module "schemaferry" {
  interface ContractTypes {
    ${JSON.stringify(type)}: {
      normalized: Normalized;
      versions: {
${entries.join("\n")}
      };
    };
  }
}`;
  const lines = [HEADER, ...declarations, augmentation].join("\n\n").split("\n");
  return `${lines.map(escapeControls).join("\n")}\n`;
}
