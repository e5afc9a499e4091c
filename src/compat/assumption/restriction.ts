import { matchesPattern } from "../../automata/index.js";
import { jsonKey } from "../../json/equal.js";
import { appendPointer } from "../../json/pointer.js";
import { getOwn, type JsonValue } from "../../json/value.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import type { Assumption } from "../change.js";
import { expansionOf } from "./expansion.js";
import type { WriterCase } from "./plans.js";
import type { Position, Positions } from "./positions.js";
import { writerCasesOf } from "./writer-cases.js";

interface Assumed {
  /** The assumption as a schema, which is recursive where the writer is. */
  readonly schema: SchemaNode;
  /** All that the schema forbids, each object under its shortest path. */
  readonly assumptions: Assumption[];
  /** How many nodes the schema has. */
  readonly size: number;
}

/**
 * The assumption that writers send no property that they never declared. It is a schema of its own, to be met
 * *beside* the writer's: editing the writer instead would, under `not`, `if` or `oneOf`, let new documents in.
 */
export class Restriction {
  private readonly root: Position | undefined;
  private writerCases: WriterCase[] | undefined;
  private built: Assumed | undefined;

  constructor(
    positions: Positions,
    private readonly writer: SchemaNode,
    reader: SchemaNode,
  ) {
    this.root = positions.at({ sure: [writer], maybe: [], reader: [reader] });
  }

  get whole(): Assumed {
    this.built ??= this.about(() => true);
    return this.built;
  }

  /** The part of the assumption that is about some names. */
  about(isWanted: (name: string) => boolean): Assumed {
    const { writer } = this;
    this.writerCases ??= writerCasesOf(writer, this.root);
    const [anything, nothing] = [derive(writer), derive(writer, { types: NO_TYPE })];
    const assumptions: Assumption[] = [];
    const bans = new Map<Position, SchemaNode | undefined>();
    // A case with no forbidden name in or below it gets no node, so the solver's cache still applies there.
    const nodes = new Map<WriterCase | undefined, SchemaNode>();
    for (const writerCase of this.writerCases) {
      const { position, path, forbidden } = writerCase;
      if (!forbidden?.size) continue;
      if (!bans.has(position)) {
        const names = [...forbidden].filter(isWanted);
        for (const property of names) assumptions.push({ path, property });
        const properties = new Map(names.map((name) => [name, nothing]));
        bans.set(position, names.length > 0 ? derive(writer, { properties }) : undefined);
      }
      const ref = bans.get(position);
      if (ref) nodes.set(writerCase, derive(writer, { ref }));
    }
    for (const writerCase of nodes.keys()) {
      for (const parent of writerCase?.parents ?? []) if (!nodes.has(parent)) nodes.set(parent, derive(writer));
    }
    const schemaOf = (writerCase: WriterCase | undefined): SchemaNode => nodes.get(writerCase) ?? anything;
    const isFree = (writerCase: WriterCase | undefined): boolean => !nodes.has(writerCase);
    for (const [writerCase, node] of nodes) {
      const plans = writerCase?.plans.filter(({ children }) => !children.every(isFree)) ?? [];
      if (plans.length > 0) node.allOf = plans.map((plan) => derive(writer, plan.assertions(schemaOf, isFree)));
    }
    return { schema: schemaOf(this.writerCases[0]), assumptions, size: nodes.size };
  }

  /** The undeclared names in a document: at least those that `whole` forbids. Unlike `whole`, this visits only the document's own positions. */
  violations(document: JsonValue): Assumption[] {
    const found: Assumption[] = [];
    const visit = (position: Position | undefined, value: JsonValue, path: string): void => {
      if (!position || typeof value !== "object" || value === null) return;
      const expansion = expansionOf(position);
      if ("discriminator" in expansion) {
        const tag = Array.isArray(value) ? undefined : getOwn(value, expansion.discriminator);
        visit((tag !== undefined && expansion.tagged.get(jsonKey(tag))?.position) || expansion.otherwise, value, path);
      } else if (Array.isArray(value)) {
        for (const [index, item] of value.entries()) {
          if (typeof item === "object")
            visit(expansion.item(index), item, appendPointer(path, index < expansion.prefixLength ? index : "*"));
        }
      } else {
        for (const name of Object.keys(value)) {
          const member = value[name];
          if (expansion.undeclared.has(name)) found.push({ path, property: name });
          if (typeof member !== "object") continue;
          const matching = expansion.patterns.filter((pattern) => matchesPattern(pattern, name));
          for (const pattern of matching) visit(expansion.underPattern(pattern), member, `${path}/*`);
          if (expansion.names.has(name)) visit(expansion.member(name), member, appendPointer(path, name));
          else if (matching.length === 0) visit(expansion.otherMembers(), member, `${path}/*`);
        }
      }
    };
    visit(this.root, document, "");
    return found;
  }
}
