import type { Change } from "../../compat/change.js";
import { compareDocuments } from "../../compat/documents.js";
import type { ComparisonOptions, Side } from "../../compat/options.js";
import { blockingChanges } from "../../compat/policy.js";
import { jsonEqual } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import type { Form } from "../../runtime/form.js";
import { documentOf } from "../../schema/document.js";
import { SchemaSet } from "../../schema/schema-set.js";

export type StepOptions = Pick<ComparisonOptions, "writers" | "budget">;

export function sideOfForm({ schema, options }: Form, name: string): Side {
  return { set: new SchemaSet(options), document: documentOf(schema, name) };
}

/** Whether two forms say the same, annotations included. An `$id` counts only where it can lead a `$ref` elsewhere. */
export function areOneSchema(a: Form, b: Form): boolean {
  const text = ({ schema, options }: Form) =>
    (typeof schema === "object" && !options.resources ? { ...schema, $id: "", id: "" } : schema) as ExactValue;
  return jsonEqual(text(a), text(b)) && a.isSameAs(b);
}

/** What a version's writers may write, and the version or form that it steps to does not read as they meant it. */
export function breaksOfStep(version: ContractVersion, contract: Contract, { writers, budget }: StepOptions): Change[] {
  const target = version.next ?? contract.normalized;
  if (areOneSchema(version, target)) return [];
  const [old, next] = [sideOfForm(version, version.name), sideOfForm(target, version.next?.name ?? "normalized")];
  return compareDocuments(old, next, { writers, budget }).flatMap((each) => blockingChanges(each, "backward"));
}
