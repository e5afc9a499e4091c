import type { Segment } from "../json/pointer.js";
import type { Place, SchemaNode } from "./node.js";
import type { ReadingOptions } from "./options.js";

/** What a keyword may ask of the compiler. */
export interface Reader {
  readonly options: ReadingOptions;
  subschema(value: unknown, parent: SchemaNode, keyword: string, member?: Segment): SchemaNode;
  /** Links `node` to the target of a reference, once the current schema is read. */
  refer(node: SchemaNode, keyword: string, reference: string): void;
  /** Adds the result of `rewrite` to the node's `allOf`, once every reference is linked. */
  later(node: SchemaNode, rewrite: () => SchemaNode): void;
  /** Checks the entries of the node's `$defs` or `definitions` that, in the end, nothing refers to. */
  define(node: SchemaNode, keyword: string): void;
  /** Counts towards the limit on a schema's size. */
  grow(place: Place, subschemas: number): void;
  asserts(format: string): boolean;
}
