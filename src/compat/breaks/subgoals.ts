import { remembered } from "../../collections/once.js";
import { applicable, propertyNamesOf, type SchemaNode } from "../../schema/node.js";
import { assertsItself, conjuncts, definitionName, keyOf, linksOf, target } from "../../view/parts.js";
import type { SharedDefinitions } from "../align/align.js";
import { byStep } from "../align/paths.js";
import { type SchemaStep, STAY } from "../align/steps.js";
import type { Direction } from "../change.js";
import type { Prover } from "../prover.js";
import { KEYWORD_CHECKS } from "../rules/index.js";
import { splitChildren } from "./children.js";
import { splitConditions } from "./conditions.js";
import { Projector } from "./projection.js";
import type { Split, Splitting, Subgoal } from "./subgoal.js";
import { splitCollapsedUnion, splitUnions } from "./unions.js";

/** What splitting a node of the reader costs in the solver's steps: by itself, and for each node of the writer. */
const [STEPS_PER_NODE, STEPS_PER_PART] = [100, 5];

/** The graph of subgoals for one direction, built on demand. Unchanged parts never enter it. */
export class Subgoals {
  private readonly known = new Map<string, Subgoal>();
  private readonly projector: Projector;

  constructor(
    private readonly direction: Direction,
    private readonly prover: Prover,
    /** By the reader's version of each. */
    private readonly definitions: SharedDefinitions,
  ) {
    this.projector = new Projector(prover);
  }

  /** A bundle's definition that only refers to another leads to that one, like any other use of it. */
  rootOf(writer: SchemaNode, reader: SchemaNode): Subgoal {
    const subgoal = this.at([writer], reader);
    const shared = this.sharedDefinition(conjuncts(subgoal.writer), subgoal.reader);
    if (!shared || subgoal.reader === reader) return subgoal;
    const edge = { ...STAY, to: this.at([shared.other], reader), definition: shared.name };
    return { ...subgoal, split: { obligations: [], edges: [edge] } };
  }

  private at(writer: readonly SchemaNode[], reader: SchemaNode): Subgoal {
    const subgoal = { writer: writer.map(target), reader: target(reader) };
    const key = `${keyOf(subgoal.writer)} ${subgoal.reader.id}`;
    return remembered(this.known, key, () => subgoal);
  }

  splitOf(subgoal: Subgoal): Split {
    if (subgoal.split) return subgoal.split;
    const split = this.split(subgoal);
    split.edges.sort(byStep);
    // One that the budget cut short is partial.
    if (!this.prover.exhausted) subgoal.split = split;
    return split;
  }

  private split(subgoal: Subgoal): Split {
    const { solver } = this.prover;
    const split: Split = { obligations: [], edges: [] };
    const parts = conjuncts(subgoal.writer);

    let names: Set<string> | undefined;
    const descend = (step: SchemaStep, writer: readonly SchemaNode[], reader: SchemaNode): void => {
      if (writer.some((node) => solver.same(node, reader))) return;
      const shared = this.sharedDefinition(conjuncts(writer), target(reader));
      const to = this.at(shared ? [shared.other] : writer, reader);
      split.edges.push({ to, definition: shared?.name, ...step });
    };
    const splitting: Splitting = {
      direction: this.direction,
      parts,
      solver,
      prover: this.prover,
      readerParts: conjuncts([subgoal.reader]),
      writerNames: () => (names ??= propertyNamesOf(applicable(parts))),
      project: (step) => this.projector.project(parts, step),
      oblige: (reader, obligation) =>
        split.obligations.push({ reader, counterpart: counterpartOf(reader, parts, obligation.field), ...obligation }),
      descend,
    };
    if (splitCollapsedUnion(subgoal.reader, splitting)) return split;

    const met = new Set(parts.map((part) => solver.shapeOf(part)));
    const readers = new Set([subgoal.reader]);
    for (const reader of readers) {
      if (met.has(solver.shapeOf(reader))) continue;
      if (this.prover.exhausted) break;
      this.prover.spend(STEPS_PER_NODE + STEPS_PER_PART * parts.length);
      if (reader !== subgoal.reader && this.sharedDefinition(parts, reader)) {
        descend(STAY, parts, reader);
        continue;
      }
      for (const link of linksOf(reader)) readers.add(link);
      for (const check of KEYWORD_CHECKS) {
        for (const obligation of check(reader, splitting)) splitting.oblige(reader, obligation);
      }
      splitChildren(reader, splitting);
      splitUnions(reader, splitting);
      splitConditions(reader, splitting);
    }
    return split;
  }

  private sharedDefinition(writer: readonly SchemaNode[], reader: SchemaNode): ReturnType<SharedDefinitions["get"]> {
    const shared = this.definitions.get(reader);
    return shared && writer.includes(target(shared.other)) ? shared : undefined;
  }
}

function counterpartOf(reader: SchemaNode, parts: readonly SchemaNode[], field: keyof SchemaNode): SchemaNode {
  const name = definitionName(reader);
  return (
    (name === undefined ? undefined : parts.find((part) => definitionName(part) === name)) ??
    parts.find((part) => part[field] !== undefined && assertsItself(part)) ??
    parts.find(assertsItself) ??
    (parts[0] as SchemaNode)
  );
}
