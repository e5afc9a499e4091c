import { childAt } from "../../json/pointer.js";
import type { Verification } from "../../testing/verify/result.js";
import type { Migration } from "../contracts/load.js";
import { fromTest } from "../fixtures/problem.js";
import type { Fixture } from "../fixtures/read.js";
import { problem } from "../gate/problems.js";
import type { Counts, Problem } from "../gate/report.js";
import type { Waivers } from "../lock/waivers.js";
import type { Project } from "../settings/project.js";
import { staleTypes } from "../types/index.js";
import { agreementProblems } from "./agreement.js";
import { frozenProblems } from "./frozen.js";
import type { Subject } from "./subjects.js";
import { missingContract, missingUpgraders } from "./upgraders.js";
import { uncoveredBreaks } from "./witnesses.js";

export interface Audit {
  problems: Problem[];
  counts: Pick<Counts, "contracts" | "fixtures" | "artifacts">;
}

/** All that the gate asks of a registry, apart from comparing its versions. */
export async function auditRegistry(
  project: Project,
  subjects: readonly Subject[],
  fixtures: readonly Fixture[],
  waivers: Waivers,
): Promise<Audit> {
  const problems = subjects.flatMap((subject) => {
    const { migration } = subject;
    const frozen = frozenProblems(subject);
    if (migration === undefined) return [...frozen, ...missingContract(subject)];
    const disagreements = [...agreementProblems(subject, migration), ...unidentifiedSchemas(migration)];
    migration.contract.compile();
    return [...frozen, ...disagreements, ...missingUpgraders(migration, subject, waivers)];
  });

  for (const { type, file } of staleTypes(project)) {
    if (!subjects.some((subject) => subject.type === type)) continue;
    const message = `The types of ${type} no longer match its schemas.`;
    problems.push(problem("types-stale", "error", file, message, 'Run "schemaferry types".'));
  }

  if (fixtures.length === 0 && !subjects.some(({ migration }) => migration)) return { problems, counts: {} };
  const { runTests } = await import("../fixtures/run.js");
  const tests = await runTests({ root: project.root, subjects, fixtures });
  const versions = tests.verifications.flatMap((verification) => verification.versions);
  // An upgrader that fails its tests already would fail again for each break.
  const verified = subjects.filter(({ type }) => tests.verifications.some((each) => each.type === type && each.ok));
  return {
    problems: [
      ...problems,
      ...tests.problems.map((found) => fromTest(found, project.root)),
      ...verified.flatMap((subject) => (subject.migration ? uncoveredBreaks(subject.migration, subject) : [])),
      ...tests.verifications.flatMap(refusalsOf),
    ],
    counts: {
      contracts: tests.verifications.length,
      fixtures: tests.fixtures,
      artifacts: versions.reduce((sum, { artifacts }) => sum + artifacts, 0),
    },
  };
}

function unidentifiedSchemas({ contract, file }: Migration): Problem[] {
  const forms = [...contract.versions, { name: "normalized", schema: contract.normalized.schema }];
  // Draft 4 spells `$id` without the sign.
  const gaps = [["$schema"], ["$id", "id"]].flatMap((spellings) => {
    const lacking = forms.filter(({ schema }) => spellings.every((keyword) => childAt(schema, keyword) === undefined));
    return lacking.length > 0 ? `no ${spellings[0]} in ${lacking.map(({ name }) => name).join(", ")}` : [];
  });
  if (gaps.length === 0) return [];
  const message = `${contract.type} has ${gaps.join(" and ")}, so other tools must guess.`;
  return [
    problem(
      "schema-unidentified",
      "warning",
      file,
      message,
      "Add what is missing. A released version may gain it too.",
    ),
  ];
}

function refusalsOf({ type, versions }: Verification): Problem[] {
  return versions.flatMap(({ version, artifacts, refusals }) =>
    refusals.map(({ reason, count }): Problem => {
      const message = `${type} ${version}: ${count} of ${artifacts} generated artifacts were refused: ${reason}`;
      return { rule: "artifacts-refused", severity: "info", message };
    }),
  );
}
