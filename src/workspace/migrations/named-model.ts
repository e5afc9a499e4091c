import { resolve } from "node:path";
import { InputError } from "../../json/input-error.js";
import { workingTree } from "../files/revision.js";
import { splitArgument } from "../schemas/argument.js";
import { ModelModule } from "./models.js";

/** Runs the module of `MODULE#Name`, and finds that model, or else its only one, among those that `isEligible`. */
export async function namedModel(
  argument: string,
  isEligible: (name: string) => boolean = () => true,
): Promise<{ module: ModelModule; path: string; name: string }> {
  const { path: typed, fragment } = splitArgument(argument);
  const path = resolve(typed);
  if (!workingTree.has(path)) throw new InputError(`Cannot read ${typed}: no such file`);
  const module = await ModelModule.load(path, workingTree);
  const names = [...module.models.keys()].filter(isEligible);
  const name = fragment ?? (names.length === 1 ? names[0] : undefined);
  if (name !== undefined && names.includes(name)) return { module, path, name };
  const choice = names.length > 0 ? `Name one, as in ${typed}#${names[0]}. It exports ${names.join(", ")}.` : "";
  const lack = fragment === undefined && choice ? "several models" : `no model${fragment ? ` named ${fragment}` : ""}`;
  throw new InputError(`${typed} exports ${lack}. ${choice}`.trim());
}
