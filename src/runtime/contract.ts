import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { ContractForm } from "./contract-form.js";
import type { ContractVersion } from "./contract-version.js";
import type { GeneratedTyping, NormalizedOf, PayloadOf, Typing, VersionOf } from "./definition.js";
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
export interface Contract<Type extends string = string, Value = unknown> {
  readonly "~standard": StandardSchemaV1.Props<unknown, Value> & StandardJSONSchemaV1.Props<unknown, Value>;
  readonly type: Type;
  readonly normalized: ContractForm;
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
export interface TypedContract<
  Type extends string,
  Written extends string = string,
  Types extends Typing = GeneratedTyping<Type>,
> extends Contract<Type, Types["value"]> {
  normalize(
    input: unknown,
    options?: ReadOptions,
  ): (Normalized<Type, Types["value"], keyof Types["payloads"] & string> & { readonly version: Written }) | Failure;
  emit<Name extends keyof Types["payloads"] & string>(
    version: Name,
    value: Types["value"],
  ): Emitted<Type, Types["payloads"][Name], Name> | Failure;
  /** For the compiler alone. */
  readonly "~types"?: Types;
}

type TypesOf<Known extends Contract> = "~types" extends keyof Known
  ? NonNullable<Known["~types"]> & Typing
  : GeneratedTyping<Known["type"]>;

/** What a registry of these contracts reads and writes. */
export interface RegistryMethods<Known extends Contract> {
  /** Reads an artifact of any registered type and version, from JSON text, bytes or a parsed value. */
  normalize(input: unknown, options?: ReadOptions): ReadBy<Known> | Failure;
  /** Writes the normalized form as a registered version. */
  emit<Type extends Known["type"], Name extends keyof TypesIn<Known, Type>["payloads"] & string>(
    type: Type,
    version: Name,
    value: TypesIn<Known, Type>["value"],
  ): Emitted<Type, TypesIn<Known, Type>["payloads"][Name], Name> | Failure;
}

type TypesIn<Known extends Contract, Type extends string> = TypesOf<
  Known extends unknown ? (Type extends Known["type"] ? Known : never) : never
>;

type ReadBy<Known extends Contract> = Known extends unknown
  ? Normalized<Known["type"], TypesOf<Known>["value"], keyof TypesOf<Known>["payloads"] & string>
  : never;
