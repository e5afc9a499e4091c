import { append } from "../../../collections/groups.js";
import { oncePer } from "../../../collections/once.js";
import type { SchemaDocument } from "../../../schema/document.js";
import type { Part } from "../part.js";
import type { Description } from "./description.js";

/** A schema that a discriminator's value selects. */
export interface Subtype {
  /** Where a mapping leads nowhere, as to a URL, this is all of its reference. */
  readonly name: string;
  /** Absent where the mapping leads nowhere. */
  readonly part: Part | undefined;
  /** Whether the discriminator's own `oneOf` or `anyOf` lists it, so that validation reaches it. */
  readonly isBranch: boolean;
}

/** The named schemas of a file that extend each schema through `allOf`. */
const childrenIn = oncePer((description: Description) =>
  oncePer((document: SchemaDocument) => {
    const children = new Map<unknown, [string, Part][]>();
    for (const [name, schema] of description.schemasIn(document).entries()) {
      const child = targetOf(schema, description) ?? schema;
      for (const link of child.at("allOf").items()) append(children, targetOf(link, description)?.value, [name, child]);
    }
    return children;
  }),
);

/** Swagger and AsyncAPI give just the name. */
export function discriminatorOf(schema: Part): string | undefined {
  return schema.text("discriminator") ?? schema.text("discriminator", "propertyName");
}

/** What each value of a schema's discriminator selects. A schema that no mapping names goes by its own name. */
export function subtypesOf(schema: Part, description: Description): Map<string, Subtype> {
  const written = [...schema.at("oneOf").items(), ...schema.at("anyOf").items()];
  const branches = written.flatMap((branch): Subtype[] => {
    const reference = branch.text("$ref");
    const part = targetOf(branch, description);
    return reference === undefined ? [] : [{ name: nameIn(reference), part, isBranch: true }];
  });
  const files = [description.root.document, schema.document];
  const implied = written.length > 0 ? branches : descendantsOf(schema, files.map(childrenIn(description)));
  const holder = schema.at("discriminator");
  const mapping: [string, Part][] = [...holder.at("mapping").entries(), ["", holder.at("defaultMapping")]];
  const subtypes = new Map<string, Subtype>();
  for (const [value, { value: reference }] of mapping) {
    if (typeof reference !== "string") continue;
    const named = files.map((file) => description.schemasIn(file).at(reference));
    const part = named.find((each) => each.value !== undefined) ?? description.target(reference, schema.document);
    subtypes.set(value, {
      name: part ? nameIn(reference) : reference,
      part,
      isBranch: branches.some((each) => each.part?.value === part?.value),
    });
  }
  const mapped = new Set([...subtypes.values()].map(({ name }) => name));
  for (const subtype of implied) {
    const value = (subtype.part && ownValueOf(subtype.part, schema)) ?? subtype.name;
    if (!mapped.has(subtype.name) && !subtypes.has(value)) subtypes.set(value, subtype);
  }
  return subtypes;
}

/** The value that a subtype takes in place of its name. AsyncAPI, which has no mapping, gives it as a `const`. */
function ownValueOf(subtype: Part, parent: Part): string | undefined {
  const property = parent.text("discriminator");
  const parts = [subtype, ...subtype.at("allOf").items()];
  const constants = property === undefined ? [] : parts.map((part) => part.text("properties", property, "const"));
  return [subtype.text("x-ms-discriminator-value"), subtype.text("x-discriminator-value"), ...constants].find(Boolean);
}

function descendantsOf(schema: Part, files: readonly Map<unknown, [string, Part][]>[]): Subtype[] {
  const childrenOf = ({ value }: Part) => files.flatMap((children) => children.get(value) ?? []);
  const found = new Map(childrenOf(schema));
  for (const child of found.values()) for (const [name, part] of childrenOf(child)) found.set(name, part);
  return [...found].map(([name, part]) => ({ name, part, isBranch: false }));
}

export function targetOf(link: Part, description: Description): Part | undefined {
  const reference = link.text("$ref");
  return reference === undefined ? undefined : description.target(reference, link.document);
}

export function nameIn(reference: string): string {
  return reference.slice(reference.lastIndexOf("/") + 1).replace(/\.(?:json|ya?ml)$/, "");
}
