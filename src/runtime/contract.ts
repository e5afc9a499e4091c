import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { ContractVersion } from "./contract-version.js";
import type { NormalizedOf, PayloadOf, VersionOf } from "./definition.js";
import type { Form } from "./form.js";
import type { Layout } from "./layout.js";
import type { Limits } from "./limits.js";
import type { ReadOptions } from "./read-options.js";
import type { Emitted, Failure, Normalized } from "./result.js";
import type { Carried } from "./route.js";
import type { Routes } from "./routes.js";
import type { VersionTable } from "./version-table.js";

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

/** A contract as its definition types it. `Written` is what the version of an artifact that it reads may be. */
export interface TypedContract<Type extends string, Written extends string = string>
  extends Contract<Type, NormalizedOf<Type>> {
  normalize(
    input: unknown,
    options?: ReadOptions,
  ): (Normalized<Type, NormalizedOf<Type>, VersionOf<Type>> & { readonly version: Written }) | Failure;
  emit<Name extends VersionOf<Type>>(version: Name, value: NormalizedOf<Type>): EmitResult<Type, Name>;
}
export { defineContract } from "./define.js";
