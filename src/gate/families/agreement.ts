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
import { sideOfForm, breaksOfStep as stepBreaks } from "../../testing/verify/breaks.js";
import { displayName } from "../../workspace/files/disk.js";
import type { Migration } from "../../workspace/migrations/load.js";
import type { Policy } from "../../workspace/settings/settings.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";
import type { Subject } from "./subjects.js";

/** The gate compares files and the boundary runs the contract, so the two must have the same versions and schemas. */
export function agreementProblems(subject: Subject, { contract, file }: Migration): Problem[] {
  const { type, folder, versions, normalized, releases, retired } = subject.layout;
  const mismatch = (message: string, fix: string): Problem => problem("contract-mismatch", "error", file, message, fix);
  const problems: Problem[] = [];

  const compare = (label: string, form: Form, path: string): void => {
    const [difference] = differences(subject.side(path), form, file);
    if (difference === undefined) return;
    const message = `The contract's schema for ${label} is not the one in ${displayName(path)}.`;
    problems.push({ ...mismatch(message, "Import the file in the contract."), ...evidenceOf(difference) });
  };

  for (const { version, path } of versions) {
    const form = contract.table.get(version.text);
    if (form) compare(version.text, form, path);
    else {
      const message = `The contract lacks ${type} ${version.text}, so nothing carries it to the normalized form.`;
      const isNew = path === versions.at(-1)?.path && !releases.some((release) => release.version === version.text);
      const shortcut = isNew ? `, as "schemaferry release ${type}" does` : "";
      problems.push(mismatch(message, `Add "${version.text}" to its versions${shortcut}.`));
    }
  }
  if (normalized) compare("normalized", contract.normalized, normalized);
  for (const { name } of contract.versions) {
    if (retired.has(name)) {
      const message = `The contract still reads ${type} ${name}, which is retired.`;
      problems.push({ ...mismatch(message, `Remove "${name}" from its versions.`), severity: "warning" });
    } else if (!versions.some(({ version }) => version.text === name)) {
      const fix = `Put its schema in ${displayName(join(folder, `${name}.json`))}.`;
      problems.push(mismatch(`The contract's version ${name} has no file, so it is held against no other.`, fix));
    }
  }
  return problems;
}

function differences(side: Side, form: Form, name: string): Change[] {
  const node = side.set.compile(side.document);
  const shapes = new Shapes([node, form.node]);
  if (shapes.of(node) === shapes.of(form.node)) return [];
  // Importing the file rounds its long numbers, which is no fault of the contract.
  const value = side.document.value as ExactValue;
  const rounded = JSON.stringify(value, (_, part) => (part instanceof Decimal ? part.toNumber() : part));
  if (!isPlain(value) && jsonEqual(JSON.parse(rounded), form.schema as ExactValue)) return [];
  return breaksBetween(side, sideOfForm(form, name), "full");
}

export function breaksBetween(old: Side, next: Side, mode: Mode, { budget, writers }: Policy = {}): Change[] {
  return compareDocuments(old, next, { budget, writers }).flatMap((comparison) => blockingChanges(comparison, mode));
}

export function evidenceOf({ witness, path }: Change): Pick<Problem, "path" | "examples"> {
  return witness === undefined ? { path } : { path, examples: [{ label: "Example", value: witness }] };
}

export const breaksOfStep = (version: ContractVersion, { contract, path }: Migration, { files }: Subject): Change[] =>
  stepBreaks(version, contract, files.policyOf(path));
