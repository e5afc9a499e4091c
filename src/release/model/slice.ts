import type { ExportNamedDeclaration, ImportDeclaration, Node, Statement, StringLiteral } from "@babel/types";
import { importedBy, nameOf, namesBoundBy, nodesIn, parseScript, variablesIn } from "../../workspace/source/syntax.js";

/** An export of another module. `*` stands for all of them. */
export interface Need {
  specifier: string;
  name: string;
}

type Listing = ImportDeclaration | ExportNamedDeclaration;
type Specifier = Listing["specifiers"][number];

const CHANGES_CONTENTS = /^(?:add|set|delete|clear|push|pop|shift|unshift|splice)$/;

/** The part of a module that some of its exports need, as its author wrote it. */
export class Slice {
  readonly #statements: Statement[];
  /** Whole statements, and the specifiers of imports and exports. */
  readonly #kept = new Set<Node>();
  readonly #names = new Set<string>();
  readonly #exports = new Set<string>();

  constructor(
    private readonly text: string,
    path: string,
  ) {
    this.#statements = parseScript(text, path).program.body;
  }

  /** Keeps an export and all that it uses, and gives what that newly asks of other modules. */
  keep(name: string): Need[] {
    if (this.#exports.has(name)) return [];
    this.#exports.add(name);
    const isWanted = (exported: string): boolean => name === "*" || name === exported;
    const own = this.#statements.flatMap((statement): [Statement, Specifier?][] => {
      if (statement.type === "ExportDefaultDeclaration") return isWanted("default") ? [[statement]] : [];
      if (statement.type !== "ExportNamedDeclaration") return [];
      if (statement.declaration) return declaredBy(statement).some(isWanted) ? [[statement]] : [];
      return statement.specifiers.filter(({ exported }) => isWanted(nameOf(exported))).map((it) => [statement, it]);
    });
    const stars =
      own.length > 0 && name !== "*" ? [] : this.#statements.filter(({ type }) => type === "ExportAllDeclaration");
    for (const star of stars) this.#kept.add(star);
    return [
      ...own.flatMap(([statement, specifier]) => this.#keepPart(statement, specifier)),
      ...stars.map((star) => ({ specifier: (sourceOf(star) as StringLiteral).value, name })),
    ];
  }

