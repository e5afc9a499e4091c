import { join } from "node:path";
import type { Change } from "../../compat/change.js";
import { compareDocuments } from "../../compat/documents.js";
import type { Side } from "../../compat/options.js";
import { blockingChanges, type Mode } from "../../compat/policy.js";
import { Decimal } from "../../json/decimal.js";
import { jsonEqual } from "../../json/equal.js";
import { type ExactValue, isPlain } from "../../json/value.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Form } from "../../runtime/form.js";
import { Shapes } from "../../schema/shapes.js";
import { breaksOfStep, sideOfForm } from "../../testing/verify/breaks.js";
import { displayName, isFolder } from "../../workspace/files/disk.js";
import { isReleased } from "../../workspace/layout.js";
import type { Migration } from "../../workspace/migrations/load.js";
import { nodeOf } from "../../workspace/schemas/schema-files.js";
import type { Policy } from "../../workspace/settings/settings.js";
import { evidenceOf, problem } from "../problems.js";
import type { Problem } from "../report.js";
import type { Waivers } from "../waivers.js";
import { copyFolder, isModelVersion, modelEdit } from "./models.js";
import type { VersionedType } from "./versioned-type.js";

/** Holds a type's contract against its files, and each version with no upgrader against the one that it passes to. */
export async function contractProblems(versioned: VersionedType, waivers: Waivers): Promise<Problem[]> {
  const { migration } = versioned;
  if (migration === undefined) return missingContract(versioned);
  const disagreements = await agreementProblems(versioned, migration, waivers);
  migration.contract.compile();
  return [...disagreements, ...missingUpgraders(migration, versioned, waivers)];
}

/** The gate compares files and the boundary runs the contract, so the two must have the same versions and schemas. */
async function agreementProblems(
  versioned: VersionedType,
  { contract, file }: Migration,
  waivers: Waivers,
): Promise<Problem[]> {
  const { type, folder, versions, normalized, retired } = versioned.layout;
  const mismatch = (message: string, fix: string): Problem => problem("contract-mismatch", "error", file, message, fix);
  const problems: Problem[] = [];

  const compare = (label: string, form: Form, path: string): void => {
    const [difference] = differences(versioned.side(path), form, file);
    if (difference === undefined) return;
    const message = `The contract's schema for ${label} is not the one in ${displayName(path)}.`;
    problems.push({ ...mismatch(message, "Import the file in the contract."), ...evidenceOf(difference) });
  };

  for (const { version, path } of versions) {
    const form = contract.table.get(version.text);
    if (form && isModelVersion(versioned, form))
      problems.push(...(await modelProblems(versioned, form, path, waivers)));
    else if (form) compare(version.text, form, path);
    else {
      const message = `The contract lacks ${type} ${version.text}, so nothing carries it to the normalized form.`;
      const isNew = path === versions.at(-1)?.path && !isReleased(versioned.layout, version.text);
      const shortcut = isNew ? `, as "schemaferry release ${type}" does` : "";
      problems.push(mismatch(message, `Add "${version.text}" to its versions${shortcut}.`));
    }
  }
  if (normalized) compare("normalized", contract.normalized, normalized);
  for (const { name, model } of contract.versions) {
    if (retired.has(name)) {
      const message = `The contract still reads ${type} ${name}, which is retired.`;
      problems.push({ ...mismatch(message, `Remove "${name}" from its versions.`), severity: "warning" });
    } else if (!versions.some(({ version }) => version.text === name)) {
      const fix = model
        ? `Run "schemaferry release ${type}".`
        : `Put its schema in ${displayName(join(folder, `${name}.json`))}.`;
      problems.push(mismatch(`The contract's version ${name} has no file, so it is held against no other.`, fix));
    }
  }
  return problems;
}

