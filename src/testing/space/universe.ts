import { type Assertions, derive, type SchemaNode } from "../../schema/node.js";
import { Solver } from "../../solver/solver.js";
import { Space } from "./space.js";

/** The spaces of some compiled schemas. It makes each space once, so that what is learnt about one is kept. */
export class Universe {
  /** Accepts every value. */
  readonly anything: SchemaNode;
  private readonly spaces = new Map<string, Space>();
  private readonly demands = new Map<string, SchemaNode>();

  #solver: Solver | undefined;

  constructor(private readonly roots: [SchemaNode, ...SchemaNode[]]) {
    this.anything = derive(roots[0]);
  }

  /** Most schemas are drawn from without it. */
  get solver(): Solver {
    this.#solver ??= new Solver(this.roots);
    return this.#solver;
  }

  space(...given: SchemaNode[]): Space {
    const key = given.map((node) => node.id).join();
    let space = this.spaces.get(key);
    if (space === undefined) {
      space = new Space(this, given);
      this.spaces.set(key, space);
    }
    return space;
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
