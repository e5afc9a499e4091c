import { InputError } from "../json/input-error.js";
import { SchemaError } from "../schema/error.js";
import { Boundary } from "./boundary.js";
import { requireClosed } from "./closed.js";
import type { Contract, TypedContract } from "./contract.js";
import type { ContractForm } from "./contract-form.js";
import type { ContractVersion } from "./contract-version.js";
import type { ContractDefinition, DefinitionWith, Typing, TypingOf, VersionOf } from "./definition.js";
import { Layout } from "./layout.js";
import { limitsFrom } from "./limits.js";
import { link } from "./link.js";
import { outputFault } from "./model-output.js";
import { type Failure, type FailureCode, failureAt } from "./result.js";
import { RESULT_LIMITS } from "./result-limits.js";
import { type Carried, startsWithFunction } from "./route.js";
import { Routes } from "./routes.js";
import { standardSchema } from "./standard.js";
import { VersionTable } from "./version-table.js";

/**
 * Only `accepts` lets a contract read a version that it has not registered, and so cannot write. A definition whose
 * versions are optional was not inferred, and may have one.
 */
type Written<Types extends Typing, Given, Accepts> = [Accepts, Given] extends [undefined, Required<Given>]
  ? keyof Types["payloads"] & string
  : string;

/** Checks a definition and makes a contract of it. Unless it is consequential, its schemas wait for their first use. */
export function defineContract<
  Type extends string,
  Given = Partial<Record<VersionOf<Type>, unknown>>,
  Accepts extends string | undefined = undefined,
  Schema extends object | boolean = object | boolean,
>(
  definition: DefinitionWith<Type, Given, Accepts, Schema>,
): TypedContract<Type, Written<TypingOf<Type, Given, Schema>, Given, Accepts>, TypingOf<Type, Given, Schema>> {
  try {
    return build(definition as unknown as ContractDefinition) as never;
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof SchemaError) throw error;
    const name = typeof definition?.type === "string" ? `Contract "${definition.type}"` : "A contract";
    throw Object.assign(error, { message: `${name}: ${error.message}` });
  }
}

function build(definition: ContractDefinition): Contract {
  const { normalized, versions } = link(definition);
  const { type } = definition;
  const table = new VersionTable(type, versions, definition.accepts);
  const layout = new Layout(definition.layout);
  const routes = new Routes(type, normalized, layout);
  const limits = limitsFrom(definition.limits);
  const unversioned = table.get(definition.unversioned);
  if (definition.unversioned !== undefined && unversioned === undefined) {
    throw new InputError(`"unversioned" names ${definition.unversioned}, which is not registered`);
  }
  if (definition.consequential) {
    for (const { name, node } of versions) requireClosed(name, node);
    requireClosed("normalized", normalized.node);
  }

  function rejection(form: ContractForm, value: unknown, code: FailureCode, version: string): Failure | undefined {
    const within = form === normalized ? RESULT_LIMITS : limits;
    if (form.screen.test(value, within)) return undefined;
    return form.rejection(code, value, { type, version }, limits.maxIssues, within);
  }

  function unfit(value: unknown, to: ContractVersion): Failure | undefined {
    if (normalized.model === undefined) return rejection(normalized, value, "invalid_value", to.name);
    return outputFault(normalized, value, startsWithFunction(to), { type, version: to.name }, limits.maxIssues);
  }

  function downgrade(value: unknown, to: ContractVersion): Carried {
    if (to.isEmittable) return routes.down(to).carry(value, type, to.name, limits.maxIssues);
    const writable = versions.filter((each) => each.isEmittable).map((each) => each.name);
    const message = `Version ${to.name} of ${type} has no "downgrade". Versions that can be written: ${writable.join(", ") || "none"}.`;
    return failureAt("no_downgrader", "", message, { type, version: to.name });
  }

  let boundary: Boundary | undefined;
  const contract: Contract = {
    type,
    normalized,
    versions,
    newest: versions.at(-1) as ContractVersion,
    unversioned,
    layout,
    limits,
    consequential: definition.consequential ?? false,
    table,
    routes,
    ownLimits: definition.limits,
    "~standard": standardSchema(() => contract),

    normalize(input, options) {
      boundary ??= new Boundary([contract], undefined);
      return boundary.normalize(input, options);
    },

    emit(version, value) {
      const to = table.get(version);
      if (to === undefined) return table.refusal(version, "");
      const result = unfit(value, to) ?? downgrade(value, to);
      if (!result.ok) return result;
      return { ok: true, value: layout.wrap(result.value, type, version), payload: result.value, type, version };
    },

    convert(payload, fromName, toName) {
      const from = table.find(fromName);
      const to = table.get(toName);
      if (from === undefined || to === undefined) return table.refusal(from === undefined ? fromName : toName, "");
      const rejected = rejection(from, payload, "invalid_payload", fromName);
      if (rejected !== undefined) return rejected;
      const steps = routes.along(from, to);
      const result = (steps ?? (startsWithFunction(to) ? routes.up(from) : routes.toInput(from))).carry(
        payload,
        type,
        fromName,
        limits.maxIssues,
      );
      return steps === undefined && result.ok ? downgrade(result.value, to) : result;
    },

    compile() {
      const conditions = versions.flatMap(({ step }) => [...(step?.conditions.values() ?? [])]);
      for (const form of [normalized, ...versions, ...conditions]) form.validator.compile();
      for (const version of versions) routes.up(version);
    },
  };
  return contract;
}
