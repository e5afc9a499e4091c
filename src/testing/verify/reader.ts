import { formatPointer } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Carried } from "../../runtime/route.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import type { Space } from "../space/space.js";
import { copyOf } from "../space/spots.js";
import type { Universe } from "../space/universe.js";

/** What one version of a chain was handed on an artifact's way to the normalized form. */
export interface Stage {
  reader: Reader;
  input: JsonValue;
}

/** Today's way from one version to the normalized form. */
export class Reader {
  readonly space: Space;
  readonly normalized: Space;
  /** Where the layout keeps the type and the version inside the payload. They are labels, not data. */
  readonly labelPaths: string[] = [];

  constructor(
    readonly contract: Contract,
    readonly version: ContractVersion,
    private readonly universe: Universe,
    readonly next: Reader | undefined,
  ) {
    const labels = contract.layout.stamp({}, contract.type, version.name) as JsonValue;
    this.space = universe.space(version.node, ...(contract.layout.isStamped ? [this.pinning(labels, [])] : []));
    this.normalized = universe.space(contract.normalized.node);
  }

  /** Normalizes a valid payload as the boundary does. A faulty upgrader may change it. */
  carry(payload: JsonValue): Carried {
    return this.contract.routes.up(this.version).carry(payload, this.contract.type, this.version.name, 1);
  }

  read(payload: JsonValue): Carried {
    return this.carry(copyOf(payload));
  }

  /** The stages up to the first that throws or hands on what the next version does not accept. */
  stages(input: JsonValue): [Stage, ...Stage[]] {
    const stage = { reader: this, input };
    if (this.next === undefined) return [stage];
    const { routes, type } = this.contract;
    const stepped = routes.along(this.version, this.next.version)?.carry(copyOf(input), type, this.version.name, 1);
    return stepped?.ok ? [stage, ...this.next.stages(stepped.value as JsonValue)] : [stage];
  }

  private pinning(label: JsonValue, segments: string[]): SchemaNode {
    if (isJsonObject(label)) {
      const members = Object.entries(label).map(
        ([name, part]) => [name, this.pinning(part, [...segments, name])] as const,
      );
      return derive(this.version.node, { properties: new Map(members) });
    }
    this.labelPaths.push(formatPointer(segments));
    return this.universe.demand({ values: [label] });
  }
}

/** A reader for each version, oldest first. */
export function readersOf(contract: Contract, universe: Universe): Map<ContractVersion, Reader> {
  const readers = new Map<ContractVersion, Reader>();
  for (const version of contract.versions.toReversed()) {
    readers.set(version, new Reader(contract, version, universe, version.next && readers.get(version.next)));
  }
  return new Map([...readers].reverse());
}
