import type { ObjectExpression } from "@babel/types";
import type { Change } from "../compat/change.js";
import type { Policy } from "../workspace/settings/settings.js";
import { jsonImport, keyOf, literalIn, MigrationSource, propertyOf } from "./source.js";
import { renameHelper, unwrittenUpgrader, upgraderFor } from "./upgrader.js";

/** A version that joins a contract. */
export interface Step {
  previous: string;
  version: string;
  /** From the migration to the version's file. */
  specifier: string;
  /** What the previous version's writers may write and this version does not read as they meant it. */
  breaks: readonly Change[];
}

const literal = (value: unknown): string => JSON.stringify(value);
const nameFor = (version: string): string => `v${version.replace(/^v/, "").replace(/\W/g, "_")}`;

/** An ES module needs an attribute to import JSON, and TypeScript forbids one in CommonJS. */
export function newMigration(
  type: string,
  version: string,
  specifier: string,
  { dialect, formats }: Policy,
  isEsm: boolean,
): string {
  const settings = Object.entries({ dialect, formats }).filter(([, value]) => value !== undefined);
  return `import { defineContract } from "schemaferry";
${jsonImport("normalized", `../schemas/${type}/normalized.json`, isEsm)}
${jsonImport(nameFor(version), specifier, isEsm)}

export default defineContract({
  type: ${literal(type)},
  normalized,${settings.map(([name, value]) => `\n  ${name}: ${literal(value)},`).join("")}
  versions: {
    ${literal(version)}: { schema: ${nameFor(version)} },
  },
});
`;
}

/**
 * The migration with one more version, or `undefined` where its versions are not written out as plain objects.
 * Where the normalized form `follows` the newest version, all that led to it now steps to the previous version, and
 * that one to the new, so a major needs one new function.
 */
export function withVersion(text: string, step: Step, follows: boolean, isTypeScript: boolean): string | undefined {
  const source = new MigrationSource(text);
  const versions = literalIn(propertyOf(source.definition, "versions")?.value);
  const entries = versions?.properties.map((member) => literalIn("value" in member ? member.value : undefined));
  const previous = literalIn(propertyOf(versions, step.previous)?.value);
  if (!versions || !entries || !previous || entries.includes(undefined)) return undefined;
  if (propertyOf(versions, step.version)) return text;

  const name = source.freshName(nameFor(step.version));
  source.addImport(name, step.specifier);
  const membersOf = (...keys: string[]): string[] =>
    previous.properties.filter((member) => keys.includes(keyOf(member) ?? "")).map((member) => source.textOf(member));
  const members = [`schema: ${name}`, ...membersOf("dialect", "formats")];

  if (follows) {
    const normalized = propertyOf(source.definition, "normalized");
    const schema = propertyOf(previous, "schema");
    if (normalized && schema && source.textOf(normalized.value) === source.textOf(schema.value)) {
      source.replace(normalized, `normalized: ${name}`);
    }
    if (step.breaks.length > 0) addUpgrader(source, entries as ObjectExpression[], previous, step, isTypeScript);
  } else if (step.breaks.length > 0) members.push(unwrittenUpgrader(step.version));
  else members.push(...membersOf("upgrade", "loses", "refuses").map((member) => member.replace(/\n {6}/g, "\n")));

  const entry = members.some((member) => member.includes("\n"))
    ? `{${members.map((member) => `\n${member},`.replaceAll("\n", "\n  ")).join("")}\n}`
    : `{ ${members.join(", ")} }`;
  source.addMembers(versions, [`${literal(step.version)}: ${entry}`]);
  return source.toString();
}

function addUpgrader(
  source: MigrationSource,
  entries: readonly ObjectExpression[],
  previous: ObjectExpression,
  step: Step,
  isTypeScript: boolean,
): void {
  for (const entry of entries) {
    if (entry !== previous && !propertyOf(entry, "to")) source.addMembers(entry, [`to: ${literal(step.previous)}`]);
  }
  const upgrader = upgraderFor(step.breaks, `from ${step.previous} to ${step.version}`);
  source.addMembers(previous, [`to: ${literal(step.version)}`, upgrader]);
  if (step.breaks.some(({ rename }) => rename) && !source.text.includes("function renameField(")) {
    source.append(renameHelper(isTypeScript));
  }
}
