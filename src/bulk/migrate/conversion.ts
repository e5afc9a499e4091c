import { jsonEqual } from "../../json/equal.js";
import { appendPointer, childAt, parsePointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import { type Carried, downgraders, type Route, upgraders } from "../../runtime/route.js";
import { isContainer, UndeclaredKeys } from "../../runtime/undeclared.js";
import type { Cause } from "../input/records.js";
import { isWithin } from "../paths.js";
import { causeOf, droppedKey, invalidPayload, lossyDowngrade } from "./causes.js";
import { asWritten, firstDropped, type Upgrade } from "./dropped.js";

/** The way of payloads from one version to another or, with no `to`, to the normalized form, losing nothing. */
export class Conversion {
  /** Whether the result can differ from the payload. */
  readonly changes: boolean;
  /** The upgraders and the downgrader alone, with no validation. */
  readonly transform: (payload: unknown) => unknown;
  /** Absent where the way leads through the normalized form and down again. */
  private readonly route: Route | undefined;
  private readonly downgrades: boolean;
  private readonly undeclared: UndeclaredKeys | undefined;
  /** The declared losses, and the labels that a payload may hold. */
  private readonly excuses: Upgrade["excuses"];

  constructor(
    private readonly contract: Contract,
    private readonly from: ContractVersion,
    private readonly to: ContractVersion | undefined,
    private readonly lossy: boolean,
  ) {
    this.route = to === undefined ? contract.routes.up(from) : contract.routes.along(from, to);
    const stop = to === undefined ? -1 : from.chain.indexOf(to);
    const steps = stop < 0 ? from.chain : from.chain.slice(0, stop);
    this.downgrades = stop < 0 && to?.descent?.some(({ downgrade }) => downgrade !== undefined) === true;
    const hops = [...upgraders(steps), ...(this.downgrades && to ? downgraders(to) : [])];
    this.transform = (payload) => hops.reduce((value, { transform }) => transform(value), payload);
    const upgrades = steps.some(({ upgrade }) => upgrade !== undefined);
    this.changes = upgrades || this.downgrades || contract.layout.isStamped;
    this.undeclared = upgrades ? new UndeclaredKeys(from.node) : undefined;

    const { type, version, payload } = contract.layout;
    const labels = [type, version].flatMap(({ pointer }) =>
      pointer?.startsWith(`${payload.pointer}/`) ? [pointer.slice(payload.pointer?.length)] : [],
    );
    const losses = steps.flatMap(({ loses }) => Object.keys(loses));
    const excused = [...labels, ...losses].map(parsePointer).filter((path) => path !== undefined);
    this.excuses = (path) => excused.some((at) => isWithin(path, at));
  }

  /** Takes a valid payload. `fresh` parses it anew. */
  convert(payload: JsonValue, fresh: () => JsonValue): { value: unknown } | Cause {
    const { contract, from, to, excuses } = this;
    const keys = this.undeclared?.find(payload).filter(({ path }) => !excuses(path));
    const result =
      this.route?.carry(payload, contract.type, from.name, contract.limits.maxIssues) ?? this.run(payload, to);
    if (!result.ok) return causeOf(result);

    // What a downgrader leaves out is judged apart, so an upgrader is held to what it gives the downgrader.
    const run = (input: JsonValue): Carried => this.run(input, this.downgrades ? undefined : this.to);
    const checksDowngrade = this.downgrades && !this.lossy;
    if (!keys?.length && !checksDowngrade) return result;
    const upgraded = this.downgrades ? run(fresh()) : result;
    if (!upgraded.ok) return causeOf(upgraded);

    const dropped = firstDropped(keys ?? [], { result: upgraded.value, freshPayload: fresh, run, excuses });
    if (dropped === undefined) return (checksDowngrade && this.downgradeLoss(upgraded.value, result.value)) || result;
    return droppedKey(dropped, from.name);
  }

  private run(payload: JsonValue, to: ContractVersion | undefined): Carried {
    const { from } = this;
    return to === undefined ? this.normalize(payload, from) : this.contract.convert(payload, from.name, to.name);
  }

  private normalize(payload: JsonValue, from: ContractVersion): Carried {
    const { type, limits, routes } = this.contract;
    return (
      invalidPayload(payload, from, this.contract) ?? routes.up(from).carry(payload, type, from.name, limits.maxIssues)
    );
  }

  /** Nothing is lost where the downgraded payload normalizes to what the original does. */
  private downgradeLoss(normalized: unknown, downgraded: unknown): Cause | undefined {
    const { layout, type } = this.contract;
    const to = this.to as ContractVersion;
    const back = this.normalize(asWritten(downgraded), to);
    if (!back.ok) return causeOf(back);
    const [before, after] = [normalized, back.value].map((value) => asWritten(layout.stamp(value, type, to.name)));
    const path = firstDifference(before, after, "");
    return path === undefined ? undefined : lossyDowngrade(path, to.name);
  }
}

function firstDifference(a: JsonValue | undefined, b: JsonValue | undefined, pointer: string): string | undefined {
  if (a !== undefined && b !== undefined && jsonEqual(a, b)) return undefined;
  if (!isContainer(a) || !isContainer(b)) return pointer;
  for (const key of Object.keys({ ...a, ...b })) {
    const found = firstDifference(
      childAt(a, key) as JsonValue,
      childAt(b, key) as JsonValue,
      appendPointer(pointer, key),
    );
    if (found !== undefined) return found;
  }
  return pointer;
}
