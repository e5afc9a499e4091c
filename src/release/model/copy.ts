import { extname, parse } from "node:path";
import { InputError } from "../../json/input-error.js";
import { displayName, readIfPresent } from "../../workspace/files/disk.js";
import { endedLike, resolveImport } from "../specifier.js";
import { Slice } from "./slice.js";

/** Where a model is exported. */
export interface ModelAddress {
  /** Absolute. */
  path: string;
  name: string;
}

/**
 * By file name: the source of a model and of all that it uses in the project, to lie in one folder. The model's own
 * module comes first. Throws an `InputError` with the reason where a copy would not do what the model does.
 */
export async function copyOf({ path, name }: ModelAddress, header: string): Promise<Map<string, string>> {
  const modules = new Map<string, { file: string; text: string; slice?: Slice; imports: Map<string, string> }>();
  const needs = [{ path, name }];
  for (const need of needs) {
    if (!modules.has(need.path)) {
      const text = new TextDecoder().decode(readIfPresent(need.path));
      const file = freeName(need.path, [...modules.values()]);
      const slice = extname(file) === ".json" ? undefined : sliceOf(text, need.path);
      modules.set(need.path, { file, text, ...(slice && { slice }), imports: new Map() });
    }
    const { slice, imports } = modules.get(need.path) ?? {};
    for (const { specifier, name } of slice?.keep(need.name) ?? []) {
      const found = imports?.get(specifier) ?? (await resolveImport(specifier, need.path));
      if (found === undefined) continue;
      imports?.set(specifier, found);
      needs.push({ path: found, name });
    }
  }
  return new Map(
    [...modules.values()].map(({ file, text, slice, imports }) => {
      const hazard = slice?.hazard;
      if (hazard !== undefined) throw new InputError(hazard);
      const relocate = (specifier: string): string | undefined => {
        const target = modules.get(imports.get(specifier) ?? "");
        return target && endedLike(specifier.startsWith(".") ? specifier : ".js", `./${target.file}`);
      };
      return [file, slice ? `${header}\n${slice.print(relocate) || "export {};\n"}` : text];
    }),
  );
}

function sliceOf(text: string, path: string): Slice {
  try {
    return new Slice(text, path);
  } catch (error) {
    throw error instanceof SyntaxError
      ? new InputError(`${displayName(path)} cannot be parsed: ${error.message}`)
      : error;
  }
}

function freeName(path: string, others: readonly { file: string }[]): string {
  const { name, ext } = parse(path);
  const isTaken = (stem: string): boolean =>
    others.some(({ file }) => parse(file).name.toLowerCase() === stem.toLowerCase());
  let stem = name;
  for (let count = 2; isTaken(stem); count++) stem = `${name}-${count}`;
  return stem + ext;
}
