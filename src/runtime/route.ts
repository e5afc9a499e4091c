import type { Transform } from "../operations/kind.js";
import { isRefusal } from "../operations/refusal.js";
import { synchronous } from "../operations/synchronous.js";
import type { ContractVersion } from "./contract-version.js";
import type { Form } from "./form.js";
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
  /** Only writes the type and the version into the payload. */
  readonly isStamp?: true;
}

export type Carried = { readonly ok: true; readonly value: unknown } | Failure;

/** The way from a valid value of one form to a valid value of another: some functions, then one validation. */
export class Route {
  readonly #needsCheck: boolean;

  constructor(
    private readonly kind: keyof typeof CODES,
    private readonly hops: readonly Hop[],
    from: Form,
    private readonly to: Form,
  ) {
    this.#needsCheck = hops.length > 0 || !from.isSameAs(to);
  }

  carry(start: unknown, type: string, version: string, maxIssues: number): Carried {
    const { hops } = this;
    let value = start;
    for (let index = 0; index < hops.length; index++) {
      const { transform } = hops[index] as Hop;
      try {
        value = synchronous(transform(value));
      } catch (cause) {
        return this.#threw(index, cause, type, version);
      }
    }
    if (!this.#needsCheck || this.to.validator.test(value, RESULT_LIMITS)) return { ok: true, value };
    const details = { type, version };
    const misfit = this.to.rejection(CODES[this.kind].invalid, value, details, maxIssues, RESULT_LIMITS);
    if (!this.#refusesMisfits) return misfit;
    const issues = misfit.issues.map(({ path, message }) => ({
      path: this.#origin(path, hops.length),
      code: "refused",
      message: `Version ${version} has no way to say this. ${message}`,
    }));
    return failure("refused", issues, details);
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
    const hop = this.hops[index] as Hop;
    // What was thrown stays out of the message, which services send to their clients.
    const message = `The ${this.kind} of ${type} ${hop.version} failed.`;
    return failureAt(CODES[this.kind].threw, "", message, { type, version, cause });
  }
}

/** The upgraders of these versions, in order. */
export function upgraders(versions: readonly ContractVersion[]): Hop[] {
  return versions.flatMap(({ name, upgrade, step }) =>
    upgrade === undefined ? [] : { version: name, transform: upgrade, origin: step && ((at) => step.placeBefore(at)) },
  );
}

/** The downgraders on the way from the normalized form to a version, in order. */
export function downgraders({ descent = [] }: ContractVersion): Hop[] {
  return descent.flatMap(({ name, downgrade, step }) => {
    if (downgrade === undefined) return [];
    const origin = downgrade === step?.downgrade ? (at: string) => step.placeAfter(at) : undefined;
    return { version: name, transform: downgrade, origin };
  });
}
