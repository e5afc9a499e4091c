import { jsonKey } from "../../json/equal.js";
import { childAt } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import { type Assertions, derive, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE, type TypeSet } from "../../schema/types.js";
import { type Solution, Solver } from "../../solver/solver.js";
import { discriminate } from "../../view/tags.js";
import { type Accepts, View } from "../../view/view.js";

const LIMITS = {
  Length: ["minLength", "maxLength"],
  Items: ["minItems", "maxItems"],
  Properties: ["minProperties", "maxProperties"],
} as const;

export type Count = keyof typeof LIMITS;

/** A view with a solver, which makes it a set of values: all that may stand in one place of an artifact. */
export class Space extends View {
  /** What `perSpace` keeps. In weak maps, it would cost the collector more than drawing does. */
  readonly answers = new Map<unknown, unknown>();
  private solution: Solution | undefined;

  constructor(
    readonly universe: Universe,
    given: readonly SchemaNode[],
    family?: Map<string, View>,
  ) {
    super(given, family);
  }

  protected override create(given: readonly SchemaNode[]): Space {
    return new Space(this.universe, given, this.family);
  }

  override around(value: JsonValue): this {
    const { accepts } = this.universe;
    const union = this.choices.length === 1 && isJsonObject(value) ? taggedOptions(this) : undefined;
    const tag = union && (childAt(value, union.name) as JsonValue | undefined);
    const options = union && tag !== undefined ? [...(union.tagged.get(jsonKey(tag)) ?? []), ...union.untagged] : [];
    const taken = options.filter((option) => accepts(option, value));
    return taken.length > 0 ? this.and(...taken).around(value) : super.around(value, accepts);
  }

  accepts(value: JsonValue): boolean {
    return this.given.every((node) => this.universe.accepts(node, value));
  }

  /** The solver's small value. It is shared: copy it before handing it out. */
  solve(): Solution {
    this.solution ??=
      this.types === NO_TYPE
        ? { status: "empty" }
        : this.universe.solver.solve([this.universe.anything, ...this.given]);
    return this.solution;
  }

  get smallest(): JsonValue | undefined {
    const solution = this.solve();
    return solution.status === "found" ? solution.value : undefined;
  }

  /** The same for two spaces whose schemas assert the same. */
  get shape(): string {
    return this.given.map((node) => this.universe.solver.shapeOf(node)).join();
  }

  ofType(types: TypeSet): Space {
    return (this.types & ~types) === NO_TYPE ? this : this.and(this.universe.demand({ types }));
  }

  /** The least and the greatest length, or number of items or properties. */
  range(count: Count): [number, number] {
    const [min, max] = LIMITS[count];
    let [least, most] = [0, Infinity];
    for (const node of this.nodes) {
      least = Math.max(least, node[min] ?? 0);
      most = Math.min(most, node[max] ?? Infinity);
    }
    return [least, most];
  }
}

/** A union's options by their tags, so that a value need not be held against all. */
const taggedOptions = perSpace(({ tag, choices }) => (tag ? discriminate(choices[0]?.options ?? [], tag) : undefined));

/** What the spaces of some compiled schemas share: one solver, and the nodes made for them. */
export class Universe {
  /** Accepts every value. */
  readonly anything: SchemaNode;
  readonly accepts: Accepts = (node, value) => this.solver.accepts(node, value);
  private readonly everything = new Space(this, []);
  private readonly demands = new Map<string, SchemaNode>();

  #solver: Solver | undefined;

  constructor(private readonly roots: [SchemaNode, ...SchemaNode[]]) {
    this.anything = derive(roots[0]);
  }

  /** Made on demand, since most schemas are drawn from without it. */
  get solver(): Solver {
    this.#solver ??= new Solver(this.roots);
    return this.#solver;
  }

  space(...given: SchemaNode[]): Space {
    return this.everything.of(given);
  }

  /** The one node for some assertions that hold no subschema. */
  demand(assertions: Assertions): SchemaNode {
    const key = JSON.stringify(assertions);
    let node = this.demands.get(key);
    if (node === undefined) {
      node = derive(this.anything, assertions);
      this.demands.set(key, node);
    }
    return node;
  }
}

/** The space of one schema, in a universe of its own. */
export function spaceOf(root: SchemaNode): Space {
  return new Universe([root]).space(root);
}

/** Makes a function of a space work out its answer once. */
export function perSpace<T>(compute: (space: Space) => T): (space: Space) => T {
  return (space) => {
    if (!space.answers.has(compute)) space.answers.set(compute, compute(space));
    return space.answers.get(compute) as T;
  };
}
