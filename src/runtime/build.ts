import { Boundary } from "./boundary.js";
import type { Contract } from "./contract.js";
import type { ContractForm } from "./contract-form.js";
import type { ContractVersion } from "./contract-version.js";
import type { ContractDefinition } from "./definition.js";
import type { Engine } from "./engine.js";
import { Layout } from "./layout.js";
import { limitsFrom } from "./limits.js";
import { link } from "./link.js";
import type { StepMaker } from "./operation-step.js";
import { type Failure, type FailureCode, failureAt } from "./result.js";
import { RESULT_LIMITS } from "./result-limits.js";
import { type Carried, startsWithFunction } from "./route.js";
import { Routes } from "./routes.js";
import { standardSchema } from "./standard.js";
import { VersionTable } from "./version-table.js";

/** Makes a contract of a definition that was checked. */
export function buildContract(definition: ContractDefinition, engine: Engine, stepOf: StepMaker): Contract {
  const { normalized, versions } = link(definition, engine, stepOf);
  const { type } = definition;
  const table = new VersionTable(type, versions, definition.accepts, engine);
  const layout = new Layout(definition.layout);
  const routes = new Routes(type, normalized, layout);
  const limits = limitsFrom(definition.limits);
  const unversioned = table.get(definition.unversioned);

  function rejection(form: ContractForm, value: unknown, code: FailureCode, version: string): Failure | undefined {
    const within = form === normalized ? RESULT_LIMITS : limits;
    if (form.screen.test(value, within)) return undefined;
    return form.rejection(code, value, { type, version }, limits.maxIssues, within);
  }

  function unfit(value: unknown, to: ContractVersion): Failure | undefined {
    if (normalized.model === undefined) return rejection(normalized, value, "invalid_value", to.name);
    return engine.models.outputFault(
      normalized,
      value,
      startsWithFunction(to),
      { type, version: to.name },
      limits.maxIssues,
    );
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
