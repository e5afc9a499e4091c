import type { Segment } from "../../json/pointer.js";
import { derive, type Field, SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import type { Tags } from "../../view/tags.js";
import type { Direction } from "../change.js";
import { beyondDigest, digestOf } from "../fingerprint.js";
import type { Rule } from "./rule.js";

/**
 * What one break is called in each direction. A reader that asks for more than the writer gives is a narrowing where
 * the reader is the new schema, and a widening where it is the old one.
 */
export type RulePair = Readonly<Record<Direction, Rule>>;

/** One thing that the reader asks of the value at some place. Together, a reader's obligations are all that it asks. */
export interface Obligation {
  readonly rules: RulePair;
  readonly schema: SchemaNode;
  /** The field of the reader's node that it comes from. */
  readonly field: keyof SchemaNode;
  /** The entry of that field, where there are several. */
  readonly member?: Segment | undefined;
  /** The member or item that it is about, which the finding's path ends in. */
  readonly segment?: Segment | undefined;
  /** The tags that its wording names, which its witness should have. */
  readonly tags?: Tags | undefined;
  /** The writer's subschema that fails it, where that is not the reader's counterpart. */
  readonly culprit?: SchemaNode | undefined;
  /** Tells it from other obligations of the same rule and place, in the fingerprint. */
  readonly detail: string;
  /** What else decides how much is lost where the reader is the new schema. See `breaks/extent.ts`. */
  readonly extent?: (() => string) | undefined;
  /** Completes "Old writers may …". */
  readonly sends: string;
  /** Completes "the new reader …". */
  readonly expects: string;
  /** How the new schema could take the narrowing back. */
  readonly undo: string;
}

/** What is known of the writer at one place. It may allow more than the writer really does there, never less. */
export interface WriterView {
  /** Already flattened by `conjuncts`. */
  readonly parts: readonly SchemaNode[];
  readonly solver: Solver;
}

/** Gives the obligations of some of a reader node's keywords, leaving out those that the writer plainly meets. */
export type KeywordCheck = (reader: SchemaNode, writer: WriterView) => Obligation[];

/** An obligation less its schema and place, for a caller that knows those. */
export type Naming = Pick<Obligation, "rules" | "detail" | "extent" | "segment" | "sends" | "expects" | "undo">;

type Content<Name extends Field> = NonNullable<SchemaNode[Name]>;

/** The check for a keyword that is one obligation, unless the writer has one that `implies` it: by default, the same. */
export function checkWhole<Name extends Field>(
  field: Name,
  naming: (read: Content<Name>, written: SchemaNode | undefined, reader: SchemaNode) => Naming,
  implies?: (written: Content<Name>, read: Content<Name>) => boolean,
): KeywordCheck {
  return (reader, { parts, solver }) => {
    const read = reader[field] as Content<Name> | undefined;
    if (read === undefined) return [];
    const isEnough = (written: Content<Name>): boolean =>
      implies?.(written, read) ??
      (written instanceof SchemaNode ? solver.same(written, read as SchemaNode) : written === read);
    const writers = parts.filter((part) => part[field] !== undefined);
    if (writers.some((part) => isEnough(part[field] as Content<Name>))) return [];
    return [{ field, schema: derive(reader, { [field]: read }), ...naming(read, writers[0], reader) }];
  };
}

/** How a fingerprint knows an obligation to meet a whole subschema. */
export function byDigest(schema: SchemaNode): Pick<Obligation, "detail" | "extent"> {
  return { detail: digestOf(schema), extent: () => beyondDigest(schema) };
}
