import type { SchemaNode } from "../../schema/node.js";

/** A TypeScript type. */
export interface Text {
  readonly code: string;
  /** Its outermost operator, which decides where it needs brackets. */
  readonly operator?: "|" | "&";
}

export const UNKNOWN: Text = { code: "unknown" };

export function union(parts: readonly Text[]): Text {
  if (parts.includes(UNKNOWN)) return UNKNOWN;
  const possible = parts.filter(({ code }) => code !== "never");
  if (possible.length <= 1) return possible[0] ?? { code: "never" };
  return { code: [...new Set(possible.map(({ code }) => code))].join(" | "), operator: "|" };
}

export function intersection(parts: readonly Text[]): Text {
  const telling = parts.filter((part) => part !== UNKNOWN);
  return telling.length <= 1 ? (telling[0] ?? UNKNOWN) : { code: telling.map(operand).join(" & "), operator: "&" };
}

export function operand({ code, operator }: Text): string {
  return operator === undefined ? code : `(${code})`;
}

export function keyOf(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
}

export function indent(code: string): string {
  return `  ${code.replaceAll("\n", "\n  ")}`;
}

/** A node's description as a doc comment that it cannot end, and in which `@` starts no directive. */
export function comment(node: SchemaNode | undefined): string {
  const { description, deprecated } = node?.source ?? {};
  const text = typeof description === "string" ? description.replaceAll("*/", "*\\/").replaceAll("@", "\\@") : "";
  const lines = [...text.split(/[\n\r\u2028\u2029]+/), deprecated === true ? "@deprecated" : ""]
    .map((line) => line.trim())
    .filter((line) => line !== "");
  if (lines.length <= 1) return lines.map((line) => `/** ${line} */\n`).join("");
  return `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */\n`;
}
