import type { ExactValue } from "../../../json/value.js";
import type { SchemaNode } from "../../../schema/node.js";
import type { TypeSet } from "../../../schema/types.js";

/** One type of value that may stand at a place. A strict schema is written from these, and replies read by them. */
export interface Variant {
  readonly type: TypeSet;
  /** The original schemas that apply, and one node that stands for them all. */
  readonly nodes: readonly SchemaNode[];
  readonly whole: SchemaNode;
  /** The listed values that meet every one of `nodes`. */
  readonly values?: readonly ExactValue[] | undefined;
  readonly members: Map<string, Member>;
  items?: Slot;
  /** How many slots hold it. */
  uses: number;
}

/** A place in a document. */
export interface Slot {
  readonly variants: readonly Variant[];
  readonly description: string | undefined;
}

export interface Member extends Slot {
  /** `null` is for a provider that requires every property: this optional one is absent where the reply has null. */
  readonly absence: "never" | "omitted" | "null";
}

/** Something that the original schema says and the strict one does not. Replies are still held to it. */
export interface Unexpressed {
  /** A place in the document, with `*` for any item. A shared definition is listed at its first use. */
  path: string;
  keyword: string;
  message: string;
}

export function descriptionOf(nodes: readonly SchemaNode[]): string | undefined {
  return nodes.map(({ source }) => source?.description).find((text) => typeof text === "string");
}
