import { join } from "node:path";
import { displayName } from "../files/disk.js";
import type { Fixture } from "../fixtures/read.js";
import type { TestProblem } from "../fixtures/report.js";
import { problem } from "../gate/problems.js";
import type { Counts, Problem } from "../gate/report.js";
import type { Waivers } from "../lock/waivers.js";
import type { Project } from "../settings/project.js";
import { staleTypes } from "../types/index.js";
import { agreementProblems } from "./agreement.js";
import { frozenProblems } from "./frozen.js";
import type { Subject } from "./subjects.js";
import { missingContract, missingUpgraders } from "./upgraders.js";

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
    const disagreements = agreementProblems(subject, migration);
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
  return {
    problems: [...problems, ...tests.problems.map((found) => fromTest(found, project.root))],
    counts: {
      contracts: tests.verifications.length,
      fixtures: tests.fixtures,
      artifacts: versions.reduce((sum, { artifacts }) => sum + artifacts, 0),
    },
  };
}

function fromTest({ kind, type, versions, file, message, ...details }: TestProblem, root: string): Problem {
  const location = { file: kind === "fixture" ? displayName(join(root, file)) : file };
  return { ...details, rule: kind, location, message: `${type} ${versions.join(", ")}: ${message}` };
}
