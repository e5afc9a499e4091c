import { resolve } from "node:path";
import type { Side } from "../../compat/options.js";
import { InputError } from "../../json/input-error.js";
import { splitArgument } from "../schemas/argument.js";
import { SchemaFiles } from "../schemas/schema-files.js";
import type { Project } from "../settings/project.js";

export type ModelSide = Side & { path: string; model: unknown };

/** The model that `MODULE#Name` names, or a module's only one. Nothing where the argument is no module. */
export async function openModel(argument: string, project: Project): Promise<ModelSide | undefined> {
  const { path: typed, fragment } = splitArgument(argument);
  if (!/\.[cm]?[jt]s$/.test(typed)) return undefined;
  const [path, files] = [resolve(typed), new SchemaFiles(project)];
  if (!files.revision.has(path)) throw new InputError(`There is no file ${typed}.`);
  const module = await (await import("./models.js")).ModelModule.load(path, files.revision);
  const names = [...module.models.keys()];
  const name = fragment ?? (names.length === 1 ? names[0] : undefined);
  if (name === undefined || !module.models.has(name)) {
    const known = names.length > 0 ? `Name one of its models, as in ${typed}#${names[0]}` : "It exports none";
    throw new InputError(`${argument} names no single model. ${known}.`);
  }
  return { ...module.side(name, files.policyOf(path)), path, model: module.models.get(name) };
}
