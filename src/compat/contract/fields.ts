import { applicable, locationOf, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { covers, memberSchemas } from "../../view/children.js";
import { acceptsAll, typesOf } from "../../view/parts.js";
import { keywordLocation, MAJOR_VERSION } from "../finding.js";
import { fieldAdded, fieldRemoved, fieldRenamed } from "../rules/fields.js";
import { quote } from "../wording.js";
import { type Field, likelyRenames } from "./renames.js";
import type { Note, Versions } from "./versions.js";

/** The fields of an object that are gone or renamed, and the new ones that the solver cannot see. */
export function fieldNotes({ old, next, elsewhere, isPart }: Versions, solver: Solver): Note[] {
  const holder = next.find((node) => node.properties) ?? (next[0] as SchemaNode);
  const removed = fieldsOf(old, [...next, ...elsewhere]);
  const added = isPart ? [] : fieldsOf(next, applicable(old));
  const renames = likelyRenames(removed, added, solver);

  const notes = removed.map((field): Note => {
    const { name, schema, owner } = field;
    const common = { owner, field: { name, owners: old }, old: locationOf(schema) };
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
    notes.push({
      rule: fieldAdded,
      severity: "info",
      owner,
      detail: name,
      field: { name, owners: old },
      message,
      ...places,
    });
  }
  return notes;
}

/** The fields that `nodes` declare and `others` do not. A property that is `false` is no field. */
function fieldsOf(nodes: readonly SchemaNode[], others: readonly SchemaNode[]): Field[] {
  const fields = new Map<string, Field>();
  const declaring = others.filter((other) => other.source && (other.properties ?? other.patternProperties));
  for (const owner of nodes) {
    if (!owner.source) continue;
    for (const [name, schema] of owner.properties ?? []) {
      if (declaring.some((other) => declares(other, name, schema))) continue;
      if (typesOf(schema) !== NO_TYPE && !fields.has(name)) fields.set(name, { name, schema, owner });
    }
  }
  return [...fields.values()];
}

/** A pattern that lets anything through, as `^x-` often does, takes over no field that had a type. */
function declares(node: SchemaNode, name: string, field: SchemaNode): boolean {
  const named = node.properties?.get(name);
  if (named) return named.types !== NO_TYPE;
  return covers(node, name) && (acceptsAll(field) || !memberSchemas(node, name).every(acceptsAll));
}
