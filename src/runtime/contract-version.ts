import type { Transform } from "../operations/kind.js";
import type { Operation } from "../operations/operation.js";
import { ContractForm } from "./contract-form.js";
import type { ContractDefinition, Invariants, VersionDefinition } from "./definition.js";
import { parseWith } from "./model.js";
import type { OperationStep, StepMaker } from "./operation-step.js";
import type { Version } from "./version.js";

/** The forms that a version's upgrader and downgrader connect it to. */
export interface Links {
  readonly normalized: ContractForm;
  /** The version that `to` names. */
  readonly next: ContractVersion | undefined;
  /** The version that `from` names. */
  readonly previous: ContractVersion | undefined;
}

/** A registered version: its schema, its own upgrader and downgrader, and its ways to and from the normalized form. */
export class ContractVersion extends ContractForm {
  readonly name: string;
  /** The version that this one steps to. */
  readonly next: ContractVersion | undefined;
  /** Set where `upgrade` was given as operations. */
  readonly step: OperationStep | undefined;
  /** From a payload to a payload. A function gets what the version's model makes of it, and operations get it as it is. */
  readonly upgrade: Transform | undefined;
  /** The function that was given as `upgrade`, without the model around it. */
  readonly givenUpgrade: Transform | undefined;
  /** The function that was given, or the one that comes with the operations, if `emit` can get as far as that. */
  readonly downgrade: Transform | undefined;
  readonly loses: Readonly<Record<string, string>>;
  readonly converts: Readonly<Record<string, string>>;
  readonly refuses: string | undefined;
  readonly invariants: Invariants;
  readonly forwardCompatible: boolean;
  /** This version, and each that it steps through. The last one leads to the normalized form. */
  readonly chain: readonly ContractVersion[];
  /** The versions that `emit` passes through from the normalized form, this one last. Absent where there is no way. */
  readonly descent: readonly ContractVersion[] | undefined;
  /** Whether any upgrader lies on the way to the normalized form. */
  readonly hasUpgrader: boolean;
  /** Whether `emit` can write this version. */
  readonly isEmittable: boolean;

  constructor(
    contract: ContractDefinition,
    readonly version: Version,
    definition: VersionDefinition,
    { normalized, next, previous }: Links,
    stepOf: StepMaker,
  ) {
    const { dialect = contract.dialect, formats = contract.formats, upgrade, downgrade } = definition;
    const options = { resources: contract.resources, dialect, formats };
    const title = `${contract.type} ${version.text}`;
    super(definition.schema, options, title, `version ${version.text} of the contract`, normalized.engine);
    this.name = version.text;
    this.next = next;
    const operations = typeof upgrade === "object" ? (upgrade as readonly Operation[]) : undefined;
    this.step = operations && stepOf(operations, next ?? normalized, this);
    const { model } = this;
    this.givenUpgrade = typeof upgrade === "function" ? upgrade : undefined;
    if (typeof upgrade !== "function") this.upgrade = this.step?.upgrade;
    else this.upgrade = model ? (payload) => upgrade(parseWith(model, payload)) : upgrade;
    this.loses = definition.loses ?? {};
    this.converts = definition.converts ?? {};
    this.refuses = definition.refuses;
    this.invariants = definition.invariants ?? {};
    this.forwardCompatible = definition.forwardCompatible ?? false;
    this.chain = [this, ...(next?.chain ?? [])];
    this.hasUpgrader = this.chain.some((each) => each.upgrade !== undefined);

    const source = downgrade === undefined ? next : previous;
    const above = source === undefined ? [] : source.descent;
    this.downgrade = downgrade ?? (above && this.step?.downgrade);
    this.descent = above && (this.downgrade !== undefined || upgrade === undefined) ? [...above, this] : undefined;
    this.isEmittable = this.descent !== undefined;
  }
}
