import type { Side } from "../../compat/options.js";
import { namesModel } from "../schemas/argument.js";
import { type Project, policiesOf } from "../settings/project.js";

export type ModelSide = Side & { path: string; model: unknown };

/** The model that `MODULE#Name` names, or a module's only one. Nothing where the argument is no module. */
export async function openModel(argument: string, project: Project): Promise<ModelSide | undefined> {
  if (!namesModel(argument)) return undefined;
  const { module, path, name } = await (await import("./models.js")).namedModel(argument);
  return { ...module.side(name, policiesOf(project)(path)), path, model: module.models.get(name) };
}
