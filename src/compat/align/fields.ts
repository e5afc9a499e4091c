import { append } from "../../collections/groups.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { covers, memberSchemas } from "../../view/children.js";
import { acceptsAll, typesOf } from "../../view/parts.js";
import type { FlatPair } from "./pair.js";
import { wordsOf } from "./words.js";

export interface Field {
  readonly name: string;
  readonly schema: SchemaNode;
  /** The node whose `properties` has it. */
  readonly owner: SchemaNode;
}

/** The fields of an object that only one version declares. */
export interface UnmatchedFields {
  readonly removed: readonly Field[];
  readonly added: readonly Field[];
  /** For a removed field, the added one that it most likely became. */
  readonly renames: ReadonlyMap<Field, Field>;
}

export function unmatchedFields({ old, next, elsewhere, isPart }: FlatPair, solver: Solver): UnmatchedFields {
  const removed = fieldsOf(old, [...next, ...elsewhere]);
  const added = isPart ? [] : fieldsOf(next, applicable(old));
  return { removed, added, renames: likelyRenames(removed, added, solver) };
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

/**
 * Pairs removed fields with added ones, by one sign after another from the surest down. A sign counts only where
 * it picks out one field on each side: a wrong guess would end up in a scaffolded upgrader.
 */
function likelyRenames(removed: readonly Field[], added: readonly Field[], solver: Solver): Map<Field, Field> {
  const renames = new Map<Field, Field>();
  if (removed.length === 0 || added.length === 0) return renames;
  const free = new Set(added);
  const pairBy = (signsOf: (field: Field) => string[], agree = (_from: Field, _to: Field) => true): void => {
    const [before, after] = [new Map<string, Field[]>(), new Map<string, Field[]>()];
    for (const field of removed)
      if (!renames.has(field)) for (const sign of signsOf(field)) append(before, sign, field);
    for (const field of free) for (const sign of signsOf(field)) append(after, sign, field);
    for (const sign of [...before.keys()].sort()) {
      const [from, rival] = before.get(sign) ?? [];
      const [to, other] = after.get(sign) ?? [];
      if (!from || !to || rival || other || renames.has(from) || !free.has(to) || !agree(from, to)) continue;
      renames.set(from, to);
      free.delete(to);
    }
  };
  const shaped = ({ schema }: Field, signs: string[]): string[] =>
    signs.map((sign) => `${solver.shapeOf(schema)} ${sign}`);

  pairBy(({ name, schema }) => [`${typesOf(schema)} ${wordsOf(name).join("")}`]);
  pairBy((field) => shaped(field, descriptionOf(field)));
  pairBy((field) => shaped(field, [...new Set(wordsOf(field.name))]), shareMostWords);
  pairBy(
    (field) => shaped(field, [""]),
    (from, to) => descriptionOf(from).length === 0 || descriptionOf(to).length === 0,
  );
  return renames;
}

/** `band` and `bandPosition` do. `preferAbsolute` and `preferRelative` do not. */
function shareMostWords(a: Field, b: Field): boolean {
  const [ours, theirs] = [wordsOf(a.name), wordsOf(b.name)];
  return ours.filter((word) => theirs.includes(word)).length > Math.min(ours.length, theirs.length) / 2;
}

function descriptionOf({ schema }: Field): string[] {
  const description = schema.source?.description;
  return typeof description === "string" ? [description] : [];
}
