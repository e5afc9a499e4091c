import type { StandardTypedV1 } from "@standard-schema/spec";
import type { Operation, Todo } from "../operations/operation.js";
import type { SchemaOptions } from "../schema/options.js";
import type { LayoutDefinition } from "./layout.js";
import type { Limits } from "./limits.js";

/**
 * The types of each contract, by its `type`. The files that `schemaferry types` writes add to this interface, so a
 * contract is typed without naming a type, and one with no such file is untyped.
 */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to.
export interface ContractTypes {}

// biome-ignore lint/suspicious/noExplicitAny: with no generated types, an upgrader must be able to read its payload.
type Untyped = any;

/** The normalized form of a contract. */
export type NormalizedOf<Type extends string, Otherwise = unknown> =
  ContractTypes extends Record<Type, { normalized: infer Value }>
    ? string extends Type
      ? Otherwise
      : Value
    : Otherwise;

type PayloadsOf<Type extends string, Otherwise> = string extends Type
  ? Record<string, Otherwise>
  : ContractTypes extends Record<Type, { versions: infer Payloads }>
    ? Payloads
    : Record<string, Otherwise>;

export type VersionOf<Type extends string> = keyof PayloadsOf<Type, unknown> & string;

/** The payload of one version of a contract. */
export type PayloadOf<Type extends string, Name extends string, Otherwise = unknown> =
  PayloadsOf<Type, Otherwise> extends infer Payloads ? Payloads[Name & keyof Payloads] : never;

/** The types of a contract. They come from its models, or else from the generated files. */
export interface Typing {
  /** The normalized form as the program sees it, and as an upgrader gives it. A model may make one of the other. */
  value: unknown;
  input: unknown;
  /** By version: each payload as it is written. */
  payloads: unknown;
}

export interface GeneratedTyping<Type extends string, Otherwise = unknown> {
  value: NormalizedOf<Type, Otherwise>;
  input: NormalizedOf<Type, Otherwise>;
  payloads: PayloadsOf<Type, Otherwise>;
}

/** A model's input or output type. A schema that is typed `any` is no model. */
type Modelled<Schema, Side extends "input" | "output", Otherwise> = 0 extends 1 & Schema
  ? Otherwise
  : [Schema] extends [StandardTypedV1]
    ? NonNullable<Schema["~standard"]["types"]>[Side]
    : Otherwise;

type HasModels<Given> = true extends {
  [Name in keyof Given]: Modelled<Given[Name], "input", never> extends never ? false : true;
}[keyof Given]
  ? true
  : false;

/** `Given` has each version's schema, and `Schema` is the normalized one. */
export interface TypingOf<Type extends string, Given, Schema, Otherwise = unknown> {
  value: Modelled<Schema, "output", NormalizedOf<Type, Otherwise>>;
  input: Modelled<Schema, "input", NormalizedOf<Type, Otherwise>>;
  payloads: HasModels<Given> extends true
    ? { [Name in keyof Given as `${Name & (string | number)}`]: Modelled<Given[Name], "input", Otherwise> }
    : PayloadsOf<Type, Otherwise>;
}

/** Predicates over a payload and its normalized form, by name. `verify` holds the upgraders to them. */
export type Invariants<Payload = Untyped, Value = Untyped> = Readonly<
  Record<string, (payload: Payload, normalized: Value) => boolean>
>;

interface VersionSettings<Payload, Value> extends Pick<SchemaOptions, "dialect" | "formats"> {
  schema: object | boolean;
  /** What the upgrader drops on purpose, and why. A key is a JSON Pointer into this version, with `*` for any item or key. */
  loses?: Readonly<Record<string, string>>;
  /** What the upgrader moves or changes on purpose although the schemas suggest otherwise, and why. Keys are as in `loses`. */
  converts?: Readonly<Record<string, string>>;
  /** Why the upgrader may `refuse` a valid payload. */
  refuses?: string;
  invariants?: Invariants<Payload, Value>;
  /** Claims that the earlier versions of the same major accept this version's payloads. */
  forwardCompatible?: boolean;
}

