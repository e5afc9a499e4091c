import { parse } from "@babel/parser";
import type { File, Identifier, Node } from "@babel/types";

/** JavaScript or TypeScript. `name` tells whether it may hold JSX. */
export function parseScript(text: string, name = ""): File {
  return parse(text, {
    sourceType: "module",
    plugins: ["typescript", "deprecatedImportAssert", "decorators", ...(name.endsWith("x") ? (["jsx"] as const) : [])],
    tokens: true,
    // A function's source may use `super` or a private name without the class around it.
    errorRecovery: true,
  });
}

const isNode = (value: unknown): value is Node => typeof (value as Node | undefined)?.type === "string";

/** A node and all within it, but for the names of properties, which are no variables. */
export function nodesIn(root: Node): Node[] {
  const nodes = [root];
  for (const node of nodes) {
    const isComputed = "computed" in node && node.computed;
    for (const [field, held] of Object.entries(node)) {
      const isName = field === "key" || field === "property" || (node.type === "TSQualifiedName" && field === "right");
      if ((isName && !isComputed) || field.endsWith("Comments")) continue;
      for (const child of [held].flat()) if (isNode(child)) nodes.push(child);
    }
  }
  return nodes;
}

export function variablesIn(root: Node): Identifier[] {
  return nodesIn(root).filter((node) => node.type === "Identifier");
}

/** The variables that a name or a pattern such as `{ a, b: [c] }` binds. */
export function namesBoundBy(pattern: Node | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((each) => namesBoundBy("value" in each ? each.value : each));
    case "ArrayPattern":
      return pattern.elements.flatMap(namesBoundBy);
    case "AssignmentPattern":
      return namesBoundBy(pattern.left);
    case "RestElement":
      return namesBoundBy(pattern.argument);
    default:
      return [];
  }
}

/** A name in an import or an export, which may be a string. */
export function nameOf(node: Node): string {
  return node.type === "StringLiteral" ? node.value : (node as Identifier).name;
}

/** The export that a specifier takes from another module. `*` stands for all of them. */
export function importedBy(specifier: Node): string {
  if (specifier.type === "ImportSpecifier") return nameOf(specifier.imported);
  if (specifier.type === "ExportSpecifier") return nameOf(specifier.local);
  return specifier.type.endsWith("DefaultSpecifier") ? "default" : "*";
}
