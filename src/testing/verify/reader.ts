import { formatPointer } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Form } from "../../runtime/form.js";
import type { Failure } from "../../runtime/result.js";
import { derive, propertyNamesOf, reachableNodes, type SchemaNode } from "../../schema/node.js";
import { compileSchema } from "../../schema/schema-set.js";
import type { Space } from "../space/space.js";
import { Universe } from "../space/space.js";
import { copyOf } from "../space/spots.js";

export type Outcome = { ok: true; value: JsonValue } | Failure;

/** What one version of a chain was handed on an artifact's way to the normalized form. */
export interface Stage {
  reader: Reader;
  input: JsonValue;
}

/** Today's way from one version to the normalized form. */
export class Reader {
  readonly space: Space;
  /** Where the layout keeps the type and the version inside the payload. They are labels, not data. */
  readonly labelPaths: string[] = [];
  /** The property names that the later steps and the normalized schema declare, anywhere. */
  readonly laterNames: ReadonlySet<string>;

  constructor(
    readonly contract: Contract,
    readonly version: ContractVersion,
    readonly node: SchemaNode,
    readonly normalized: Space,
    readonly next: Reader | undefined,
  ) {
    const later = reachableNodes(...(next ? [next.node] : normalized.given));
    this.laterNames = new Set([...propertyNamesOf(later), ...(next?.laterNames ?? [])]);
    const labels = contract.layout.stamp({}, contract.type, version.name) as JsonValue;
    this.space = normalized.universe.space(node, ...(contract.layout.isStamped ? [this.pinning(labels, [])] : []));
  }

  /** Normalizes a valid payload as the boundary does. The result is a copy, which no later call can change. */
  carry(payload: JsonValue): Outcome {
    const carried = this.contract.routes.up(this.version).carry(payload, this.contract.type, this.version.name, 1);
    return carried.ok ? { ok: true, value: copyOf(carried.value as JsonValue) } : carried;
  }

  /** Like `carry`, with the payload kept from a faulty upgrader. */
  read(payload: JsonValue): Outcome {
    return this.carry(copyOf(payload));
  }

  /** The stages up to the first that throws or hands on what the next version does not accept. */
  stages(input: JsonValue): [Stage, ...Stage[]] {
    const stage = { reader: this, input };
    if (this.next === undefined) return [stage];
    const { routes, type } = this.contract;
    const stepped = routes.along(this.version, this.next.version)?.carry(copyOf(input), type, this.version.name, 1);
    return stepped?.ok ? [stage, ...this.next.stages(copyOf(stepped.value as JsonValue))] : [stage];
  }

  /** The version that hands on a misfit: the last one that an artifact reaches in good order. */
  lastStage(input: JsonValue): Reader {
    return this.stages(input).at(-1)?.reader ?? this;
  }

  /** With no function to call `refuse`, `refuses` declares that what the next schema rejects is turned away. */
  get turnsMisfitsAway(): boolean {
    return this.version.upgrade === undefined && Boolean(this.version.refuses);
  }

  /** Why an artifact was refused, if that is what became of it. */
  refusalOf(artifact: JsonValue, { code, issues }: Failure): string | undefined {
    if (code === "refused") return issues[0]?.message ?? "";
    const last = code === "invalid_upgrade" ? this.lastStage(artifact) : undefined;
    return last?.turnsMisfitsAway ? last.version.refuses : undefined;
  }

  private pinning(label: JsonValue, segments: string[]): SchemaNode {
    if (isJsonObject(label)) {
      const members = Object.entries(label).map(
        ([name, part]) => [name, this.pinning(part, [...segments, name])] as const,
      );
      return derive(this.node, { properties: new Map(members) });
    }
    this.labelPaths.push(formatPointer(segments));
    return this.normalized.universe.demand({ values: [label] });
  }
}

/** A reader for each version, oldest first. */
export function readersOf(contract: Contract): Map<ContractVersion, Reader> {
  // The contract may come from another copy of this package, whose nodes are numbered apart from ours.
  const compile = ({ schema, options, node }: Form) => compileSchema(schema, options, node.document.name);
  const root = compile(contract.normalized);
  const nodes = new Map(contract.versions.map((version) => [version, compile(version)]));
  const normalized = new Universe([root, ...nodes.values()]).space(root);
  const readers = new Map<ContractVersion, Reader>();
  for (const [version, node] of [...nodes].reverse()) {
    readers.set(version, new Reader(contract, version, node, normalized, version.next && readers.get(version.next)));
  }
  return new Map([...readers].reverse());
}
