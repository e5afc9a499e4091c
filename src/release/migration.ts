import type { ObjectExpression } from "@babel/types";
import type { Policy } from "../workspace/settings/settings.js";
import { type Import, importStatement, keyOf, literalIn, MigrationSource, propertyOf } from "./migration-source.js";
import { endedLike } from "./specifier.js";
import { literal, upgradeMember } from "./upgrade/print.js";
import type { Upgrader } from "./upgrade/settle.js";

/** A version that joins a contract. */
export interface Addition {
  previous: string;
  version: string;
  schema: Import;
  /** Whether the normalized form moves on to it from the previous version. */
  follows: boolean;
  /** From the previous version where the normalized form follows, and otherwise from this one to that form. */
  upgrader?: Upgrader | undefined;
  /** Where the previous version's model is from now on. */
  copy?: Import | undefined;
}

const STEP_KEYS = ["upgrade", "loses", "converts", "refuses"];

const nameFor = (version: string): string => `v${version.replace(/^v/, "").replace(/\W/g, "_")}`;
const variableFor = (version: string, { name = "default" }: Import): string =>
  name === "default" ? nameFor(version) : name;

/**
 * A model is its own normalized form. An ES module needs an attribute to import JSON, and TypeScript forbids one in
 * CommonJS.
 */
export function newMigration(
  type: string,
  version: string,
  schema: Import,
  { dialect, formats }: Policy,
  isEsm: boolean,
): string {
  const settings = Object.entries({ dialect, formats }).filter(([, value]) => value !== undefined);
  const variable = variableFor(version, schema);
  const isModel = schema.name !== undefined;
  const imports = [
    ...(isModel ? [] : [importStatement("normalized", { specifier: `../schemas/${type}/normalized.json` }, isEsm)]),
    importStatement(variable, { ...schema, specifier: endedLike(".js", schema.specifier) }, isEsm),
  ];
  return `import { defineContract } from "schemaferry";
${imports.join("\n")}

export default defineContract({
  type: ${literal(type)},
  normalized${isModel ? `: ${variable}` : ""},${settings.map(([name, value]) => `\n  ${name}: ${literal(value)},`).join("")}
  versions: {
    ${literal(version)}: { schema: ${variable} },
  },
});
`;
}

/** Where a migration imports a version's schema from, if it does so by a name. */
export function importOfSchema(text: string, version: string): Required<Import> | undefined {
  const source = new MigrationSource(text);
  const entry = literalIn(propertyOf(versionsIn(source), version)?.value);
  return source.importOf(propertyOf(entry, "schema")?.value);
}

const versionsIn = ({ definition }: MigrationSource): ObjectExpression | undefined =>
  literalIn(propertyOf(definition, "versions")?.value);

/**
 * The migration with one more version, or `undefined` where its versions are not written out as plain objects.
 * Where the normalized form follows, all that led to it or from it now goes by way of the previous version, so a
 * major needs one new upgrader, and no other changes.
 */
export function withVersion(text: string, addition: Addition): string | undefined {
  const { version, follows, upgrader, copy } = addition;
  const source = new MigrationSource(text);
  const versions = versionsIn(source);
  const entries = versions?.properties.map((member) => literalIn("value" in member ? member.value : undefined));
  const previous = literalIn(propertyOf(versions, addition.previous)?.value);
  const schema = propertyOf(previous, "schema");
  if (!versions || !entries || !previous || !schema || entries.includes(undefined)) return undefined;
  if (propertyOf(versions, version)) return text;

  const normalized = propertyOf(source.definition, "normalized");
  const isShared = normalized !== undefined && source.textOf(normalized.value) === source.textOf(schema.value);
  const former = copy && source.variableFor(nameFor(addition.previous), copy);
  if (former) source.replace(schema, `schema: ${former}`);
  const name = source.variableFor(variableFor(version, addition.schema), addition.schema);
  if (normalized && follows && (isShared || addition.schema.name)) source.replace(normalized, `normalized: ${name}`);
  else if (isShared && former) source.replace(normalized, `normalized: ${former}`);

  const membersOf = (...keys: string[]): string[] =>
    previous.properties.filter((member) => keys.includes(keyOf(member) ?? "")).map((member) => source.textOf(member));
  const members = [`schema: ${name}`, ...membersOf("dialect", "formats")];
  if (follows) {
    if (upgrader) addStep(source, entries as ObjectExpression[], previous, addition, upgrader);
  } else if (upgrader) members.push(upgradeMember(upgrader));
  else members.push(...membersOf(...STEP_KEYS).map((member) => member.replace(/\n {6}/g, "\n")));

  const entry = members.some((member) => member.includes("\n") || member.startsWith("upgrade: ["))
    ? `{${members.map((member) => `\n${member},`.replaceAll("\n", "\n  ")).join("")}\n}`
    : `{ ${members.join(", ")} }`;
  source.addMembers(versions, [`${literal(version)}: ${entry}`]);
  return source.toString();
}

function addStep(
  source: MigrationSource,
  entries: readonly ObjectExpression[],
  previous: ObjectExpression,
  addition: Addition,
  upgrader: Upgrader,
): void {
  for (const entry of entries) {
    if (entry === previous) continue;
    const has = (key: string): boolean => entry.properties.some((member) => keyOf(member) === key);
    const links = [...(has("to") ? [] : ["to"]), ...(has("downgrade") && !has("from") ? ["from"] : [])];
    const members = links.map((key) => `${key}: ${literal(addition.previous)}`);
    if (members.length > 0) source.addMembers(entry, members);
  }
  source.addMembers(previous, [`to: ${literal(addition.version)}`, upgradeMember(upgrader)], true);
}
