import type { ContractDefinition, Invariants, VersionDefinition } from "./definition.js";
import { Form } from "./form.js";
import type { Version } from "./version.js";

export type Transform = (value: unknown) => unknown;

/** A registered version: its schema, its own functions as they were given, and its way to the normalized form. */
export class ContractVersion extends Form {
  readonly name: string;
  readonly upgrade: Transform | undefined;
  readonly downgrade: Transform | undefined;
  readonly loses: Readonly<Record<string, string>>;
  readonly refuses: string | undefined;
  readonly invariants: Invariants;
  readonly forwardCompatible: boolean;
  /** This version, and each that it steps through. The last one leads to the normalized form. */
  readonly chain: readonly ContractVersion[];
  /** Whether any function lies on the way to the normalized form. */
  readonly hasUpgrader: boolean;
  /** Whether `emit` can write this version. */
  readonly isEmittable: boolean;

  constructor(
    contract: ContractDefinition,
    readonly version: Version,
    definition: VersionDefinition,
    /** The version that this one steps to. */
    readonly next: ContractVersion | undefined,
  ) {
    const { dialect = contract.dialect, formats = contract.formats } = definition;
    const options = { resources: contract.resources, dialect, formats };
    super(definition.schema, options, `${contract.type} ${version.text}`, `version ${version.text} of the contract`);
    this.name = version.text;
    this.upgrade = definition.upgrade;
    this.downgrade = definition.downgrade;
    this.loses = definition.loses ?? {};
    this.refuses = definition.refuses;
    this.invariants = definition.invariants ?? {};
    this.forwardCompatible = definition.forwardCompatible ?? false;
    this.chain = [this, ...(next?.chain ?? [])];
    this.hasUpgrader = this.chain.some(({ upgrade }) => upgrade !== undefined);
    this.isEmittable = this.downgrade !== undefined || (this.upgrade === undefined && (next?.isEmittable ?? true));
  }
}
