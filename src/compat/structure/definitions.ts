import type { SchemaNode } from "../../schema/node.js";

/** For each definition of a bundle that both versions have: its name, and its other version. Empty for a root schema. */
export type SharedDefinitions = ReadonlyMap<SchemaNode, { readonly name: string; readonly other: SchemaNode }>;