  /** Why a copy would not behave as the original does, if something shows that. */
  get hazard(): string | undefined {
    const declarations = this.#statements.filter((each) => this.#kept.has(each));
    const located = declarations.flatMap(nodesIn).find(dependsOnLocation);
    if (located) return `it uses ${this.#textOf(located)}`;
    const changed = this.#statements
      .filter((each) => !this.#kept.has(each))
      .flatMap(nodesIn)
      .map(variableChangedBy);
    const state = [...declarations.flatMap(emptyCollectionsIn), ...changed].find(
      (name) => name && this.#names.has(name),
    );
    return state && `it reads ${state}, which the program changes as it runs`;
  }

  /** `relocate` gives the specifier for a module that was copied too. */
  print(relocate: (specifier: string) => string | undefined): string {
    const parts = this.#statements.flatMap((statement) => {
      const source = sourceOf(statement);
      const specifiers = "specifiers" in statement ? (statement.specifiers as Specifier[]) : [];
      const kept = specifiers.filter((each) => this.#kept.has(each));
      // A package that is imported for its effect may extend the library.
      const isSetup =
        statement.type === "ImportDeclaration" && specifiers.length === 0 && !/^\./.test(source?.value ?? "");
      if (!this.#kept.has(statement) && kept.length === 0 && !isSetup) return [];
      if (!source && specifiers.length === 0) {
        return `\n${this.text.slice((statement.leadingComments?.[0] ?? statement).start as number, statement.end as number)}\n`;
      }
      const moved = source && relocate(source.value);
      const from = source
        ? (moved ? JSON.stringify(moved) : this.#textOf(source)) +
          this.text.slice(source.end as number, statement.end as number)
        : "";
      const head =
        source && kept.length === specifiers.length
          ? this.text.slice(statement.start as number, source.start as number)
          : this.#headOf(statement as Listing, kept);
      return `${head}${from}\n`;
    });
    return parts.join("").trimStart();
  }

  #headOf(statement: Listing, kept: readonly Specifier[]): string {
    const isImport = statement.type === "ImportDeclaration";
    const isType = (isImport ? statement.importKind : statement.exportKind) === "type";
    const isListed = ({ type }: Specifier): boolean => type === "ImportSpecifier" || type === "ExportSpecifier";
    const [bare, listed] = [false, true].map((flag) =>
      kept.filter((each) => isListed(each) === flag).map((each) => this.#textOf(each)),
    ) as [string[], string[]];
    const clause = [...bare, ...(listed.length > 0 ? [`{ ${listed.join(", ")} }`] : [])].join(", ");
    return `${isImport ? "import" : "export"} ${isType ? "type " : ""}${clause}${statement.source ? " from " : ";"}`;
  }

  #keepPart(statement: Statement, specifier?: Specifier): Need[] {
    const part = specifier ?? statement;
    if (this.#kept.has(part)) return [];
    this.#kept.add(part);
    const source = sourceOf(statement);
    if (source && specifier) return [{ specifier: source.value, name: importedBy(specifier) }];
    return variablesIn(specifier && "local" in specifier ? specifier.local : statement).flatMap(({ name }) =>
      this.#keepName(name),
    );
  }

  #keepName(name: string): Need[] {
    if (this.#names.has(name)) return [];
    return this.#statements.flatMap((statement) => {
      const specifier =
        statement.type === "ImportDeclaration"
          ? statement.specifiers.find(({ local }) => local.name === name)
          : undefined;
      if (!specifier && !declaredBy(statement).includes(name)) return [];
      this.#names.add(name);
      return this.#keepPart(statement, specifier);
    });
  }

  #textOf({ start, end }: Node): string {
    return this.text.slice(start as number, end as number);
  }
}

const sourceOf = (statement: Statement): StringLiteral | undefined =>
  ("source" in statement && statement.source) || undefined;

const declarationIn = (statement: Statement): Node =>
  ("declaration" in statement && statement.declaration) || statement;

function declaredBy(statement: Statement): string[] {
  const declaration = declarationIn(statement);
  const holders = declaration.type === "VariableDeclaration" ? declaration.declarations : [declaration];
  return holders.flatMap((holder) => ("id" in holder ? namesBoundBy(holder.id) : []));
}

function dependsOnLocation(node: Node): boolean {
  if (node.type === "Identifier") return /^(?:require|__dirname|__filename)$/.test(node.name);
  return (
    node.type === "Import" ||
    node.type === "TSImportType" ||
    (node.type === "MetaProperty" && node.meta.name === "import")
  );
}

/** The variable that an expression such as `a = 1`, `a.b++` or `a.b.add(1)` changes. */
function variableChangedBy(node: Node): string | undefined {
  const rootOf = (part: Node): string | undefined =>
    part.type === "MemberExpression" ? rootOf(part.object) : namesBoundBy(part)[0];
  if (node.type === "AssignmentExpression") return rootOf(node.left);
  if (node.type === "UpdateExpression") return rootOf(node.argument);
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  return CHANGES_CONTENTS.test(nameOf(node.callee.property) ?? "") ? rootOf(node.callee) : undefined;
}

/** An empty collection that is exported is there for other modules to fill. */
function emptyCollectionsIn(statement: Statement): string[] {
  const declaration = declarationIn(statement);
  if (declaration === statement || declaration.type !== "VariableDeclaration") return [];
  return declaration.declarations.flatMap(({ id, init }) => {
    const parts =
      init?.type === "NewExpression" ? init.arguments : init?.type === "ArrayExpression" ? init.elements : undefined;
    return parts?.length === 0 ? namesBoundBy(id) : [];
  });
}
