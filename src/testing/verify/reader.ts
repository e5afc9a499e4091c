import { isDeepStrictEqual } from "node:util";
import { declarationsOf } from "../../compat/upgrade/declarations.js";
import { formatPointer } from "../../json/pointer.js";
import { copyOf, isJsonObject, type JsonValue } from "../../json/value.js";
import { allOperations } from "../../operations/operation.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractForm } from "../../runtime/contract-form.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Form } from "../../runtime/form.js";
import { ModelRejection, parseWith } from "../../runtime/model.js";
import type { Failure } from "../../runtime/result.js";
import { derive, propertyNamesOf, reachableNodes, type SchemaNode } from "../../schema/node.js";
import { compileSchema } from "../../schema/schema-set.js";
import { type Space, Universe } from "../space/space.js";
import { withLaterClock } from "./clock.js";

export type Outcome = { ok: true; value: JsonValue } | Failure;

/** An artifact, and what it becomes. */
export interface Run {
  readonly artifact: JsonValue;
  readonly result: JsonValue;
}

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
  /** The paths at which the version, or one of its operations, declares a loss. */
  readonly loses: readonly string[];
  /** Those of the version's own that have not yet excused a loss. */
  readonly unusedLosses: Set<string>;
  /** Why the version, or one of its operations, may refuse an artifact. */
  readonly refuses: string | undefined;
  /** What the version's own step leads to. */
  readonly target: { name: string; form: ContractForm; node: SchemaNode; space: Space };
  /** The earlier versions that are claimed to read this one. */
  readonly olderReaders: Reader[] = [];

  constructor(
    readonly contract: Contract,
    readonly version: ContractVersion,
    readonly node: SchemaNode,
    readonly normalized: Space,
    readonly next: Reader | undefined,
  ) {
    this.target = next
      ? { name: next.version.name, form: next.version, node: next.node, space: next.space }
      : { name: "normalized", form: contract.normalized, node: normalized.given[0] as SchemaNode, space: normalized };
    this.laterNames = new Set([...propertyNamesOf(reachableNodes(this.target.node)), ...(next?.laterNames ?? [])]);
    this.unusedLosses = new Set(Object.keys(version.loses));
    const { losses, refusals } = declarationsOf(version.step?.operations ?? []);
    this.loses = [...this.unusedLosses, ...losses.map(({ path }) => path)];
    this.refuses = version.refuses ?? refusals[0]?.reason;
    const labels = contract.layout.stamp({}, contract.type, version.name) as JsonValue;
    this.space = normalized.universe.space(node, ...(contract.layout.isStamped ? [this.pinning(labels, [])] : []));
  }

  /** Normalizes a payload as the boundary does, to JSON. The result is a copy, which no later call can change. */
  carry(payload: JsonValue, route = this.contract.routes.toInput(this.version)): Outcome {
    const carried = route.carry(payload, this.contract.type, this.version.name, 1);
    return carried.ok ? { ok: true, value: copyOf(carried.value as JsonValue) } : carried;
  }

  /** Like `carry`, with the payload kept from a faulty upgrader. */
  read(payload: JsonValue): Outcome {
    return this.carry(copyOf(payload));
  }

  /** What the program gets for a payload that normalizes to `result`: the normalized model's output, if there is one. */
  outputOf(result: JsonValue): unknown {
    const { model } = this.contract.normalized;
    return model ? parseWith(model, copyOf(result)) : copyOf(result);
  }

  /** What the version's model makes of a payload, unless it rejects it: it may ask more than its export. */
  parsed(payload: JsonValue): { value: unknown } | undefined {
    try {
      return { value: this.version.model ? parseWith(this.version.model, copyOf(payload)) : payload };
    } catch (thrown) {
      // A model that throws is reported where it is run as a part of the reader.
      return thrown instanceof ModelRejection ? undefined : { value: payload };
    }
  }

  /** False where a model on the way makes up a part of its output, as a default that is a new id or the time does. */
  isSteady(payload: JsonValue): boolean {
    if (this.version.chain.every(({ model }) => model === undefined)) return true;
    return this.stages(payload).every(({ reader, input }) =>
      isDeepStrictEqual(reader.parsed(input), withLaterClock(() => reader.parsed(input)).result),
    );
  }

  /** Carries a payload through the version's own step alone. */
  step(payload: JsonValue): Outcome {
    return this.carry(copyOf(payload), this.next && this.contract.routes.along(this.version, this.next.version));
  }

  /** The stages up to the first that throws or hands on what the next version does not accept. */
  stages(input: JsonValue): [Stage, ...Stage[]] {
    const stage = { reader: this, input };
    if (this.next === undefined) return [stage];
    const stepped = this.step(input);
    return stepped.ok ? [stage, ...this.next.stages(stepped.value)] : [stage];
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
export function readersOf(contract: Contract): Reader[] {
  // The contract may come from another copy of this package, whose nodes are numbered apart from ours.
  const compile = ({ schema, options, node }: Form) => compileSchema(schema, options, node.document.name);
  const root = compile(contract.normalized);
  const nodes = new Map(contract.versions.map((version) => [version, compile(version)]));
  const normalized = new Universe([root, ...nodes.values()]).space(root);
  const readers = new Map<ContractVersion, Reader>();
  for (const [version, node] of [...nodes].reverse()) {
    readers.set(version, new Reader(contract, version, node, normalized, version.next && readers.get(version.next)));
  }
  for (const [version, { olderReaders }] of readers) {
    olderReaders.push(...contract.table.readersOf(version).map((older) => readers.get(older) as Reader));
  }
  return [...readers.values()].reverse();
}

/** The functions that someone wrote for one way of a version's step. What operations bring is right by construction. */
export function functionsOf(version: ContractVersion, way: "upgrade" | "downgrade"): unknown[] {
  const { givenUpgrade, step, [way]: whole } = version;
  if (whole !== step?.[way]) return whole ? [way === "upgrade" ? givenUpgrade : whole] : [];
  return allOperations(step?.operations ?? []).flatMap((each) => (each.op === "call" && each[way]) || []);
}
