import { staleModules } from "../../compile/stale.js";
import { childAt } from "../../json/pointer.js";
import type { Verification } from "../../testing/verify/result.js";
import type { Migration } from "../../workspace/migrations/load.js";
import type { Project } from "../../workspace/settings/project.js";
import { staleTypes } from "../../workspace/types/index.js";
import { fromTest } from "../fixtures/problem.js";
import type { Fixture } from "../fixtures/read.js";
import { problem } from "../problems.js";
import type { Counts, Problem, Report } from "../report.js";
import type { Waivers } from "../waivers.js";
import { contractProblems } from "./contract.js";
import { frozenProblems } from "./frozen.js";
import { isModelVersion } from "./models.js";
import type { VersionedType } from "./versioned-type.js";

/** All that the gate asks of the types in `schemas/`, apart from comparing their versions. */
export async function auditTypes(
  project: Project,
  types: readonly VersionedType[],
  fixtures: readonly Fixture[],
  waivers: Waivers,
): Promise<Pick<Report, "problems" | "steps"> & { counts: Partial<Counts> }> {
  const problems: Problem[] = [];
  for (const versioned of types) {
    problems.push(...frozenProblems(versioned), ...(await contractProblems(versioned, waivers)));
  }
  problems.push(...unidentifiedSchemas(types));

  for (const { type, file } of staleTypes(project)) {
    if (!types.some((versioned) => versioned.type === type)) continue;
    const message = `The types of ${type} no longer match its schemas.`;
    problems.push(problem("types-stale", "error", file, message, 'Run "schemaferry types".'));
  }
  for (const { file, command } of await staleModules(project.root)) {
    const message = "This compiled module is not what its contracts and this release of schemaferry give.";
    problems.push(problem("compiled-stale", "error", file, message, `Run "${command}".`));
  }

  if (fixtures.length === 0 && !types.some(({ migration }) => migration)) return { problems, counts: {} };
  const { runTests } = await import("../fixtures/run.js");
  const tests = await runTests({ root: project.root, types, fixtures });
  const versions = tests.verifications.flatMap((verification) => verification.versions);
  return {
    problems: [
      ...problems,
      ...tests.problems.map((found) => fromTest(found, project.root)),
      ...tests.verifications.flatMap((verification) => refusalsOf(verification, types)),
    ],
    steps: tests.verifications.flatMap(({ type, versions }) =>
      versions.flatMap(({ version, step }) => (step.assurance === "identical" ? [] : { type, from: version, ...step })),
    ),
    counts: {
      contracts: tests.verifications.length,
      fixtures: tests.fixtures,
      artifacts: versions.reduce((sum, { artifacts }) => sum + artifacts, 0),
    },
  };
}

/** One warning for all contracts, since an adopted tree lacks the same everywhere. */
function unidentifiedSchemas(types: readonly VersionedType[]): Problem[] {
  const [first, ...others] = types.flatMap((versioned) => {
    const { migration } = versioned;
    const names = migration && withoutDraft(versioned, migration);
    return migration && names ? { ...migration, names } : [];
  });
  if (first === undefined) return [];
  const more = others.length > 0 ? ` Other contracts that lack one: ${others.length}.` : "";
  const message = `${first.contract.type} has no $schema in ${first.names}, so other tools must guess.${more}`;
  const fix = "Add the keyword at the top of each schema. A released version may gain it too.";
  return [problem("schema-unidentified", "warning", first.file, message, fix)];
}

/** Names the schemas of a contract that have no `$schema`, if any. A model has no place for one. */
function withoutDraft(versioned: VersionedType, { contract }: Migration): string {
  const { model, schema } = contract.normalized;
  const models = contract.versions.filter((version) => isModelVersion(versioned, version));
  const isModel = model !== undefined || models.some((version) => version.schema === schema);
  const forms = [
    ...contract.versions.filter((version) => !models.includes(version)),
    ...(isModel ? [] : [{ name: "normalized", schema }]),
  ];
  const lacking = forms.filter(({ schema }) => childAt(schema, "$schema") === undefined).map(({ name }) => name);
  return lacking.length > 0 && lacking.length === forms.length ? "any schema" : lacking.join(", ");
}

/** One note for each reason, since a step's refusal recurs in every version that passes through it. */
function refusalsOf({ type, versions }: Verification, types: readonly VersionedType[]): Problem[] {
  const file = types.find((versioned) => versioned.type === type)?.migration?.file as string;
  const shares = versions.flatMap(({ version, artifacts, refusals }) =>
    refusals.map(({ reason, count }) => ({ reason, text: `${count} of ${artifacts} in ${version}` })),
  );
  return [...new Set(shares.map(({ reason }) => reason))].map((reason) => {
    const counts = shares.flatMap((share) => (share.reason === reason ? share.text : []));
    const message = `Generated artifacts of ${type} were refused (${counts.join(", ")}): ${reason}`;
    return { rule: "artifacts-refused", severity: "info", message, location: { file } };
  });
}
