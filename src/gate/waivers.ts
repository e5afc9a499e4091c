import { join, posix } from "node:path";
import { append } from "../collections/groups.js";
import { fingerprintOf } from "../compat/fingerprint.js";
import { InputError } from "../json/input-error.js";
import { pathFrom } from "../workspace/files/disk.js";
import type { Revision } from "../workspace/files/revision.js";
import { readLock, updateLock } from "../workspace/lock/file.js";
import { isDay, isFingerprint, type Waiver } from "../workspace/lock/format.js";
import { LOCK_FILE } from "../workspace/settings/project.js";
import { problem } from "./problems.js";
import type { Problem } from "./report.js";

const today = (): string => new Date().toISOString().slice(0, 10);
const hasExpired = ({ expires }: Waiver): boolean => expires !== undefined && expires < today();

/** The accepted findings of one run, which notes the ones that it uses. */
export class Waivers {
  readonly #byFingerprint = new Map<string, Waiver>();
  readonly #used = new Set<string>();

  /** `outer` are those of the project that the run started in. They name this one's files from their own root. */
  constructor(
    readonly root: string,
    revision?: Revision,
    private readonly outer?: Waivers,
  ) {
    // A merge can leave two lines for one finding. The one that lasts longer holds.
    for (const waiver of readLock(root, revision).waivers) {
      const rival = this.#byFingerprint.get(waiver.accepted);
      const lasts = ({ expires }: Waiver): string => expires ?? "for good";
      if (rival === undefined || lasts(waiver) > lasts(rival)) this.#byFingerprint.set(waiver.accepted, waiver);
    }
  }

  get #file(): string {
    return join(this.root, LOCK_FILE);
  }

  /** `outerFingerprint` gives the finding's fingerprint under another scope. */
  take(
    fingerprint: string,
    outerFingerprint?: (rescope: (scope: string) => string) => string | undefined,
  ): Omit<Waiver, "accepted"> | undefined {
    const waiver = this.#byFingerprint.get(fingerprint);
    this.#used.add(fingerprint);
    if (waiver !== undefined && !hasExpired(waiver)) {
      const { accepted: _, ...terms } = waiver;
      return terms;
    }
    const { outer } = this;
    if (outer === undefined || outer.#byFingerprint.size === 0) return undefined;
    const other = outerFingerprint?.((scope) => posix.join(pathFrom(outer.root, this.root), scope));
    return other === undefined ? undefined : outer.take(other);
  }

  /** Gives a problem the fingerprint of its rule, `scope` and `subject`, and makes it a note if that was accepted. */
  apply(found: Problem, scope: string, ...subject: string[]): Problem {
    const fingerprintIn = (where: string): string => fingerprintOf(found.rule, where, ...subject);
    const fingerprint = fingerprintIn(scope);
    const waiver = this.take(fingerprint, (rescope) => fingerprintIn(rescope(scope)));
    if (waiver === undefined) return { ...found, fingerprint };
    const message = `${found.message} Waived: ${waiver.reason}`;
    return { ...found, fingerprint, severity: "info", message, fix: undefined, waiver };
  }

  /** Waivers that would have applied, but for their date. */
  expired(): Problem[] {
    return [...this.#byFingerprint.values()]
      .filter((waiver) => hasExpired(waiver) && this.#used.has(waiver.accepted))
      .map(({ accepted, expires, reason }) => {
        const message = `The waiver of ${accepted} (${reason}) expired on ${expires}.`;
        return problem("waiver-expired", "warning", this.#file, message, "Mend the finding, or accept it again.");
      });
  }

  /** One warning for each reason: the waivers of a merged change all go stale together, and could bury a finding. */
  stale(): Problem[] {
    const byReason = new Map<string, string[]>();
    for (const { accepted, reason } of this.#byFingerprint.values()) {
      if (!this.#used.has(accepted)) append(byReason, reason, accepted);
    }
    return [...byReason].map(([reason, fingerprints]) => {
      const which = `${fingerprints.join(", ")} (${reason})`;
      const message = `The waiver of ${which} is stale: no finding of this run needs it.`;
      const fix = `Delete ${fingerprints.length > 1 ? "those lines" : "its line"}, unless another run needs it.`;
      return problem("waiver-stale", "warning", this.#file, message, fix);
    });
  }
}

/** Records waivers, all or none, in place of any earlier ones for the same findings. */
export async function acceptFinding(root: string, ...waivers: Waiver[]): Promise<void> {
  for (const waiver of waivers) validateWaiver(waiver);
  const added = new Map(waivers.map((waiver) => [waiver.accepted, waiver]));
  await updateLock(root, (lock) => {
    lock.waivers = [...lock.waivers.filter(({ accepted }) => !added.has(accepted)), ...added.values()];
  });
}

export function validateWaiver(waiver: Waiver): void {
  const { accepted, reason, expires } = waiver;
  if (!isFingerprint(accepted)) {
    throw new InputError(`"${accepted}" is not a fingerprint. Copy the twelve hex digits that a finding shows.`);
  }
  if (reason.trim() === "") throw new InputError("--reason must say why the finding is acceptable.");
  if (expires !== undefined && !isDay(expires)) {
    throw new InputError(`--expires takes a date such as ${today()}, not "${expires}".`);
  }
  if (hasExpired(waiver)) throw new InputError(`--expires ${expires} has passed, so nothing would be waived.`);
}
