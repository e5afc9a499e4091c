import { locationOf, type SchemaNode } from "../../schema/node.js";
import { acceptsAll, conjuncts } from "../../view/parts.js";
import type { Aligned } from "../align/align.js";
import type { PairFinding } from "../finding.js";
import { keywordLocation, MAJOR_VERSION } from "../finding.js";
import { fieldAdded, fieldRemoved, fieldRenamed } from "../rules/fields.js";
import { quote } from "../wording.js";
import { deprecationOf } from "./deprecation.js";

/** The fields of an object that are gone or renamed, and the new ones that the solver cannot see. */
export function fieldFindings({ old, next, removed, added, renames }: Aligned): PairFinding[] {
  const holder = next.find((node) => node.properties) ?? (next[0] as SchemaNode);

  const findings = removed.map((field): PairFinding => {
    const { name, schema, owner } = field;
    const common = {
      owner,
      field: name,
      old: locationOf(schema),
      ...deprecationOf(...conjuncts([schema]).map(({ source }) => source)),
    };
    const successor = renames.get(field);
    if (!successor) {
      return {
        ...common,
        rule: fieldRemoved,
        detail: name,
        message: `${quote(name)} is no longer declared, so readers lose its data.`,
        fix: `Keep ${quote(name)}, ${MAJOR_VERSION}`,
        new: keywordLocation(holder, "properties"),
      };
    }
    return {
      ...common,
      rule: fieldRenamed,
      detail: JSON.stringify([name, successor.name]),
      message: `${quote(name)} seems to be renamed to ${quote(successor.name)}; each side's readers miss what the other's writers send.`,
      fix: `Keep ${quote(name)} beside ${quote(successor.name)}, ${MAJOR_VERSION}`,
      new: locationOf(successor.schema),
      rename: { from: name, to: successor.name },
    };
  });

  const successors = new Set(renames.values());
  for (const field of added) {
    if (successors.has(field) || !acceptsAll(field.schema)) continue;
    const { name, schema } = field;
    const owner = old[0] as SchemaNode;
    const message = `${quote(name)} is newly declared, and may hold anything.`;
    const places = { old: locationOf(owner), new: locationOf(schema) };
    findings.push({
      rule: fieldAdded,
      severity: "info",
      owner,
      detail: name,
      field: name,
      message,
      ...places,
    });
  }
  return findings;
}
