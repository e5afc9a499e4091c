import { append, gather } from "../../collections/groups.js";
import { jsonKey } from "../../json/equal.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { typesOf } from "../../view/parts.js";
import { type Discriminator, discriminate, tagsOf } from "../../view/tags.js";
import { branchMarks } from "../align/marks.js";
import { mayShareValues } from "../align/pair.js";
import { deepDigestOf } from "../fingerprint.js";
import { mayFail } from "../prover.js";

interface Setting {
  /** The writer's value, and what the writer says of it beside its union. */
  readonly whole: SchemaNode;
  readonly context: readonly SchemaNode[];
  readonly discriminator: string | undefined;
  readonly solver: Solver;
}

/**
 * The extents of breaks within the `cases` of an old union, whose new branches are `leaves`. In each method, `narrowed`
 * is one case, perhaps with a node that keeps some of its types, and `demand` is what the break asks of it.
 */
export class BranchExtents {
  private markOf: ReturnType<typeof branchMarks> | undefined;
  private byMark: Map<string | undefined, SchemaNode[]> | undefined;
  private changed: { all: SchemaNode[]; byTag: Discriminator } | undefined;

  constructor(
    private readonly cases: readonly SchemaNode[],
    private readonly leaves: readonly SchemaNode[],
    private readonly setting: Setting,
  ) {}

  /** The case itself, where its mark does not tell it from others of which the same could later be demanded. */
  ofCase(narrowed: readonly SchemaNode[], demand: SchemaNode): string {
    const { whole, context, solver } = this.setting;
    const branch = narrowed[0] as SchemaNode;
    this.markOf ??= branchMarks(this.cases);
    if (!this.byMark) {
      this.byMark = new Map();
      for (const each of this.cases) append(this.byMark, this.markOf(each), each);
    }
    const mark = this.markOf(branch);
    const alike = mark ? this.byMark.get(mark) : [whole];
    if (mark && alike?.length === 1) return "";
    const spared = derive(branch, { anyOf: alike, not: derive(branch, { allOf: narrowed }) });
    return mayFail([spared, ...context], demand, solver) ? `${typesOf(...narrowed)} ${deepDigestOf(branch)}` : "";
  }

  /** The other changed branches, where they take some of what the case loses. Unchanged ones get findings of their own. */
  ofRescuers(narrowed: readonly SchemaNode[], demand: SchemaNode, route?: SchemaNode): string {
    const { context, discriminator = "", solver } = this.setting;
    const branch = narrowed[0] as SchemaNode;
    if (!this.changed) {
      const kept = new Set(this.cases.map((each) => solver.shapeOf(each)));
      const all = this.leaves.filter((leaf) => !kept.has(solver.shapeOf(leaf)));
      this.changed = { all, byTag: discriminate(all, discriminator) };
    }
    const { all, byTag } = this.changed;
    const tags = typesOf(branch) === OBJECT ? tagsOf(branch).get(discriminator) : undefined;
    const near = tags ? new Set([...byTag.untagged, ...gather(tags, (tag) => byTag.tagged.get(jsonKey(tag)))]) : all;
    const others = [...near].filter((leaf) => leaf !== route && mayShareValues([branch], leaf));
    const rescues =
      others.length > 0 && mayFail([...narrowed, ...context, derive(branch, { anyOf: others })], demand, solver);
    return rescues ? others.map(deepDigestOf).sort().join() : "";
  }
}
