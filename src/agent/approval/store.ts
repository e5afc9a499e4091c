import { jsonEqual } from "../../json/equal.js";
import { InputError } from "../../json/input-error.js";
import { APPROVAL, type Approval } from "./approval.js";

/** Where the guard looks for decisions. Whoever can write to it can approve anything. */
export interface ApprovalStore {
  /** The decision that was recorded last for a digest, used or not. */
  latest(digest: string): Approval | undefined | null | Promise<Approval | undefined | null>;
  /**
   * Marks an approval as used, in one atomic step. True for the first caller alone, across every process
   * that shares the store, and only while no later decision on the same digest has been recorded.
   */
  claim(approval: Approval): boolean | Promise<boolean>;
}

/** A store for one process. It forgets everything, used approvals too, when the process ends. */
export class MemoryApprovalStore implements ApprovalStore {
  readonly #byDigest = new Map<string, Approval>();
  readonly #byId = new Map<string, Approval>();
  readonly #used = new Set<string>();

  /** Recording it again changes nothing, so a redelivered approval cannot undo its use or a later rejection. */
  record(approval: Approval): void {
    const copy = APPROVAL.require(approval);
    const known = this.#byId.get(copy.id);
    if (known !== undefined) {
      if (jsonEqual({ ...known }, { ...copy })) return;
      throw new InputError(`Another decision already has the id ${JSON.stringify(copy.id)}; give this one its own`);
    }
    this.#byId.set(copy.id, copy);
    this.#byDigest.set(copy.digest, copy);
  }

  latest(digest: string): Approval | undefined {
    return this.#byDigest.get(digest);
  }

  claim({ id, digest }: Approval): boolean {
    if (this.#used.has(id) || this.#byDigest.get(digest)?.id !== id) return false;
    this.#used.add(id);
    return true;
  }
}
