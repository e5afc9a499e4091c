import type { SchemaNode } from "../schema/node.js";
import { Compiler } from "./ajv/compiler.js";
import type { Predicate } from "./checks/check.js";
import { forgetHashes } from "./checks/hash.js";

/** An answer that took more calls than this is kept. */
const WORTH_KEEPING = 8;

/**
 * The functions that validate against one graph of nodes, each compiled when it is first called. A node has two:
 *
 * - Its *counter* also takes the census of the value, so it must be the only one to pass over it. If it fails, the
 *   whole value has failed.
 * - Its *tester* is for a value that is known to be JSON, and may be asked any number of times, as unions and
 *   conditions do. Costly answers are kept until `forget`, or recursive unions would take exponential time.
 */
export class Program {
  readonly #compiler = new Compiler(this);
  readonly #counters = new Map<SchemaNode, Predicate<unknown>>();
  readonly #testers = new Map<SchemaNode, Predicate<unknown>>();
  /** What compiles each function that is not compiled yet. */
  readonly #pending = new Set<() => void>();
  readonly #kept: Map<unknown, boolean>[] = [];
  #calls = 0;
  #testersAsked = 0;

  counter(node: SchemaNode): Predicate<unknown> {
    return this.#counters.get(node) ?? this.#lazily(this.#counters, node, () => this.#compiler.compile(node, true));
  }

  tester(node: SchemaNode): Predicate<unknown> {
    this.#testersAsked++;
    return this.#testers.get(node) ?? this.#lazily(this.#testers, node, () => this.#compileTester(node));
  }

  /** One that calls no other cannot multiply work, and keeps nothing. */
  #compileTester(node: SchemaNode): (value: unknown) => boolean {
    const before = this.#testersAsked;
    const test = this.#compiler.compile(node, false);
    return this.#testersAsked === before ? test : this.#keeping(test);
  }

  /** Compiles every function that was asked for, and all that those call. */
  compile(): void {
    for (const compile of this.#pending) compile();
  }

  /** Drops the kept answers, since values can change between validations. */
  forget(): void {
    while (this.#kept.length > 0) this.#kept.pop()?.clear();
    this.#calls = 0;
    forgetHashes();
  }

  #lazily(
    table: Map<SchemaNode, Predicate<unknown>>,
    node: SchemaNode,
    make: () => (value: unknown) => boolean,
  ): Predicate<unknown> {
    const compile = (): void => {
      predicate.test = make();
      this.#pending.delete(compile);
    };
    const predicate: Predicate<unknown> = {
      test(value) {
        compile();
        return predicate.test(value);
      },
    };
    this.#pending.add(compile);
    table.set(node, predicate);
    return predicate;
  }

  #keeping(test: (value: unknown) => boolean): (value: unknown) => boolean {
    const answers = new Map<unknown, boolean>();
    return (value) => {
      const before = ++this.#calls;
      const kept = answers.size === 0 ? undefined : answers.get(value);
      if (kept !== undefined) return kept;
      const answer = test(value);
      if (this.#calls - before > WORTH_KEEPING) {
        if (answers.size === 0) this.#kept.push(answers);
        answers.set(value, answer);
      }
      return answer;
    };
  }
}
