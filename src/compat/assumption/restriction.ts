import { matchesPattern } from "../../automata/index.js";
import { jsonKey } from "../../json/equal.js";
import { appendPointer } from "../../json/pointer.js";
import { getOwn, type JsonValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import type { Assumption } from "../change.js";
import type { Position, Positions } from "./positions.js";
import { type Assumed, assume } from "./schema.js";

/**
 * The assumption that writers send no property that they never declared. It is a schema of its own, to be met
 * *beside* the writer's: editing the writer instead would, under `not`, `if` or `oneOf`, let new documents in.
 */
export class Restriction {
  private readonly root: Position | undefined;
  private built: Assumed | undefined;

  constructor(
    private readonly positions: Positions,
    private readonly writer: SchemaNode,
    reader: SchemaNode,
  ) {
    this.root = positions.at({ sure: [writer], maybe: [], reader: [reader] });
  }

  get whole(): Assumed {
    this.built ??= assume(this.root, this.positions, this.writer);
    return this.built;
  }

  /** The part of it that is about these names. */
  about(names: ReadonlySet<string>): Assumed {
    return assume(this.root, this.positions, this.writer, names);
  }

  /** Where a document goes against the assumption. Unlike `whole`, this visits only the positions that it has. */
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
