import { InputError } from "../json/input-error.js";
import { SchemaError } from "../schema/error.js";
import { buildContract } from "./build.js";
import { checkDefinition } from "./check-definition.js";
import { requireClosed } from "./closed.js";
import type { TypedContract } from "./contract.js";
import type { ContractDefinition, DefinitionWith, Typing, TypingOf, VersionOf } from "./definition.js";
import { STANDARD_ENGINE, standardStep } from "./standard-engine.js";

/**
 * Only `accepts` lets a contract read a version that it has not registered, and so cannot write. A definition whose
 * versions are optional was not inferred, and may have one.
 */
type Written<Types extends Typing, Given, Accepts> = [Accepts, Given] extends [undefined, Required<Given>]
  ? keyof Types["payloads"] & string
  : string;

/** Checks a definition and makes a contract of it. Unless it is consequential, its schemas wait for their first use. */
export function defineContract<
  const Type extends string,
  Given = Partial<Record<VersionOf<Type>, unknown>>,
  Accepts extends string | undefined = undefined,
  Schema extends object | boolean = object | boolean,
>(
  definition: DefinitionWith<Type, Given, Accepts, Schema>,
): TypedContract<Type, Written<TypingOf<Type, Given, Schema>, Given, Accepts>, TypingOf<Type, Given, Schema>> {
  try {
    checkDefinition(definition as unknown as ContractDefinition);
    const contract = buildContract(definition as unknown as ContractDefinition, STANDARD_ENGINE, standardStep);
    if (contract.consequential) {
      for (const { name, node } of contract.versions) requireClosed(name, node);
      requireClosed("normalized", contract.normalized.node);
    }
    return contract as never;
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof SchemaError) throw error;
    const name = typeof definition?.type === "string" ? `Contract "${definition.type}"` : "A contract";
    throw Object.assign(error, { message: `${name}: ${error.message}` });
  }
}
