import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { inOwnDialect } from "../../compat/inputs/api-dialect.js";
import type { Side } from "../../compat/options.js";
import { classifySide } from "../../compat/recognize.js";
import { InputError } from "../../json/input-error.js";
import { childAt } from "../../json/pointer.js";
import type { SchemaNode } from "../../schema/node.js";
import type { Project } from "../settings/project.js";
import { SchemaFiles } from "./schema-files.js";

/** Splits `FILE#/pointer` at the first `#` that is not part of an existing file's name. */
export function splitArgument(argument: string): { path: string; fragment?: string } {
  const marks = [...argument.matchAll(/#/g)].map(({ index }) => index);
  if (marks.length === 0 || existsSync(argument)) return { path: argument };
  const mark = marks.find((index) => existsSync(argument.slice(0, index))) ?? marks[0];
  const [path, fragment] = [argument.slice(0, mark), argument.slice((mark as number) + 1)];
  return fragment === "" ? { path } : { path, fragment };
}

export function openArgument(argument: string, files: SchemaFiles): Side & { path: string } {
  const { path: typed, fragment } = splitArgument(argument);
  const path = resolve(typed);
  return { ...partOf(files.side(path), fragment), path };
}

/** The drafts disagree on `$defs` and `definitions`, so in an argument each stands for the one that the file has. */
export function partOf(side: Side, fragment: string | undefined): Side {
  const [, keyword, rest] = /^\/(\$defs|definitions)(\/.*)$/s.exec(fragment ?? "") ?? [];
  const other = keyword === "$defs" ? "definitions" : "$defs";
  const has = (name: string): boolean => childAt(side.document.value, name) !== undefined;
  return inOwnDialect({ ...side, fragment: keyword && !has(keyword) && has(other) ? `/${other}${rest}` : fragment });
}

/** The one schema that `FILE` or `FILE#/pointer` names, with its references resolved. */
export function loadSchema(argument: string, project: Project): SchemaNode {
  const side = openArgument(argument, new SchemaFiles(project));
  const { set, document, fragment } = side;
  const { kind, noun, pointer } = { pointer: undefined, ...classifySide(side) };
  if (kind === "schema") return set.compile(document, fragment);
  if (kind === "data") throw new InputError(`${document.name} holds no JSON Schema.`);
  const example = `${document.name}#${fragment ?? ""}${pointer ?? USUAL_POINTERS[kind] ?? "/NAME"}`;
  throw new InputError(`${document.name} holds ${noun}. Name one schema in it, as in ${example}.`);
}

const USUAL_POINTERS: Partial<Record<string, string>> = {
  tools: "/tools/0/inputSchema",
  task: "/outputSchema",
  "output-format": "/schema",
};

/** Whether an argument is `MODULE` or `MODULE#Name`. */
export const namesModel = (argument: string): boolean => /\.[cm]?[jt]sx?$/.test(splitArgument(argument).path);
