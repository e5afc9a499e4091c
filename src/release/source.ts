import { parse } from "@babel/parser";
import type { Node, ObjectExpression, ObjectProperty } from "@babel/types";

/** The text of a migration, with edits that leave all else in it as its author wrote it. */
export class MigrationSource {
  /** The argument of `defineContract`, if it is written out in the call. */
  readonly definition: ObjectExpression | undefined;
  readonly #statements: Node[];
  readonly #edits: { start: number; end: number; text: string }[] = [];

  constructor(readonly text: string) {
    const { program } = parse(text, {
      sourceType: "module",
      plugins: ["typescript", "deprecatedImportAssert"],
      attachComment: false,
    });
    this.#statements = program.body;
    this.definition = findDefinition(program);
  }

  textOf(node: Node): string {
    return this.text.slice(node.start as number, node.end as number);
  }

  replace(node: Node, text: string): void {
    this.#edits.push({ start: node.start as number, end: node.end as number, text });
  }

  /** Loads a JSON file as the migration loads its last version, and after that. */
  addImport(name: string, specifier: string): void {
    const imports = this.#statements.filter((each) => each.type === "ImportDeclaration");
    const model = imports.findLast(({ source }) => /\d\.json$/.test(source.value));
    const requires = this.#statements.filter(
      (each) => (each.end as number) < (this.definition?.start as number) && /\brequire\(/.test(this.textOf(each)),
    );
    const last = model ?? imports.at(-1) ?? requires.at(-1);
    const statement =
      imports.length === 0 && last
        ? `const ${name} = require(${JSON.stringify(specifier)});`
        : jsonImport(name, specifier, model?.attributes?.length !== 0);
    if (last) this.#insert(this.#endOfLine(last.end as number), `\n${statement}`);
    else this.#insert(0, `${statement}\n`);
  }

  /** Adds members to an object that has some, each on a line of its own unless all fit on the one that it has. */
  addMembers(object: ObjectExpression, members: readonly string[]): void {
    const last = object.properties.at(-1) as Node;
    const isInline = object.loc?.end.line === last.loc?.end.line;
    const margin = this.#marginAt(last.start as number);
    if (isInline && !members.some((member) => member.includes("\n"))) {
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

  append(text: string): void {
    this.#insert(this.text.length, `${this.text.endsWith("\n") ? "" : "\n"}\n${text}\n`);
  }

  /** A name that the file does not use yet. */
  freshName(wanted: string): string {
    return new RegExp(String.raw`\b${wanted}\b`).test(this.text) ? this.freshName(`${wanted}_`) : wanted;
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

export function jsonImport(name: string, specifier: string, hasAttribute: boolean): string {
  return `import ${name} from ${JSON.stringify(specifier)}${hasAttribute ? ' with { type: "json" }' : ""};`;
}

export function keyOf(member: Node): string | undefined {
  if (!("key" in member) || ("computed" in member && member.computed)) return undefined;
  return member.key.type === "Identifier"
    ? member.key.name
    : "value" in member.key
      ? String(member.key.value)
      : undefined;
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

function findDefinition(node: unknown): ObjectExpression | undefined {
  if (typeof node !== "object" || node === null) return undefined;
  const call = node as Node;
  if (call.type === "CallExpression" && call.callee.type === "Identifier" && call.callee.name === "defineContract") {
    const [argument] = call.arguments;
    return argument?.type === "ObjectExpression" ? argument : undefined;
  }
  return Object.values(node).reduce((found, child) => found ?? findDefinition(child), undefined);
}
