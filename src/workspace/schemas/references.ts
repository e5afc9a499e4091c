import { oncePer } from "../../collections/once.js";
import type { SchemaDocument } from "../../schema/document.js";
import { metaSchemaAt } from "../../schema/meta-schemas.js";
import { resolveUri } from "../../schema/resource.js";
import { orNothing } from "../files/file-error.js";
import type { SchemaFiles } from "./schema-files.js";

/** Every file that a schema may come to read, found without compiling it. It may list too many, never too few. */
export interface Reach {
  /** Each URI that may be looked up, and the file that it leads to. */
  lookups: Map<string, string | undefined>;
  /** Whether some reference seems to lead nowhere. Only compiling can tell for sure. */
  isDoubtful: boolean;
}

export function reachOf(files: SchemaFiles, entry: string): Reach {
  const reach: Reach = { lookups: new Map(), isDoubtful: false };
  const { lookups } = reach;
  const paths = new Set([entry]);
  // The set grows while it is walked.
  for (const path of paths) {
    const document = orNothing(() => files.document(path));
    if (document === undefined) reach.isDoubtful = true;
    for (const { uris, isMetaSchema } of document ? referencesOf(document) : []) {
      for (const uri of uris.filter((each) => !lookups.has(each))) lookups.set(uri, lookUp(files, uri, entry));
      const found = uris.flatMap((uri) => lookups.get(uri) ?? []);
      if (found.length === 0 && !isMetaSchema) reach.isDoubtful = true;
      for (const each of found) paths.add(each);
    }
  }
  return reach;
}

/** An id that two files claim leads nowhere. */
export function lookUp(files: SchemaFiles, uri: string, entry: string): string | undefined {
  return orNothing(() => files.resolve(uri, entry));
}

interface Reference {
  /** What it means under the file's own address, and under each id that may be in force around it. */
  uris: string[];
  isMetaSchema: boolean;
}

/** OpenAPI's `discriminator` maps each tag to a component's name or to a reference. */
function isReference(key: string, text: string, outerKey: string | undefined): boolean {
  if (outerKey === "mapping" && /\.(?:json|ya?ml)(?:#|$)/.test(text)) return true;
  return key.startsWith("$") && /^\$(?:\w*ref|schema)$/i.test(key);
}

const referencesOf = oncePer((document: SchemaDocument): Reference[] => {
  const references: Reference[] = [];
  const visit = (value: unknown, outer: readonly string[], outerKey?: string): void => {
    if (typeof value !== "object" || value === null) return;
    const members = value as Record<string, unknown>;
    let bases = outer;
    if (typeof members.$id === "string") bases = [...bases, ...under(outer, members.$id)];
    if (typeof members.id === "string") bases = [...bases, ...under(outer, members.id)];
    if (bases !== outer) bases = [...new Set(bases)];
    for (const key of Object.keys(members)) {
      const member = members[key];
      if (typeof member !== "string") visit(member, bases, key);
      else if (isReference(key, member, outerKey) && !member.startsWith("#")) {
        const uris = under(bases, member).filter((uri) => metaSchemaAt(uri) === undefined);
        if (uris.length > 0) references.push({ uris, isMetaSchema: key === "$schema" });
      }
    }
  };
  visit(document.value, [document.uri]);
  return references;
});

/** Nested relative ids double the bases at each level, so the file's own address and the innermost few are kept. */
const MOST_BASES = 64;

function under(bases: readonly string[], reference: string): string[] {
  const kept = bases.length > MOST_BASES ? [bases[0] as string, ...bases.slice(-MOST_BASES)] : bases;
  return [...new Set(kept.flatMap((base) => resolveUri(reference, base) ?? []))];
}

export const filesIn = ({ lookups }: Reach): string[] => [...lookups.values()].flatMap((path) => path ?? []);
