import type { SchemaNode } from "../../schema/node.js";
import type { Edge } from "../align/paths.js";
import type { ChildStep, SchemaStep } from "../align/steps.js";
import type { Direction } from "../change.js";
import type { Prover } from "../prover.js";
import type { Obligation, WriterView } from "../rules/obligation.js";

/** That a subschema of the reader accepts all that the writer may put at the same place. It is split when first visited. */
export interface Subgoal {
  readonly writer: readonly SchemaNode[];
  readonly reader: SchemaNode;
  split?: Split;
}

export interface SubgoalStep extends SchemaStep {
  /** In a bundle, the definition that it enters on both sides, which has a comparison of its own. */
  readonly definition?: string | undefined;
}

/** A value that meets the obligations, and the subgoals that the edges lead to, meets the reader. */
export interface Split {
  readonly obligations: LocatedObligation[];
  readonly edges: Edge<Subgoal, SubgoalStep>[];
}

/** An obligation with the node of the reader that asks it, and that node's other version in the writer. */
export type LocatedObligation = Obligation & { readonly reader: SchemaNode; readonly counterpart: SchemaNode };

/** What the functions that split a reader's node work with. */
export interface Splitting extends WriterView {
  readonly direction: Direction;
  readonly prover: Prover;
  /** All of the reader's nodes at this subgoal. */
  readonly readerParts: readonly SchemaNode[];
  /** Every name in the writer's `properties`, in any branch. */
  writerNames(): ReadonlySet<string>;
  project(step: ChildStep): SchemaNode[];
  oblige(reader: SchemaNode, obligation: Obligation): void;
  descend(step: SchemaStep, writer: readonly SchemaNode[], reader: SchemaNode): void;
}
