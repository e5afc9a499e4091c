import { preview } from "../validate/wording.js";
import type { Contract } from "./contract.js";
import type { Field } from "./layout.js";
import { type Failure, failureAt } from "./result.js";

const MOST_LISTED = 50;

/** Decides which contract an artifact belongs to. Contracts may keep the type in different places. */
export class TypeIndex {
  readonly #byType: ReadonlyMap<unknown, Contract>;
  /** The places where contracts keep their type. */
  readonly fields: readonly Field[];
  readonly #sole: Contract | undefined;

  constructor(contracts: readonly Contract[]) {
    this.#byType = new Map(contracts.map((contract) => [contract.type, contract]));
    this.fields = [...new Map(contracts.map(({ layout }) => [layout.type.source, layout.type])).values()];
    this.#sole = contracts.length === 1 ? contracts[0] : undefined;
  }

  /** `given` is the type according to the caller. `isBare` says that the artifact is a payload and no more. */
  find(artifact: unknown, given?: string | null, isBare = false): Contract | Failure {
    const sole = this.#sole;
    if (given !== undefined && given !== null) {
      const contract = this.#byType.get(given);
      if (contract === undefined) return this.refusal(given, "");
      const own = isBare ? undefined : contract.layout.type.read(artifact);
      if (own === undefined || own === given) return contract;
      const message = `The artifact says that it is ${preview(own)}, not ${preview(given)}.`;
      return failureAt("unknown_type", contract.layout.type.pointer ?? "", message);
    }
    if (isBare) return sole ?? this.refusal(undefined, "");

    let refusal: [name: unknown, field: Field] | undefined;
    for (let index = 0; index < this.fields.length; index++) {
      const field = this.fields[index] as Field;
      const name = field.read(artifact);
      if (name === undefined) continue;
      const contract = name === sole?.type ? sole : this.#byType.get(name);
      if (contract?.layout.type.source === field.source) return contract;
      refusal ??= [name, field];
    }
    if (refusal !== undefined) return this.refusal(refusal[0], refusal[1].pointer ?? "");
    const predatesTypes = sole?.unversioned !== undefined && sole.layout.version.read(artifact) === undefined;
    if (sole !== undefined && (sole.layout.type.source === false || predatesTypes)) return sole;
    return this.refusal(undefined, this.fields[0]?.pointer ?? "");
  }

  refusal(name: unknown, path: string): Failure {
    const types = [...this.#byType.keys()];
    const more = types.length > MOST_LISTED ? `, and ${types.length - MOST_LISTED} more` : "";
    const supported = `Supported types: ${types.slice(0, MOST_LISTED).join(", ") || "none"}${more}.`;
    return name === undefined
      ? failureAt("missing_type", path, `No type is given. ${supported}`)
      : failureAt("unknown_type", path, `${preview(name)} is not a supported type. ${supported}`);
  }
}
