import { InputError } from "../json/input-error.js";
import { Boundary } from "./boundary.js";
import type { Contract, RegistryMethods } from "./contract.js";
import type { Limits } from "./limits.js";
import type { ReadOptions } from "./read-options.js";
import { checkSettings } from "./settings.js";

export interface RegistryOptions {
  /** A contract's own limits win over these. */
  limits?: Partial<Limits>;
  /** `"eager"` compiles every validator now, so that a broken schema stops start-up. By default each waits for its first use. */
  compile?: "lazy" | "eager";
}

export interface Registry<
  Type extends string = string,
  Known extends Contract = Type extends string ? Contract<Type> : never,
> extends RegistryMethods<Known> {
  readonly contracts: ReadonlyMap<string, Contract>;
  /** The limits that hold for a type. For no type, or an unknown one, the widest of any contract. */
  limitsFor(type?: string): Limits;
}

export function createRegistry<const Contracts extends readonly Contract[]>(
  contracts: Contracts,
  options: RegistryOptions = {},
): Registry<Contracts[number]["type"], Contracts[number]> {
  if (!Array.isArray(contracts) || contracts.some((contract) => contract?.table === undefined)) {
    throw new InputError("createRegistry takes an array of what defineContract returns.");
  }
  checkSettings("createRegistry", options, { limits: "object", compile: "string" });
  if (!["lazy", "eager"].includes(options.compile ?? "lazy"))
    throw new InputError('"compile" must be "lazy" or "eager".');
  const byType = new Map<string, Contract>();
  for (const contract of contracts) {
    if (byType.has(contract.type)) throw new InputError(`Two contracts have the type "${contract.type}".`);
    byType.set(contract.type, contract);
    if (options.compile === "eager") contract.compile();
  }
  const boundary = new Boundary(contracts, options.limits);
  const registry = {
    contracts: byType,
    limitsFor: (type = "") => boundary.limitsFor(byType.get(type)),
    normalize: (input: unknown, read?: ReadOptions) => boundary.normalize(input, read),
    emit: (type: string, version: string, value: unknown) =>
      byType.get(type)?.emit(version, value) ?? boundary.types.refusal(type, ""),
  };
  return registry as Registry<Contracts[number]["type"], Contracts[number]>;
}
