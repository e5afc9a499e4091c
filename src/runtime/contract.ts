import type { StandardSchemaV1 } from "@standard-schema/spec";
import { InputError } from "../json/input-error.js";
import { SchemaError } from "../schema/error.js";
import { Boundary, type ReadOptions } from "./boundary.js";
import { requireClosed } from "./closed.js";
import type { ContractVersion } from "./contract-version.js";
import type { ContractDefinition, NormalizedOf, PayloadOf, VersionOf } from "./definition.js";
import { Form } from "./form.js";
import { Layout } from "./layout.js";
import { type Limits, limitsFrom } from "./limits.js";
import { linkVersions } from "./link.js";
import { type Emitted, type Failure, type FailureCode, failure, failureAt, type Normalized } from "./result.js";
import { type Carried, RESULT_LIMITS } from "./route.js";
import { Routes } from "./routes.js";
import { standardSchema } from "./standard.js";
import { VersionTable } from "./version-table.js";

export type NormalizeResult<Type extends string = string> =
  (Type extends string ? Normalized<Type, NormalizedOf<Type>, VersionOf<Type>> : never) | Failure;

export type EmitResult<Type extends string = string, Name extends string = string> =
  Emitted<Type, PayloadOf<Type, Name>, Name> | Failure;

/** Every supported version of one type of artifact, and the ways between them and the normalized form. */
export interface Contract<Type extends string = string, Value = unknown> extends StandardSchemaV1<unknown, Value> {
  readonly type: Type;
  readonly normalized: Form;
  /** Oldest first. */
  readonly versions: readonly ContractVersion[];
  readonly newest: ContractVersion;
  /** The version of artifacts that have none. */
  readonly unversioned: ContractVersion | undefined;
  readonly layout: Layout;
  readonly limits: Limits;
  readonly consequential: boolean;
  /** Looks versions up by name. */
  readonly table: VersionTable;
  readonly routes: Routes;
  /** The limits that the definition itself sets. */
  readonly ownLimits: Partial<Limits> | undefined;

  /** Reads an artifact from JSON text, bytes or a parsed value. */
  normalize(input: unknown, options?: ReadOptions): Normalized<Type, Value> | Failure;
  /** Writes the normalized form as a registered version. */
  emit(version: string, value: unknown): Emitted<Type> | Failure;
  /** Rewrites a parsed payload as another version. The result's `value` is a payload too. */
  convert(payload: unknown, from: string, to: string): Carried;
  /** Compiles every validator now, and throws `SchemaError` for a schema that cannot be read. */
  compile(): void;
}

/** A contract as its definition types it. */
export interface TypedContract<Type extends string> extends Contract<Type, NormalizedOf<Type>> {
  emit<Name extends VersionOf<Type>>(version: Name, value: NormalizedOf<Type>): EmitResult<Type, Name>;
}

/** Checks a definition and makes a contract of it. Unless it is consequential, its schemas wait for their first use. */
export function defineContract<Type extends string>(definition: ContractDefinition<Type>): TypedContract<Type> {
  try {
    return build(definition as unknown as ContractDefinition) as TypedContract<Type>;
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof SchemaError) throw error;
    const name = typeof definition?.type === "string" ? `Contract "${definition.type}"` : "A contract";
    throw new InputError(`${name}: ${error.message}`);
  }
}

function build(definition: ContractDefinition): Contract {
  const versions = linkVersions(definition);
  const { type, resources, dialect, formats } = definition;
  const normalized = new Form(
    definition.normalized,
    { resources, dialect, formats },
    `${type} normalized`,
    "the contract",
  );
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

  function rejection(form: Form, value: unknown, code: FailureCode, version: string): Failure | undefined {
    const within = form === normalized ? RESULT_LIMITS : limits;
    if (form.validator.test(value, within)) return undefined;
    return failure(code, form.validator.issues(value, limits.maxIssues, within), { type, version });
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
    "~standard": standardSchema(layout, (value) => contract.normalize(value, { parsed: true })),

    normalize(input, options) {
      boundary ??= new Boundary([contract], undefined);
      return boundary.normalize(input, options);
    },

    emit(version, value) {
      const to = table.get(version);
      if (to === undefined) return table.refusal(version, "");
      const result = rejection(normalized, value, "invalid_value", version) ?? downgrade(value, to);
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
      const result = (steps ?? routes.up(from)).carry(payload, type, fromName, limits.maxIssues);
      return steps === undefined && result.ok ? downgrade(result.value, to) : result;
    },

    compile() {
      for (const form of [normalized, ...versions]) form.validator.compile();
      for (const version of versions) routes.up(version);
    },
  };
  return contract;
}
