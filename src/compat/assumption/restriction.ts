import { matchesPattern } from "../../automata/index.js";
import { jsonKey } from "../../json/equal.js";
import { appendPointer } from "../../json/pointer.js";
import { getOwn, type JsonValue } from "../../json/value.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import type { Assumption } from "../change.js";
import type { Position, Positions } from "./positions.js";
import { type Scope, scopesOf } from "./scopes.js";

interface Assumed {
  /** Recursive where the writer is. */
  readonly schema: SchemaNode;
  /** All that it forbids, each object under its shortest path. */
  readonly assumptions: Assumption[];
  /** How many nodes it took. */
  readonly size: number;
}

/**
 * The assumption that writers send no property that they never declared. It is a schema of its own, to be met
 * *beside* the writer's: editing the writer instead would, under `not`, `if` or `oneOf`, let new documents in.
 */
export class Restriction {
  private readonly root: Position | undefined;
  private scopes: Scope[] | undefined;
  private built: Assumed | undefined;

  constructor(
    private readonly positions: Positions,
    private readonly writer: SchemaNode,
    reader: SchemaNode,
  ) {
    this.root = positions.at({ sure: [writer], maybe: [], reader: [reader] });
  }

  get whole(): Assumed {
    this.built ??= this.about(() => true);
    return this.built;
  }

  /** The part of it that is about some names. */
  about(isWanted: (name: string) => boolean): Assumed {
    const { writer } = this;
    this.scopes ??= scopesOf(writer, this.root, this.positions);
    const [anything, nothing] = [derive(writer), derive(writer, { types: NO_TYPE })];
    const assumptions: Assumption[] = [];
    const bans = new Map<Position, SchemaNode | undefined>();
    // A scope with no forbidden name in or below it gets no node, so the solver's cache still applies there.
    const nodes = new Map<Scope | undefined, SchemaNode>();
    for (const scope of this.scopes) {
      const { position, path, forbidden } = scope;
      if (!forbidden?.size) continue;
      if (!bans.has(position)) {
        const names = [...forbidden].filter(isWanted);
        for (const property of names) assumptions.push({ path, property });
        const properties = new Map(names.map((name) => [name, nothing]));
        bans.set(position, names.length > 0 ? derive(writer, { properties }) : undefined);
      }
      const ref = bans.get(position);
      if (ref) nodes.set(scope, derive(writer, { ref }));
    }
    for (const scope of nodes.keys()) {
      for (const parent of scope?.parents ?? []) if (!nodes.has(parent)) nodes.set(parent, derive(writer));
    }
    const schemaOf = (scope: Scope | undefined): SchemaNode => nodes.get(scope) ?? anything;
    const isFree = (scope: Scope | undefined): boolean => !nodes.has(scope);
    for (const [scope, node] of nodes) {
      const plans = scope?.plans.filter(({ children }) => !children.every(isFree)) ?? [];
      if (plans.length > 0) node.allOf = plans.map((plan) => derive(writer, plan.assertions(schemaOf, isFree)));
    }
    return { schema: schemaOf(this.scopes[0]), assumptions, size: nodes.size };
  }

  /** The undeclared names in a document: at least those that `whole` forbids. Unlike `whole`, this visits only the positions that it has. */
  violations(document: JsonValue): Assumption[] {
    const found: Assumption[] = [];
    const visit = (position: Position | undefined, value: JsonValue, path: string): void => {
      if (!position || typeof value !== "object" || value === null) return;
      const layout = this.positions.layoutOf(position);
      if ("discriminator" in layout) {
        const tag = Array.isArray(value) ? undefined : getOwn(value, layout.discriminator);
        visit((tag !== undefined && layout.tagged.get(jsonKey(tag))?.position) || layout.otherwise, value, path);
      } else if (Array.isArray(value)) {
        for (const [index, item] of value.entries()) {
          if (typeof item === "object")
            visit(layout.item(index), item, appendPointer(path, index < layout.prefixLength ? index : "*"));
        }
      } else {
        for (const [name, member] of Object.entries(value)) {
          if (layout.undeclared.has(name)) found.push({ path, property: name });
          if (typeof member !== "object") continue;
          const matching = [...layout.patterns].filter(([pattern]) => matchesPattern(pattern, name));
          for (const [, below] of matching) visit(below(), member, `${path}/*`);
          if (layout.names.has(name)) visit(layout.member(name), member, appendPointer(path, name));
          else if (matching.length === 0) visit(layout.otherMembers(), member, `${path}/*`);
        }
      }
    };
    visit(this.root, document, "");
    return found;
  }
}
