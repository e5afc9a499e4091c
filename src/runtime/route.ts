import { DEEPEST } from "../json/parse.js";
import type { ContractVersion, Transform } from "./contract-version.js";
import type { Form } from "./form.js";
import { isRefusal } from "./refuse.js";
import { type Failure, failure, failureAt } from "./result.js";

/** The limits on input do not bind what the program itself makes. */
export const RESULT_LIMITS = { maxBytes: Number.POSITIVE_INFINITY, maxDepth: DEEPEST + 100 };

const CODES = {
  upgrader: { threw: "upgrader_threw", invalid: "invalid_upgrade" },
  downgrader: { threw: "downgrader_threw", invalid: "invalid_downgrade" },
} as const;

export interface Hop {
  readonly version: string;
  readonly transform: Transform;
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
        value = transform(value);
        if (value instanceof Promise) {
          value.catch(() => undefined); // Reported as this failure, and not again as an unhandled rejection.
          throw new TypeError("it returned a promise, and must be synchronous");
        }
      } catch (cause) {
        return this.#threw(hops[index] as Hop, cause, type, version);
      }
    }
    if (!this.#needsCheck || this.to.validator.test(value, RESULT_LIMITS)) return { ok: true, value };
    return failure(CODES[this.kind].invalid, this.to.validator.issues(value, maxIssues, RESULT_LIMITS), {
      type,
      version,
    });
  }

  #threw(hop: Hop, cause: unknown, type: string, version: string): Failure {
    if (isRefusal(cause)) return failureAt("refused", cause.path, cause.message, { type, version });
    // What was thrown stays out of the message, which services send to their clients.
    const message = `The ${this.kind} of ${type} ${hop.version} failed.`;
    return failureAt(CODES[this.kind].threw, "", message, { type, version, cause });
  }
}

/** The upgraders of these versions, in order. */
export function upgraders(versions: readonly ContractVersion[]): Hop[] {
  return versions.flatMap(({ name, upgrade }) => (upgrade === undefined ? [] : { version: name, transform: upgrade }));
}

/** The downgrader of a version: its own, or that of the version that it passes to unchanged. */
export function downgraders({ chain }: ContractVersion): Hop[] {
  const owner = chain.find(({ downgrade }) => downgrade !== undefined);
  return owner?.downgrade === undefined ? [] : [{ version: owner.name, transform: owner.downgrade }];
}
