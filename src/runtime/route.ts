import type { Transform } from "../operations/kind.js";
import { isRefusal } from "../operations/refusal.js";
import { synchronous } from "../operations/synchronous.js";
import type { ContractForm } from "./contract-form.js";
import type { ContractVersion } from "./contract-version.js";
import { type Model, ModelRejection, parseWith } from "./model.js";
import { type Failure, failure, failureAt } from "./result.js";
import { RESULT_LIMITS } from "./result-limits.js";

const CODES = {
  upgrader: { threw: "upgrader_threw", invalid: "invalid_upgrade" },
  downgrader: { threw: "downgrader_threw", invalid: "invalid_downgrade" },
} as const;

export interface Hop {
  readonly version: string;
  readonly transform: Transform;
  /** For operations: where a place in their result was in their input. */
  readonly origin?: ((pointer: string) => string) | undefined;
  /** The version whose model the transform runs first. */
  readonly parses?: ContractForm | undefined;
  /** Only writes the type and the version into the payload. */
  readonly isStamp?: true;
}

export type Carried = { readonly ok: true; readonly value: unknown } | Failure;

/** The way from a valid value of one form to a valid value of another: some functions, then one validation. */
export class Route {
  /** Whether a valid value is its own result. */
  readonly isIdentity: boolean;
  readonly #needsCheck: boolean;
  /** The model that judges the value before any hop does. The last check or the first hop may do that in passing. */
  readonly #firstModel: Model | undefined;

  constructor(
    private readonly kind: keyof typeof CODES,
    private readonly hops: readonly Hop[],
    readonly from: ContractForm,
    private readonly to: ContractForm,
    /** What the result is where `to` is a model: its output, for the program, or the JSON that it accepted. */
    private readonly gives: "output" | "payload",
  ) {
    this.#needsCheck = to.model === undefined && (hops.length > 0 || !from.isSameAs(to));
    const isJudged = hops[0] === undefined ? from.model === to.model : hops[0].parses === from;
    this.#firstModel = kind === "upgrader" && !isJudged ? from.model : undefined;
    this.isIdentity = !this.#needsCheck && (from.model ?? to.model) === undefined;
  }

  carry(start: unknown, type: string, version: string, maxIssues: number): Carried {
    const result = this.#carry(start, type, version, maxIssues);
    if (result.ok || this.#firstModel === undefined || this.gives === "payload") return result;
    if (result.code === "invalid_payload") return result;
    // A key that the old model ignores must not fail in a later version, which may have given the name a meaning.
    const stripped = this.from.engine.models.withoutIgnoredKeys(this.#firstModel, start);
    return stripped === undefined ? result : this.#carry(stripped, type, version, maxIssues);
  }

  #carry(start: unknown, type: string, version: string, maxIssues: number): Carried {
    const { hops, to } = this;
    let value = start;
    let index = 0;
    try {
      if (this.#firstModel !== undefined) parseWith(this.#firstModel, value);
      for (; index < hops.length; index++) value = synchronous((hops[index] as Hop).transform(value));
      if (to.model !== undefined) {
        const output = parseWith(to.model, value);
        if (this.gives === "output") return { ok: true, value: output };
      }
    } catch (cause) {
      if (!(cause instanceof ModelRejection)) return this.#threw(index, cause, type, version);
      const isInput = this.kind === "upgrader" && index === 0 && cause.model === this.from.model;
      const code = isInput ? "invalid_payload" : CODES[this.kind].invalid;
      return this.#misfit(failure(code, cause.issues(maxIssues), { type, version }), version);
    }
    if ((!this.#needsCheck && to.model === undefined) || to.screen.test(value, RESULT_LIMITS))
      return { ok: true, value };
    return this.#misfit(
      to.rejection(CODES[this.kind].invalid, value, { type, version }, maxIssues, RESULT_LIMITS),
      version,
    );
  }

  #misfit(misfit: Failure, version: string): Failure {
    if (!this.#refusesMisfits) return misfit;
    const issues = misfit.issues.map(({ path, message }) => ({
      path: this.#origin(path, this.hops.length),
      code: "refused",
      message: `Version ${version} has no way to say this. ${message}`,
    }));
    return failure("refused", issues, { type: misfit.type as string, version });
  }

  /** Operations that run backwards are right by construction, so what then does not fit has no way back. */
  get #refusesMisfits(): boolean {
    return this.kind === "downgrader" && this.hops.findLast((hop) => !hop.isStamp)?.origin !== undefined;
  }

  /** A place after so many hops, in the value that the route started from, as far back as operations tell. */
  #origin(pointer: string, hopsDone: number): string {
    const hop = this.hops[hopsDone - 1];
    if (hop?.isStamp) return this.#origin(pointer, hopsDone - 1);
    return hop?.origin === undefined ? pointer : this.#origin(hop.origin(pointer), hopsDone - 1);
  }

  #threw(index: number, cause: unknown, type: string, version: string): Failure {
    if (isRefusal(cause))
      return failureAt("refused", this.#origin(cause.path, index), cause.message, { type, version });
    const hop = this.hops[index];
    // What was thrown stays out of the message, which services send to their clients.
    const message = hop ? `The ${this.kind} of ${type} ${hop.version} failed.` : `A model of ${type} failed.`;
    return failureAt(CODES[this.kind].threw, "", message, { type, version, cause });
  }
}

/** The upgraders of these versions, in order. */
export function upgraders(versions: readonly ContractVersion[]): Hop[] {
  return versions.flatMap((version) => {
    const { name, upgrade, step } = version;
    if (upgrade === undefined) return [];
    if (step === undefined) return { version: name, transform: upgrade, parses: version };
    return { version: name, transform: upgrade, origin: (at) => step.placeBefore(at) };
  });
}

/** The downgraders on the way from the normalized form to a version, in order. */
export function downgraders({ descent = [] }: ContractVersion): Hop[] {
  return descent.flatMap(({ name, downgrade, step }) => {
    if (downgrade === undefined) return [];
    const origin = downgrade === step?.downgrade ? (at: string) => step.placeAfter(at) : undefined;
    return { version: name, transform: downgrade, origin };
  });
}

/** Whether the way down to a version starts with a function of the user's, which takes a model's output. */
export function startsWithFunction({ descent = [] }: ContractVersion): boolean {
  const [first] = descent;
  return first?.downgrade !== undefined && first.downgrade !== first.step?.downgrade;
}
