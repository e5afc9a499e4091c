import type { SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { append } from "../../view/groups.js";
import { typesOf } from "../../view/parts.js";

export interface Field {
  readonly name: string;
  readonly schema: SchemaNode;
  /** The node whose `properties` has it. */
  readonly owner: SchemaNode;
}

/**
 * Pairs removed fields with added ones, by one sign after another from the surest down. A sign counts only where
 * it picks out one field on each side: a wrong guess would end up in a scaffolded upgrader.
 */
export function likelyRenames(removed: readonly Field[], added: readonly Field[], solver: Solver): Map<Field, Field> {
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

/** `dueDate`, `due_date` and `Due-Date` have the same words. */
function wordsOf(name: string): string[] {
  const words = name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+/gu) ?? [name];
  return words.map((word) => word.toLowerCase());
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
