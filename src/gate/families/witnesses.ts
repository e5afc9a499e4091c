import type { Change } from "../../compat/change.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Migration } from "../../workspace/migrations/load.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";
import { breaksOfStep, evidenceOf } from "./agreement.js";
import type { Subject } from "./subjects.js";

/**
 * Runs the document that shows each break through the upgrader that is to cover it. The generator need not find that
 * document: it may hang on a name that only the newer schema knows.
 */
export function uncoveredBreaks(migration: Migration, subject: Subject): Problem[] {
  const { contract, file } = migration;
  return contract.versions
    .filter(({ upgrade }) => upgrade !== undefined)
    .flatMap((version) =>
      breaksOfStep(version, migration, subject)
        .filter((change) => isLeftBroken(change, version, contract))
        .map((change) => {
          const message = `The upgrader of ${contract.type} ${version.name} does not cover a break. ${change.message}`;
          const fix = "Convert the example, or call refuse() and declare `refuses` on the version.";
          return { ...problem("upgrader-incomplete", "error", file, message, fix), ...evidenceOf(change) };
        }),
    );
}

function isLeftBroken({ witness }: Change, version: ContractVersion, { routes, type, limits }: Contract): boolean {
  if (witness === undefined || !version.validator.test(witness, limits)) return false;
  const carried = routes.up(version).carry(structuredClone(witness), type, version.name, 1);
  if (carried.ok) return false;
  // On a step with no function, `refuses` declares that what does not fit is turned away.
  const isDeclared = ({ refuses, upgrade }: ContractVersion): boolean =>
    Boolean(refuses) && carried.code === (upgrade ? "refused" : "invalid_upgrade");
  return !version.chain.some(isDeclared);
}
