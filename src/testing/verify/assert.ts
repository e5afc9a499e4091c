import type { Contract } from "../../runtime/contract.js";
import { examplesOf } from "./result.js";
import { type VerifyOptions, verify } from "./verify.js";

/** `verify` as an assertion for any test runner: it rejects, with every failure spelt out, unless all is well. */
export async function assertVerified(contract: Contract, options?: VerifyOptions): Promise<void> {
  const verification = await verify(contract, options);
  const { ok, type, seed, runs, failures } = verification;
  if (ok) return;
  const paragraphs = failures.map((failure) =>
    [
      `${failure.kind} ${failure.version} ${failure.path}`.trimEnd(),
      failure.message,
      ...examplesOf(failure).map(({ label, value }) => `${label}: ${JSON.stringify(value).slice(0, 1000)}`),
      `Fix: ${failure.fix}`,
    ].join("\n  "),
  );
  const heading = `Contract "${type}" fails verification with { seed: ${seed}, runs: ${runs} }.`;
  throw Object.assign(new Error([heading, ...paragraphs].join("\n\n")), { verification });
}
