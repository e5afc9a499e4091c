import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import { checkSettings } from "../../runtime/settings.js";
import { cover } from "../cover/cover.js";
import { describeGap } from "../cover/coverage.js";
import { DEFAULT_RUNS, DEFAULT_SEED } from "../defaults.js";
import type { StepOptions } from "./breaks.js";
import { checkDowngrader } from "./downgrader.js";
import { unmetExpectations } from "./expectations/index.js";
import { explore, type Plan } from "./explore.js";
import { checkHosts } from "./host.js";
import { proveOwnStep } from "./proof.js";
import { readersOf } from "./reader.js";
import type { Failure, Verification, VersionSummary, Warning } from "./result.js";
import { observe } from "./trace/observe.js";
import { Survey } from "./trace/survey.js";
import { Trial } from "./trial.js";

/** How many untraced fields a warning names. */
const NAMED = 10;

export interface VerifyOptions extends StepOptions {
  /** Random artifacts for each version, after the directed ones. */
  runs?: number | undefined;
  /** Fixed by default, so that the answer is the same on every run. */
  seed?: number | undefined;
  /** Valid payloads of your own, by version, that are held to the same properties. */
  examples?: Readonly<Record<string, readonly unknown[]>> | undefined;
  /** Lists what each function was seen to do, from old path to new path, as `observed`. */
  explain?: boolean | undefined;
}

/**
 * Proves each step of a contract that can be proved, runs generated artifacts through the others, and reports each fault
 * with a small artifact. A fault does not reject the promise: read `ok`, or call `assertVerified`.
 */
export async function verify(contract: Contract, options: VerifyOptions = {}): Promise<Verification> {
  checkArguments(contract, options);
  const { runs = DEFAULT_RUNS, seed = DEFAULT_SEED, examples = {}, explain = false } = options;
  const failures: Failure[] = [];
  const warnings = new Map<string, Warning>();
  const versions = readersOf(contract).map((reader) => {
    const { name } = reader.version;
    const trial = new Trial(reader, ({ kind, path, message }) => {
      const key = kind === "uncovered" ? message : `${kind} ${path}`;
      const warning = warnings.get(key) ?? { kind, versions: [], path, message };
      if (!warning.versions.includes(name)) warning.versions.push(name);
      warnings.set(key, warning);
    });
    const stored = (examples[name] ?? []) as JsonValue[];
    const summary = verifyVersion(trial, { ...options, runs, seed, explain, stored });
    failures.push(...trial.failures.values());
    return summary;
  });
  const ok = failures.length === 0;
  return { ok, type: contract.type, seed, runs, failures, warnings: [...warnings.values()], versions };
}

function verifyVersion(trial: Trial, plan: Omit<Plan, "directed">): VersionSummary {
  const { reader, failures, warn } = trial;
  const step = proveOwnStep(trial, plan);
  const { artifacts: directed, coverage } = cover(reader.space);
  const { traces = [], untraced = [] } = explore(trial, step, { ...plan, directed }) ?? {};
  const survey = new Survey(reader, traces);
  if (failures.size === 0 && traces.length > 0) checkHosts(trial, traces);
  if (failures.size === 0) for (const failure of unmetExpectations(survey)) trial.keep(failure);
  if (untraced[0] !== undefined) {
    const rest = untraced.length > NAMED ? ` and ${untraced.length - NAMED} more fields` : "";
    const message = `The schema is too large to trace whole, so a swap or a wrong conversion would not show at ${untraced.slice(0, NAMED).join(", ")}${rest}. Write the step as operations, which are proved.`;
    warn({ kind: "untraced", path: untraced[0], message });
  }
  if (step.assurance === "tested") checkAdmissions(trial);
  for (const gap of coverage.gaps) warn({ kind: "uncovered", path: gap.path, message: describeGap(gap) });

  const { artifacts, turnedAway } = trial;
  const refusals = [...trial.refusals].map(([reason, count]) => ({ reason, count })).sort((a, b) => b.count - a.count);
  if (failures.size === 0) {
    const message = "Every generated artifact was refused, so no result was checked. Add a valid fixture.";
    const refused = refusals.reduce((sum, { count }) => sum + count, 0);
    if (step.assurance === "tested" && refused === artifacts) warn({ kind: "all-refused", path: "", message });
    for (const path of reader.unusedLosses) {
      const message = `\`loses\` declares ${path || "the root"}, but nothing was lost there.`;
      warn({ kind: "unused-loss", path, message });
    }
    checkDowngrader(trial, plan.seed);
  }
  const observed = plan.explain && traces.length > 0 && { observed: [...observe(survey)] };
  const summary = { version: reader.version.name, step, artifacts, turnedAway, refusals, coverage };
  return { ...summary, ...observed, ...(untraced.length > 0 && { untraced }) };
}

/** A model's refinements may turn away so much of what its export allows that the upgrader is hardly tested. */
function checkAdmissions(trial: Trial): void {
  const { artifacts, turnedAway, reader, warn } = trial;
  if (turnedAway === 0 || (artifacts >= turnedAway / 4 && artifacts >= 30)) return;
  const { name } = reader.version;
  const fix = "Add valid fixtures, or state the refinement as a check that the model exports, such as a pattern.";
  const message = `The model of ${name} took ${artifacts || "none"} of ${artifacts + turnedAway} generated artifacts, so its step was ${artifacts ? "hardly" : "not"} tested.`;
  if (artifacts > 0) warn({ kind: "few-admitted", path: "", message: `${message} ${fix}` });
  else trial.keep({ kind: "untested", version: name, artifact: reader.space.smallest ?? null, path: "", message, fix });
}

function checkArguments(contract: Contract, options: VerifyOptions): void {
  checkSettings("verify", options, {
    runs: "number",
    seed: "number",
    examples: "object",
    writers: "string",
    budget: "number",
    explain: "boolean",
  });
  const { runs = DEFAULT_RUNS, seed = DEFAULT_SEED, examples = {}, writers = "declared" } = options;
  if (!["declared", "any"].includes(writers)) throw new InputError(`"writers" must be "declared" or "any".`);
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
