import { resolve } from "node:path";
import type { AnyTaskDefinition } from "../../agent/task/define.js";
import type { Side } from "../../compat/options.js";
import { classifyInput } from "../../compat/recognize.js";
import { InputError } from "../../json/input-error.js";
import { isPlainObject } from "../../json/value.js";
import { documentOf, type TextPosition } from "../../schema/document.js";
import { isModel, isTypeBox } from "../../schema/model.js";
import { SchemaSet } from "../../schema/schema-set.js";
import { type Revision, workingTree } from "../files/revision.js";
import { splitArgument } from "../schemas/argument.js";
import type { Policy } from "../settings/settings.js";
import { exportOfModel } from "../source/model-export.js";
import { type CompiledMigration, compileMigrations } from "./compile.js";
import { exportsOf } from "./load.js";

/** How far below an export a model is looked for, as in `export const tools = { search: { inputSchema } }`. */
const DEEPEST = 4;

/** A module of the user's as one revision has it, with its local imports from that revision. */
export class ModelModule {
  private constructor(
    readonly compiled: CompiledMigration,
    /** By the name of the export, with dots for members. */
    readonly models: ReadonlyMap<string, unknown>,
    private readonly revision: Revision,
  ) {}

  /** Runs the module's code. */
  static async load(path: string, revision: Revision): Promise<ModelModule> {
    const [compiled] = (await compileMigrations([path], revision)) as [CompiledMigration];
    const exports = await exportsOf(path, compiled.code);
    // esbuild makes `module.exports` the default export.
    const isCommonJs = /^export default require_\w+\(\);$/m.test(compiled.code);
    const models = modelsIn({ ...exports }, []).map(
      ([name, model]) => [isCommonJs ? name.replace(/^default\./, "") : name, model] as const,
    );
    return new ModelModule(compiled, new Map(models), revision);
  }

  /** One model as a side of a comparison. Throws a `SchemaError` where it has no JSON Schema. */
  side(name: string, { dialect, formats }: Policy): Side {
    const { file } = this.compiled;
    const shown = this.revision.nameOf(file);
    const value = exportOf(this.models.get(name), `${shown}#${name}`);
    const document = { ...documentOf(value, shown), base: `/${name}`, locate: () => this.positionOf(name) };
    return { set: new SchemaSet({ dialect, formats }), document, isSchema: true };
  }

  /** Where the export is declared. A model keeps no finer place. */
  private positionOf(name: string): TextPosition | undefined {
    const declared = name.split(".")[0];
    const lines = String(this.revision.read(this.compiled.file)).split("\n");
    const index = lines.findIndex((line) => /\b(?:const|let|var)\s+([^\s:=]+)/.exec(line)?.[1] === declared);
    return index < 0 ? undefined : { line: index + 1, column: 1 };
  }
}

function isTask(value: unknown): value is AnyTaskDefinition {
  return isPlainObject(value) && "validateResult" in value && "shapes" in value;
}

/** A task is compared as its contract, with its policy and each schema in its own direction. */
function exportOf(model: unknown, name: string): unknown {
  if (!isTask(model)) return exportOfModel(model, name);
  const [inputSchema, outputSchema] = [model.shapes.input, model.shapes.output].map(({ schema }) =>
    exportOfModel(schema, name),
  );
  return { ...model.contract, inputSchema, outputSchema };
}

function modelsIn(value: unknown, steps: readonly string[]): [string, unknown][] {
  // A contract has versions of its own, which the audit of its type answers for.
  if (isModel(value)) return value["~standard"].vendor === "schemaferry" ? [] : [[steps.join("."), value]];
  if (isTask(value) || isTypeBox(value)) return [[steps.join("."), value]];
  const members = steps.length > DEEPEST ? [] : membersOf(value);
  const inner = members.flatMap(([key, member]) => modelsIn(member, [...steps, key]));
  // Plain JSON Schemas count too. A shape such as `{ type: z.string() }` only looks like one.
  const mayBePlain = steps.length > 0 && members.length > 0 && isPlainObject(value);
  if (!mayBePlain || inner.some(([, model]) => isModel(model) || isTask(model))) return inner;
  return ["schema", "task", "tools"].includes(classifyInput(value).kind) ? [[steps.join("."), value]] : inner;
}

/** A class counts with its static members, inherited ones too, as in `class Dto extends createZodDto(Order)`. */
function membersOf(value: unknown): [string, unknown][] {
  if (value instanceof Map) return [...value].map(([key, member]) => [String(key), member]);
  if (typeof value === "function") {
    return [...new Map([...membersOf(Object.getPrototypeOf(value)), ...Object.entries(value)])];
  }
  // The namespace of a module, as `export * as orders` gives.
  const isNamespace = typeof value === "object" && value !== null && Object.getPrototypeOf(value) === null;
  return isPlainObject(value) || Array.isArray(value) || isNamespace ? Object.entries(value) : [];
}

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