/** A function, or operations, which can be proved and bring their downgrader. */
type Upgrader<Payload, Result> = ((payload: Payload) => Result) | readonly (Operation | Todo)[];

interface Direct<Payload, Value> {
  to?: undefined;
  /** To the normalized form. Without it, the payload is in that form already. */
  upgrade?: Upgrader<Payload, Value>;
}

interface Step<Payload, Name, Next> {
  /** The later version that this one steps to. */
  to: Name;
  /** To the version that `to` names. Without it, the payload passes as it is. */
  upgrade?: Upgrader<Payload, Next>;
}

type NameIn<Types extends Typing> = keyof Types["payloads"] & string;

type Steps<Types extends Typing, Payload> = {
  [Name in NameIn<Types>]: Step<Payload, Name, Types["payloads"][Name]>;
}[NameIn<Types>];

interface DirectBack<Payload, Value> {
  from?: undefined;
  /** From the normalized form to this version, for `emit`. */
  downgrade?: (value: Value) => Payload;
}

interface StepBack<Payload, Name, Later> {
  /** The later version that `emit` writes first. */
  from: Name;
  /** From the version that `from` names to this one. */
  downgrade: (payload: Later) => Payload;
}

type StepsBack<Types extends Typing, Payload> = {
  [Name in NameIn<Types>]: StepBack<Payload, Name, Types["payloads"][Name]>;
}[NameIn<Types>];

/** A function that upgrades gets `Parsed`, which is the output of the version's model where it has one. */
type VersionIn<Types extends Typing, Payload, Parsed = Payload> = VersionSettings<Payload, Types["value"]> &
  (Direct<Parsed, Types["input"]> | Steps<Types, Parsed>) &
  (DirectBack<Payload, Types["value"]> | StepsBack<Types, Payload>);

export type VersionDefinition<Type extends string = string, Payload = Untyped> = VersionIn<
  GeneratedTyping<Type, Untyped>,
  Payload
>;

type DefinitionOf<Type extends string, Name extends string> = VersionDefinition<Type, PayloadOf<Type, Name, Untyped>>;

export interface ContractDefinition<Type extends string = string> extends SchemaOptions {
  type: Type;
  /** The schema of the one form that the rest of the program sees. */
  normalized: object | boolean;
  versions: NoInfer<{ [Name in VersionOf<Type>]?: DefinitionOf<Type, Name> }>;
  /** A semver range. An unregistered version in it is read as the nearest earlier version of the same major. */
  accepts?: string;
  layout?: LayoutDefinition;
  /** The version of artifacts that were stored before they had one. */
  unversioned?: NoInfer<VersionOf<Type>>;
  limits?: Partial<Limits>;
  /** Marks artifacts that lead to actions. Their objects must be closed, and they are read only under a policy. */
  consequential?: boolean;
}

type Known<Types extends Typing, Name extends string, Schema> =
  Name extends NameIn<Types>
    ? VersionIn<Types, Types["payloads"][Name], Modelled<Schema, "output", Types["payloads"][Name]>>
    : never;

/**
 * A definition with just the versions that are keys of `Given`. Only where a version is not optional does TypeScript take a missing `from`
 * into account when it types the parameter of `downgrade`.
 */
export interface DefinitionWith<Type extends string, Given, Accepts extends string | undefined, Schema>
  extends Omit<ContractDefinition<Type>, "normalized" | "versions" | "accepts"> {
  normalized: Schema;
  versions: {
    [Name in keyof Given]: { schema: Given[Name] } & NoInfer<
      Known<TypingOf<Type, Given, Schema, Untyped>, `${Name & (string | number)}`, Given[Name]>
    >;
  };
  accepts?: Accepts | NoInfer<string>;
}
