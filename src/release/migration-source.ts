import type { Node, ObjectExpression, ObjectProperty } from "@babel/types";
import { importedBy, nodesIn, parseScript } from "../workspace/source/syntax.js";
import { endedLike } from "./specifier.js";
import { literal } from "./upgrade/print.js";

/** A JSON file, or an export of a module. */
export interface Import {
  specifier: string;
  /** The export, for a module. */
  name?: string;
}

/** The text of a migration, with edits that leave all else in it as its author wrote it. */
export class MigrationSource {
  /** The argument of `defineContract`, if it is written out in the call. */
  readonly definition: ObjectExpression | undefined;
  readonly #statements: Node[];
  readonly #edits: { start: number; end: number; text: string }[] = [];

  constructor(readonly text: string) {
    const { program } = parseScript(text);
    this.#statements = program.body;
    this.definition = findDefinition(program);
  }

  textOf(node: Node): string {
    return this.text.slice(node.start as number, node.end as number);
  }

  replace(node: Node, text: string): void {
    this.#edits.push({ start: node.start as number, end: node.end as number, text });
  }

  /** Replaces an item of a list, and the comma after it, by lines that end in commas. */
  replaceItem(item: Node, lines: string): void {
    const end = item.end as number;
    // With nothing in its place, its line goes too.
    const start = lines === "" ? this.text.slice(0, item.start as number).trimEnd().length : (item.start as number);
    const text = lines.replaceAll("\n", `\n${this.#marginAt(start)}`);
    this.#edits.push({ start, end: end + (/^\s*,/.exec(this.text.slice(end))?.[0].length ?? 0), text });
  }

  /** What a variable stands for, if it is imported. */
  importOf(variable: Node | undefined): Required<Import> | undefined {
    return variable?.type === "Identifier" ? this.#imports.get(variable.name) : undefined;
  }

  /** The variable for an import. A new one is called `wanted`, or nearly so. */
  variableFor(wanted: string, { specifier, name }: Import): string {
    const sample = [...this.#imports.values()].find((each) => /^\..*(?<!\.json)$/.test(each.specifier))?.specifier;
    const path = endedLike(sample ?? ".js", specifier);
    const [known] = [...this.#imports].find(([, each]) => each.specifier === path && each.name === name) ?? [];
    if (known !== undefined) return known;
    const variable = this.#freshName(wanted);
    this.#addImport(variable, { specifier: path, ...(name !== undefined && { name }) });
    return variable;
  }

  get #imports(): Map<string, Required<Import>> {
    const imports = this.#statements.filter((each) => each.type === "ImportDeclaration");
    return new Map(
      imports.flatMap(({ source, specifiers }) =>
        specifiers.map((each) => [each.local.name, { specifier: source.value, name: importedBy(each) }] as const),
      ),
    );
  }

  /** Loads a file as the migration loads its last version, and after that. */
  #addImport(name: string, what: Import): void {
    const imports = this.#statements.filter((each) => each.type === "ImportDeclaration");
    const model = imports.findLast(({ source }) => /\d\.json$/.test(source.value));
    const requires = this.#statements.filter(
      (each) => (each.end as number) < (this.definition?.start as number) && /\brequire\(/.test(this.textOf(each)),
    );
    const last = model ?? imports.at(-1) ?? requires.at(-1);
    const statement =
      imports.length === 0 && last
        ? `const ${name} = require(${literal(what.specifier)})${what.name ? `.${what.name}` : ""};`
        : importStatement(name, what, model?.attributes?.length !== 0);
    if (last) this.#insert(this.#endOfLine(last.end as number), `\n${statement}`);
    else this.#insert(0, `${statement}\n`);
  }

  /** Adds members to an object that has some, each on a line of its own unless they may join the one that it has. */
  addMembers(object: ObjectExpression, members: readonly string[], isLong = false): void {
    const last = object.properties.at(-1) as Node;
    const isInline = object.loc?.end.line === last.loc?.end.line;
    const margin = this.#marginAt(last.start as number);
    if (isInline && !isLong && !members.some((member) => member.includes("\n"))) {
      this.#insert(last.end as number, members.map((member) => `, ${member}`).join(""));
      return;
    }
    const lines = (inner: string): string =>
      members.map((member) => `\n${member},`.replaceAll("\n", `\n${inner}`)).join("");
    if (isInline) {
      const inner = `${margin}  `;
      const first = object.properties[0] as Node;
      if (first.loc?.start.line === object.loc?.start.line) {
        this.#edits.push({ start: (object.start as number) + 1, end: first.start as number, text: `\n${inner}` });
      }
      this.#edits.push({ start: last.end as number, end: object.end as number, text: `,${lines(inner)}\n${margin}}` });
      return;
    }
    const comma = object.extra?.trailingComma as number | undefined;
    if (comma === undefined) this.#insert(last.end as number, ",");
    this.#insert(this.#endOfLine(comma === undefined ? (last.end as number) : comma + 1), lines(margin));
  }

  /** A name that the file does not use yet. */
  #freshName(wanted: string): string {
    return new RegExp(String.raw`\b${wanted.replaceAll("$", "\\$")}\b`).test(this.text)
      ? this.#freshName(`${wanted}_`)
      : wanted;
  }

  toString(): string {
    const newline = this.text.includes("\r\n") ? "\r\n" : "\n";
    return this.#edits
      .toSorted((a, b) => a.start - b.start)
      .reduceRight(
        (all, { start, end, text }) => all.slice(0, start) + text.replace(/\r?\n/g, newline) + all.slice(end),
        this.text,
      );
  }

  #insert(offset: number, text: string): void {
    this.#edits.push({ start: offset, end: offset, text });
  }

  /** Past a comment that ends the line, which belongs to what stands before it. */
  #endOfLine(offset: number): number {
    return offset + (/^[ \t]*\/\/.*/.exec(this.text.slice(offset))?.[0].length ?? 0);
  }

  #marginAt(offset: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
  }
}

/** `hasAttribute` counts for JSON. */
export function importStatement(variable: string, { specifier, name }: Import, hasAttribute: boolean): string {
  const clause =
    (name ?? "default") === "default" ? variable : `{ ${name === variable ? "" : `${name} as `}${variable} }`;
  return `import ${clause} from ${literal(specifier)}${hasAttribute && name === undefined ? ' with { type: "json" }' : ""};`;
}

export function keyOf(member: Node): string | undefined {
  if (!("key" in member) || ("computed" in member && member.computed)) return undefined;
  if (member.key.type === "Identifier") return member.key.name;
  return "value" in member.key ? String(member.key.value) : undefined;
}

export function propertyOf(object: ObjectExpression | undefined, key: string): ObjectProperty | undefined {
  const member = object?.properties.find((each) => keyOf(each) === key);
  return member?.type === "ObjectProperty" ? member : undefined;
}

/** An object whose members can all be seen: one with no spread and no computed key. */
export function literalIn(node: Node | undefined): ObjectExpression | undefined {
  const isPlain = node?.type === "ObjectExpression" && node.properties.every((member) => keyOf(member) !== undefined);
  return isPlain && node.properties.length > 0 ? node : undefined;
}

function findDefinition(program: Node): ObjectExpression | undefined {
  const [argument] = nodesIn(program).flatMap((node) =>
    node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "defineContract"
      ? node.arguments
      : [],
  );
  return argument?.type === "ObjectExpression" ? argument : undefined;
}
