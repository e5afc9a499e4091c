import { parse } from "node:path";
import { remembered } from "../../collections/once.js";
import { InputError } from "../../json/input-error.js";
import { displayName, readIfPresent } from "../../workspace/files/disk.js";
import { freeName } from "../../workspace/text.js";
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
  const isTaken = (stem: string): boolean =>
    [...modules.values()].some(({ file }) => parse(file).name.toLowerCase() === stem.toLowerCase());
  const needs = [{ path, name }];
  for (const need of needs) {
    const { slice, imports } = remembered(modules, need.path, () => {
      const { name: stem, ext } = parse(need.path);
      const text = new TextDecoder().decode(readIfPresent(need.path));
      const slice = ext === ".json" ? undefined : sliceOf(text, need.path);
      return { file: freeName(stem, isTaken, "-") + ext, text, slice, imports: new Map() };
    });
    for (const { specifier, name } of slice?.keep(need.name) ?? []) {
      const found = imports.get(specifier) ?? (await resolveImport(specifier, need.path));
      if (found === undefined) continue;
      imports.set(specifier, found);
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
    if (!(error instanceof SyntaxError)) throw error;
    throw new InputError(`${displayName(path)} cannot be parsed: ${error.message}`);
  }
}
