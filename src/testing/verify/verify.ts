import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import { checkSettings } from "../../runtime/settings.js";
import { describeGap } from "../cover/coverage.js";
import { DEFAULT_RUNS, DEFAULT_SEED } from "../defaults.js";
import type { StepOptions } from "./breaks.js";
import { checkDowngrader } from "./downgrader.js";
import { explore } from "./explore.js";
import { Losses } from "./losses.js";
import { type Reader, readersOf } from "./reader.js";
import type { Failure, Verification, VersionSummary, Warn, Warning } from "./result.js";
import { Trial } from "./trial.js";

export interface VerifyOptions extends StepOptions {
  /** Random artifacts for each version, after the directed ones. */
  runs?: number | undefined;
  /** Fixed by default, so that the answer is the same on every run. */
  seed?: number | undefined;
  /** Valid payloads of your own, by version, that are held to the same properties. */
  examples?: Readonly<Record<string, readonly unknown[]>> | undefined;
}

/**
 * Runs generated artifacts of every version through the contract's upgraders, and reports each fault with a shrunk
 * artifact. A fault does not reject the promise: read `ok`, or call `assertVerified`.
 */
export async function verify(contract: Contract, options: VerifyOptions = {}): Promise<Verification> {
  checkSettings("verify", options, {
    runs: "number",
    seed: "number",
    examples: "object",
    writers: "string",
    budget: "number",
  });
  if (![undefined, "declared", "any"].includes(options.writers))
    throw new InputError(`"writers" must be "declared" or "any".`);
  const { runs = DEFAULT_RUNS, seed = DEFAULT_SEED, examples = {} } = options;
  checkArguments(contract, runs, seed, examples);
  const readers = readersOf(contract);
  const failures: Failure[] = [];
  const versions: VersionSummary[] = [];
  const warnings = new Map<string, Warning>();
  const lossesSeen = new Set<string>();
  const warner =
    (version: string): Warn =>
    ({ kind, path, message }) => {
      const key = kind === "uncovered" ? message : `${kind} ${path}`;
      const warning = warnings.get(key) ?? { kind, versions: [], path, message };
      if (!warning.versions.includes(version)) warning.versions.push(version);
      warnings.set(key, warning);
    };

  for (const [version, reader] of readers) {
    const { name } = version;
    const warn = warner(name);
    const olderReaders = contract.table.readersOf(version).map((older) => readers.get(older) as Reader);
    const trial = new Trial(
      reader,
      olderReaders,
      new Losses(reader, warn, (owner, path) => lossesSeen.add(owner + path)),
    );
    const coverage = explore(trial, { ...options, seed, runs, examples: (examples[name] ?? []) as JsonValue[] });
    const refusals = [...trial.refusals]
      .map(([reason, count]) => ({ reason, count }))
      .sort((a, b) => b.count - a.count);
    failures.push(...trial.failures.values());
    versions.push({ version: name, artifacts: trial.artifacts, refusals, coverage });

    for (const gap of coverage.gaps) warn({ kind: "uncovered", path: gap.path, message: describeGap(gap) });
    if (trial.failures.size > 0) continue;
    if (refusals.reduce((sum, { count }) => sum + count, 0) === trial.artifacts) {
      const message = "Every generated artifact was refused, so no result was checked. Add a valid fixture.";
      warn({ kind: "all-refused", path: "", message });
    }
    for (const path of Object.keys(version.loses).filter((each) => !lossesSeen.has(name + each))) {
      warn({
        kind: "unused-loss",
        path,
        message: `\`loses\` declares ${path || "the root"}, but nothing was lost there.`,
      });
    }
    checkDowngrader(reader, seed, warn);
  }
  return {
    ok: failures.length === 0,
    type: contract.type,
    seed,
    runs,
    failures,
    warnings: [...warnings.values()],
    versions,
  };
}

function checkArguments(
  contract: Contract,
  runs: number,
  seed: number,
  examples: Record<string, readonly unknown[]>,
): void {
  if (!Array.isArray(contract?.versions))
    throw new InputError("verify takes a contract, as defineContract returns it.");
  if (!Number.isSafeInteger(runs) || runs < 0)
    throw new InputError(`"runs" must be a whole number from 0 up, not ${runs}.`);
  if (!Number.isSafeInteger(seed)) throw new InputError(`"seed" must be a whole number, not ${seed}.`);
  for (const [name, payloads] of Object.entries(examples)) {
    const version = contract.table.get(name);
    if (version === undefined)
      throw new InputError(`"examples" names ${name}, which is no version of ${contract.type}.`);
    for (const [index, payload] of payloads.entries()) {
      const [issue] = version.validator.issues(payload, 1, contract.limits);
      if (issue)
        throw new InputError(
          `Example ${index + 1} of ${name} is not valid at ${issue.path || "the root"}: ${issue.message}`,
        );
    }
  }
}
