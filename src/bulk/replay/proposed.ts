import { InputError } from "../../json/input-error.js";
import { valueAt } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import { ContractForm } from "../../runtime/contract-form.js";
import type { Model } from "../../runtime/model.js";
import { STANDARD_ENGINE } from "../../runtime/standard-engine.js";
import { isModel } from "../../schema/model.js";
import type { SchemaNode } from "../../schema/node.js";
import type { CompiledMigration } from "../../workspace/migrations/compile.js";
import { exportsOf } from "../../workspace/migrations/load.js";
import { loadSchema, splitArgument } from "../../workspace/schemas/argument.js";
import type { Project } from "../../workspace/settings/project.js";

/** What records are held against. Where there is a model, it judges them, and `schema` is its export. */
export interface Proposed {
  schema: SchemaNode;
  model?: Model | undefined;
}

/** The schema argument as plain data, from which each thread loads it. */
export interface SchemaArgument {
  argument: string;
  project: Project;
  /** Set for `models.ts#Order`. */
  module: CompiledMigration | undefined;
  /** Set for a file of the registry, whose version may be `normalized`. */
  registered: { type: string; version: string } | undefined;
}

export async function loadProposed(named: SchemaArgument, contracts: readonly Contract[]): Promise<Proposed> {
  const { argument, project, module, registered } = named;
  if (module !== undefined) return exportedBy(module, named);
  const contract = contracts.find(({ type }) => type === registered?.type);
  const form = registered?.version === "normalized" ? contract?.normalized : contract?.table.get(registered?.version);
  // The file of a version that is a model is only its export.
  if (form?.model !== undefined) return { schema: form.node, model: form.model };
  const own = (form ?? contract?.newest)?.options;
  if (own === undefined) return { schema: loadSchema(argument, project) };
  // Any other file of the registry is read as its type's contract reads it.
  const { dialect = own.dialect, formats = own.formats ?? "assert" } = project.options;
  return { schema: loadSchema(argument, { ...project, options: { ...project.options, dialect, formats } }) };
}

async function exportedBy({ file, code }: CompiledMigration, { argument, project }: SchemaArgument): Promise<Proposed> {
  const { path, fragment } = splitArgument(argument);
  const exports = { ...(await exportsOf(file, code)) };
  const given = fragment === undefined ? undefined : valueAt(exports, fragment.split("."));
  if (!isModel(given) && !isJsonObject(given)) {
    const names = Object.keys(exports).filter((name) => isModel(exports[name]));
    throw new InputError(`Name a model that ${path} exports, as in ${path}#${names[0] ?? "NAME"}.`);
  }
  const { dialect, formats } = project.options;
  const { node, model } = new ContractForm(given, { dialect, formats }, argument, "the settings", STANDARD_ENGINE);
  return { schema: node, model };
}
