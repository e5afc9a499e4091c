import { PatternLimitError } from "../../../automata/index.js";
import type { ExactValue } from "../../../json/value.js";
import type { Condition } from "../../../operations/operation.js";
import { reachableNodes, type SchemaNode } from "../../../schema/node.js";
import { TooDeep } from "../../../solver/meter.js";
import type { Solver } from "../../../solver/solver.js";
import { schema } from "./logic.js";

/** The preimage cannot be worked out. The message says why. */
export class Undecided extends Error {}

/** Also where the solver cannot test one value, which it reports by throwing, or a preimage nests too deeply. */
export const isUndecided = (error: unknown): error is Error =>
  error instanceof Undecided ||
  error instanceof TooDeep ||
  error instanceof PatternLimitError ||
  (error instanceof RangeError && error.message.includes("call stack"));

/** Real upgraders stay far below it. Conditions at one place can double the nodes, each of them. */
const MOST_STEPS = 100_000;
const SMALL_QUESTION = 100_000;

/** What the preimages of one list of operations share. */
export class Workshop {
  /** The nodes that stand for a recursive preimage while it is being built. */
  readonly #unfinished = new Set<SchemaNode>();
  #steps = 0;

  constructor(
    private readonly solver: Solver,
    readonly nodeOf: (condition: Condition) => SchemaNode,
  ) {}

  /** To be called before looking inside a node. */
  open(node: SchemaNode): void {
    if (this.#unfinished.has(node)) throw new Undecided('operations in a "recurse" reach into the next use');
  }

  /** To be called for each node that is made anew. */
  count(): void {
    if (++this.#steps > MOST_STEPS) throw new Undecided("the operations combine in too many ways");
  }

  accepts(node: SchemaNode, value: ExactValue): boolean {
    if (this.#unfinished.size > 0) for (const each of reachableNodes(node)) this.open(each);
    return this.solver.accepts(node, value);
  }

  /** True only where it is proved that `outer` accepts all that `inner` does. Neither may have subschemas. */
  includes(outer: SchemaNode, inner: SchemaNode): boolean {
    return this.solver.solve([inner], [outer], SMALL_QUESTION).status === "empty";
  }

  placeholder(): SchemaNode {
    const node = schema();
    this.#unfinished.add(node);
    return node;
  }

  finish(placeholder: SchemaNode, node: SchemaNode): void {
    placeholder.ref = node;
    this.#unfinished.delete(placeholder);
  }
}
