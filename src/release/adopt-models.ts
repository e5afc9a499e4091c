import { parse } from "node:path";
import { InputError } from "../json/input-error.js";
import { readTypeFolders } from "../workspace/layout.js";
import type { Project } from "../workspace/settings/project.js";
import { checkTypeName } from "./adopt.js";
import { createModelContract, freePathOf } from "./contract.js";
import type { ModelAddress } from "./model/copy.js";
import { addressText, namesModel, openModel, recordModel } from "./model/record.js";
import { versionFrom } from "./numbering.js";
import type { Writer } from "./writer.js";

/** Starts a type with each model among the sources, and gives their names. */
export async function adoptModels(
  project: Project,
  request: { sources: readonly string[]; type?: string | undefined; version: string },
  writer: Writer,
): Promise<string[]> {
  const { root } = project;
  const models = await Promise.all(request.sources.filter(namesModel).map(openModel));
  const version = versionFrom(request.version).text;
  const taken = new Set(readTypeFolders(project).map(({ type }) => type));
  const starts = models.map((model) => {
    const type = checkTypeName(request.type ?? typeFor(model.address));
    if (taken.has(type)) {
      const command = `schemaferry release ${type} --model ${addressText(model.address)}`;
      throw new InputError(`There is a type ${type} already. Give another with --type, or run "${command}".`);
    }
    taken.add(type);
    freePathOf(root, type);
    return { type, model };
  });
  for (const { type, model } of starts) {
    await recordModel(root, type, version, model, writer);
    createModelContract(root, type, version, model.address, writer);
  }
  return starts.map(({ type }) => type);
}

/** `PurchaseOrderSchema` and `purchaseOrderV2` are both `purchase-order`. */
function typeFor({ path, name }: ModelAddress): string {
  return (name === "default" ? parse(path).name : name)
    .replace(/(?<=.)(?:_?(?:Schema|V\d+))+$/, "")
    .replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, "-")
    .toLowerCase();
}
