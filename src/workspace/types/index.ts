import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../json/input-error.js";
import type { SchemaNode } from "../../schema/node.js";
import { displayName, readIfPresent, writeAtomically } from "../files/disk.js";
import { readTypeFolders, type TypeFolder } from "../layout.js";
import { nodeOf, SchemaFiles } from "../schemas/schema-files.js";
import type { Project } from "../settings/project.js";
import { typesModule } from "./module.js";

/** Writes a type's file anew if it has one, and returns what to call it. */
export function refreshTypes(project: Project, type: string): string[] {
  return existsSync(pathOf(project, type)) ? writeTypes(project, [type]) : [];
}

/** The generated files that differ from what their schemas give now. A type with no such file is not stale. */
export function staleTypes(project: Project): { type: string; file: string }[] {
  const files = new SchemaFiles(project);
  return typeable(project).flatMap((entry) => {
    const path = pathOf(project, entry.type);
    // Git may have changed the line ends, and an editor added a byte order mark.
    const written = readIfPresent(path)?.toString().replaceAll("\r\n", "\n").trim();
    const isFresh = written === undefined || written === generate(entry, files).trim();
    return isFresh ? [] : [{ type: entry.type, file: displayName(path) }];
  });
}

/** Writes the files of the named types, or of all, and returns what to call them. */
export function writeTypes(project: Project, types: readonly string[] = []): string[] {
  const known = typeable(project);
  if (known.length === 0) throw new InputError('schemas/ holds no version to write types for. Run "schemaferry init".');
  const stranger = types.find((name) => !known.some(({ type }) => type === name));
  if (stranger !== undefined) {
    throw new InputError(
      `schemas/ has no version of "${stranger}". It has ${known.map(({ type }) => type).join(", ")}.`,
    );
  }
  const files = new SchemaFiles(project);
  // All are generated first, so that one schema that cannot be read leaves every file as it was.
  const modules = known
    .filter(({ type }) => types.length === 0 || types.includes(type))
    .map((entry) => [pathOf(project, entry.type), generate(entry, files)] as const);
  for (const [path, text] of modules) writeAtomically(path, text);
  return modules.map(([path]) => displayName(path));
}

function typeable(project: Project): TypeFolder[] {
  return readTypeFolders(project).filter(({ versions }) => versions.length > 0);
}

function pathOf({ root }: Project, type: string): string {
  return join(root, "migrations", `${type}.generated.ts`);
}

/** With no `normalized` file, the newest version is the normalized form. */
function generate({ type, versions, normalized }: TypeFolder, files: SchemaFiles): string {
  const compile = (path: string): SchemaNode => nodeOf(files.side(path));
  const nodes = new Map(versions.map(({ version, path }) => [version.text, compile(path)]));
  return typesModule(type, nodes, normalized ? compile(normalized) : ([...nodes.values()].at(-1) as SchemaNode));
}
