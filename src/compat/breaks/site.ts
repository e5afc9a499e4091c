import type { SchemaNode } from "../../schema/node.js";
import type { Direction } from "../change.js";
import type { Prover } from "../prover.js";
import type { Edge } from "../structure/trails.js";
import type { Obligation, WriterView } from "./obligation.js";
import type { ChildStep, Step } from "./steps.js";

/** A subschema of the reader, with what the writer says at the same place. It is split when first visited. */
export interface Site {
  readonly writer: readonly SchemaNode[];
  readonly reader: SchemaNode;
  split?: Split;
}

export interface SiteEdge extends Edge<Site>, Step {
  /** In a bundle, the definition that it enters on both sides, which has a comparison of its own. */
  readonly definition?: string | undefined;
}

/** A value that meets the obligations, and the sites that the edges lead to, meets the reader. */
export interface Split {
  readonly duties: Duty[];
  readonly edges: SiteEdge[];
}

export interface Duty {
  readonly obligation: Obligation;
  /** The node of the reader that asks it, and that node's other version in the writer. */
  readonly reader: SchemaNode;
  readonly counterpart: SchemaNode;
}

/** What the functions that split a reader's node work with. */
export interface Splitting extends WriterView {
  readonly direction: Direction;
  readonly prover: Prover;
  /** All of the reader's nodes at this site. */
  readonly readerParts: readonly SchemaNode[];
  /** Every name in the writer's `properties`, in any branch. */
  writerNames(): ReadonlySet<string>;
  project(step: ChildStep): SchemaNode[];
  oblige(reader: SchemaNode, obligation: Obligation): void;
  descend(step: Step, writer: readonly SchemaNode[], reader: SchemaNode): void;
}
