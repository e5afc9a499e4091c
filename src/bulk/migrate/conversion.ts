import { isDeepStrictEqual } from "node:util";
import { oncePer } from "../../collections/once.js";
import { declarationsOf } from "../../compat/upgrade/declarations.js";
import { jsonEqual } from "../../json/equal.js";
import { formatPointer, parsePointer, valueAt } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { difference } from "../../operations/interpreter.js";
import { allOperations } from "../../operations/operation.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractForm } from "../../runtime/contract-form.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Carried, Route } from "../../runtime/route.js";
import { UndeclaredKeys } from "../../runtime/undeclared.js";
import type { Cause } from "../input/records.js";
import { isWithin } from "../paths.js";
import { causeOf, droppedKey, invalidPayload, lossyDowngrade } from "./causes.js";
import { asWritten, firstDropped, type Upgrade } from "./dropped.js";
import { mapNumbers } from "./numbers/spelt.js";

/**
 * The way of payloads from one version to another or, with no `to`, to the normalized form, losing nothing. The result
 * is always a payload: what a model takes, never what it makes of that.
 */
export class Conversion {
  /** Whether the result can differ from the payload. */
  readonly changes: boolean;
  /** Absent where the way leads through the normalized form and down again. */
  private readonly route: Route | undefined;
  private readonly downgrades: boolean;
  private readonly checksDowngrade: boolean;
  /** Absent where all upgraders are operations, which drop only what they name. */
  private readonly undeclared: UndeclaredKeys | undefined;
  /** The declared losses, and the labels that a payload may hold. */
  private readonly excuses: Upgrade["excuses"];

  constructor(
    private readonly contract: Contract,
    private readonly from: ContractVersion,
    private readonly to: ContractVersion | undefined,
    lossy: boolean,
  ) {
    this.route = to === undefined ? contract.routes.toInput(from) : contract.routes.along(from, to);
    const stop = to === undefined ? -1 : from.chain.indexOf(to);
    const steps = stop < 0 ? from.chain : from.chain.slice(0, stop);
    const descent = (stop < 0 && to?.descent) || [];
    this.downgrades = descent.some(({ downgrade }) => downgrade !== undefined);
    // Operations that run backwards refuse by themselves what they would lose.
    this.checksDowngrade = !lossy && descent.some(({ downgrade, step }) => downgrade !== step?.downgrade);
    this.changes = steps.some(({ upgrade }) => upgrade !== undefined) || this.downgrades || contract.layout.isStamped;
    this.undeclared = steps.some(runsFunction) ? new UndeclaredKeys(from.node, from.model === undefined) : undefined;

    const { type, version, payload } = contract.layout;
    const labels = [type, version].flatMap(({ pointer }) =>
      pointer?.startsWith(`${payload.pointer}/`) ? [pointer.slice(payload.pointer?.length)] : [],
    );
    const excused = [...labels, ...declaredLosses(steps)].map(parsePointer).filter((path) => path !== undefined);
    this.excuses = (path) => excused.some((at) => isWithin(path, at));
  }

  /** Takes a payload that passed its version's screen. `fresh` parses it anew, and `plain` is it with doubles. */
  convert(payload: JsonValue, fresh: () => JsonValue, plain: JsonValue): { value: unknown } | Cause {
    const { contract, from, to, excuses, checksDowngrade } = this;
    const keys = this.undeclared?.find(plain).filter(({ path }) => !excuses(path));
    const result =
      this.route?.carry(payload, contract.type, from.name, contract.limits.maxIssues) ?? this.run(payload, to);
    if (!result.ok) return causeOf(result);
    if (!keys?.length && !checksDowngrade) return result;

    // What a downgrader leaves out is judged apart, so an upgrader is held to what it gives the downgrader.
    const run = (input: JsonValue): Carried => this.run(input, this.downgrades ? undefined : this.to);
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

  private normalize(payload: unknown, from: ContractVersion): Carried {
    const { type, limits, routes } = this.contract;
    const fault = invalidPayload(payload, from, this.contract);
    return fault ?? routes.toInput(from).carry(payload, type, from.name, limits.maxIssues);
  }

  /** Nothing is lost where the downgraded payload normalizes to what the original does. */
  private downgradeLoss(normalized: unknown, downgraded: unknown): Cause | undefined {
    const { layout, type } = this.contract;
    const to = this.to as ContractVersion;
    const copy = mapNumbers(downgraded, (number) => number);
    const back = this.normalize(copy, to);
    if (!back.ok) return causeOf(back);
    const [before, after] = [normalized, back.value].map((value) => asWritten(layout.stamp(value, type, to.name)));
    const path = lostBetween(before as JsonValue, after as JsonValue, this.contract.normalized);
    return path === undefined ? undefined : lossyDowngrade(path, to.name);
  }
}

function runsFunction({ givenUpgrade, step }: ContractVersion): boolean {
  return givenUpgrade !== undefined || allOperations(step?.operations ?? []).some(({ op }) => op === "call");
}

/** The places that `loses` names, and those that operations give up with a reason, in the payload that the steps start from. */
function declaredLosses(steps: readonly ContractVersion[]): string[] {
  return steps.flatMap(({ loses, step }, index) => {
    const stated = declarationsOf(step?.operations ?? []).losses.filter(
      ({ operation: { op } }) => op === "remove" || op === "call",
    );
    const atStart = (path: string): string =>
      steps.slice(0, index).reduceRight((later, earlier) => earlier.step?.placeBefore(later) ?? later, path);
    return [...Object.keys(loses), ...stated.map(({ path }) => atStart(path))];
  });
}

/** To a model, two payloads are the same if it makes the same of both, and both have the keys that it strips. */
function lostBetween(before: JsonValue, after: JsonValue, form: ContractForm): string | undefined {
  if (jsonEqual(before, after)) return undefined;
  const path = formatPointer(difference(before, after));
  if (form.model === undefined) return path;
  const stripped = undeclaredIn(form)
    .find(before)
    .find((key) => !isDeepStrictEqual(valueAt(after, key.path), key.value));
  if (stripped !== undefined) return formatPointer(stripped.path);
  const [first, second] = [before, after].map((value) => form.model?.["~standard"].validate(value));
  return isDeepStrictEqual(first, second) ? undefined : path;
}

const undeclaredIn = oncePer(({ node }: ContractForm) => new UndeclaredKeys(node, false));