/** An upgrade of its library can change a model that nobody edited, so this can be waived for one state of it. */
async function modelProblems(
  versioned: VersionedType,
  version: ContractVersion,
  path: string,
  waivers: Waivers,
): Promise<Problem[]> {
  const edit = await modelEdit(versioned, version, path);
  if (edit === undefined) return [];
  const { type, layout, migration, files } = versioned;
  const { name } = version;
  const { change, state } = edit;
  const { file, contract } = migration as Migration;
  const release = `"schemaferry release ${type}"`;
  if (!isReleased(layout, name)) {
    const message = `The model of ${type} ${name} is no longer the one in ${displayName(path)}.`;
    return [{ ...problem("contract-mismatch", "error", file, message, `Run ${release}.`), ...evidenceOf(change) }];
  }
  const copy = copyFolder(files.project.root, type, name);
  const remedy =
    version === contract.newest
      ? `Run ${release} to make this the next version, or undo the edit.`
      : `Undo the edit${isFolder(copy) ? `, or import the model from ${displayName(copy)}/ as it was released` : ""}.`;
  const fix = `${remedy} If only its library has changed, accept this finding.`;
  const message = `${type} ${name} is released, and its model has changed since. ${change.message}`;
  const found = { ...problem("released-edited", "error", file, message, fix), ...evidenceOf(change) };
  return [waivers.apply(found, type, name, state)];
}

function differences(side: Side, form: Form, name: string): Change[] {
  const node = nodeOf(side);
  const shapes = new Shapes([node, form.node]);
  if (shapes.of(node) === shapes.of(form.node)) return [];
  // Importing the file rounds its long numbers, which is no fault of the contract.
  const value = side.document.value as ExactValue;
  const rounded = JSON.stringify(value, (_, part) => (part instanceof Decimal ? part.toNumber() : part));
  if (!isPlain(value) && jsonEqual(JSON.parse(rounded), form.schema)) return [];
  return breaksBetween(side, sideOfForm(form, name), "full");
}

export function breaksBetween(old: Side, next: Side, mode: Mode, { budget, writers }: Policy = {}): Change[] {
  return compareDocuments(old, next, { budget, writers }).flatMap((comparison) => blockingChanges(comparison, mode));
}

/**
 * Proves each step that has no function. Generated artifacts could miss a rare break there, and cannot see a changed
 * unit or meaning at all.
 */
function missingUpgraders(migration: Migration, versioned: VersionedType, waivers: Waivers): Problem[] {
  const { contract, file } = migration;
  return contract.versions.flatMap((version) => {
    const { name, upgrade, next, loses } = version;
    if (upgrade !== undefined) return [];
    return breaksOfStep(version, contract, versioned.files.policyOf(migration.path))
      .filter((change) => change.witness !== undefined || !Object.hasOwn(loses, change.path))
      .map((change) => {
        const destination = next?.name ?? "the normalized form";
        const message = `${contract.type} ${name} passes to ${destination} with no upgrader. ${change.message}`;
        const severity = change.severity === "unknown" ? "unknown" : "error";
        const found = problem("upgrader-missing", severity, file, message, `Give "${name}" an upgrade function.`);
        return waivers.apply({ ...found, ...evidenceOf(change) }, contract.type, name, change.fingerprint);
      });
  });
}

/** Schemas alone need no contract, but a normalized form promises one. */
function missingContract({ layout }: VersionedType): Problem[] {
  const { type, normalized, versions } = layout;
  const fix = `Write migrations/${type}.ts, or run "schemaferry init ${type} --contract".`;
  if (normalized) {
    const message = `${type} has a normalized form, but no contract carries its versions there.`;
    return [problem("contract-missing", "error", normalized, message, fix)];
  }
  const newest = versions.at(-1);
  if (newest === undefined || newest.version.major === versions[0]?.version.major) return [];
  // It was said when that version was released.
  if (isReleased(layout, newest.version.text)) return [];
  const message = `${type} has several majors and no contract, so no upgrader was checked.`;
  return [problem("contract-missing", "info", newest.path, message, fix)];
}
