import { append } from "../../collections/groups.js";
import { remembered } from "../../collections/once.js";
import { SchemaError } from "../error.js";
import { MAX_UNEVALUATED_CONDITIONS } from "../limits.js";
import { type Assertions, derive, locationOf, type Place, type SchemaNode } from "../node.js";
import type { Reader } from "../reader.js";
import { OBJECT } from "../types.js";

/** The condition under which something counts as evaluated: always, or where the value fits a schema. */
export type Guard = SchemaNode | true;

/** What an entry of a table costs, beside a subschema. */
const ENTRY = 1 / 8;

/** Builds guards, all placed at the `unevaluated*` keyword. Equal guards are the same node, so they can be grouped. */
export class Guards {
  readonly #made = new Map<string, SchemaNode>();

  constructor(
    private readonly origin: Place,
    private readonly reader: Reader,
  ) {}

  node(assertions: Assertions): SchemaNode {
    const { properties, prefixItems } = assertions;
    this.reader.grow(this.origin, 1 + ((properties?.size ?? 0) + (prefixItems?.length ?? 0)) * ENTRY);
    return derive(this.origin, assertions);
  }

  both(a: Guard, b: Guard): Guard {
    if (a === true || a === b) return b;
    return b === true ? a : this.#once(`${a.id}&${b.id}`, { allOf: [a, b] });
  }

  either(guards: readonly Guard[]): Guard {
    const nodes = [...new Set(guards)];
    if (!nodes.every((guard) => guard !== true)) return true;
    return nodes.length === 1
      ? (nodes[0] as SchemaNode)
      : this.#once(nodes.map(({ id }) => id).join("|"), { anyOf: nodes });
  }

  /** Inverts a table: each guard with the things that it guards. */
  group<T>(table: ReadonlyMap<T, Guard>): Map<Guard, T[]> {
    const groups = new Map<Guard, T[]>();
    for (const [item, guard] of table) {
      append(groups, guard, item);
    }
    return groups;
  }

  /**
   * Holds where, for some set of guards that hold, the value fits the schema for the things that they guard.
   * More evaluated things only ever allow more, so no case has to say which guards fail.
   */
  cases<T>(table: ReadonlyMap<T, Guard>, schemaFor: (evaluated: T[]) => SchemaNode): SchemaNode {
    const groups = this.group(table);
    let cases: [Guard, T[]][] = [[true, groups.get(true) ?? []]];
    groups.delete(true);
    if (groups.size > MAX_UNEVALUATED_CONDITIONS) {
      const reason = `depends on patterns or "contains" in more than ${MAX_UNEVALUATED_CONDITIONS} optional branches`;
      throw new SchemaError(locationOf(this.origin), `"${this.origin.keyword}" ${reason}`);
    }
    for (const [guard, items] of groups) {
      cases = cases.concat(cases.map(([held, evaluated]) => [this.both(held, guard), [...evaluated, ...items]]));
    }
    return this.either(cases.map(([held, evaluated]) => this.both(schemaFor(evaluated), held))) as SchemaNode;
  }

  /**
   * What a valid value of `root` has had evaluated, each thing with its guard. `own` lists what one subschema
   * evaluates by itself; a subschema applied in place passes that on wherever it holds.
   */
  evaluated<T>(root: SchemaNode, own: (node: SchemaNode) => Iterable<T>): Map<T, Guard> {
    const tables = new Map<SchemaNode, Map<T, Guard>>();
    const tableOf = (node: SchemaNode): Map<T, Guard> => {
      let table = tables.get(node);
      if (table !== undefined) return table;
      const ways = new Map<T, Guard[]>();
      for (const item of own(node)) ways.set(item, [true]);
      for (const [child, holds] of this.#applied(node)) {
        for (const [item, within] of tableOf(child)) {
          const guard = this.both(holds, within);
          append(ways, item, guard);
        }
      }
      this.reader.grow(this.origin, (1 + ways.size) * ENTRY);
      table = new Map([...ways].map(([item, guards]) => [item, this.#eitherIn(node, guards)]));
      tables.set(node, table);
      return table;
    };
    return tableOf(root);
  }

  /** What every branch of a union evaluates is evaluated whichever branch holds. */
  #eitherIn(node: SchemaNode, guards: readonly Guard[]): Guard {
    const covers = (union: readonly SchemaNode[] | undefined): boolean =>
      union !== undefined &&
      guards.length >= union.length &&
      new Set([...guards, ...union]).size === new Set(guards).size;
    return covers(node.anyOf) || covers(node.oneOf) ? true : this.either(guards);
  }

  *#applied(node: SchemaNode): Generator<[SchemaNode, Guard]> {
    if (node.ref) yield [node.ref, true];
    for (const part of node.allOf ?? []) yield [part, true];
    for (const branch of [...(node.anyOf ?? []), ...(node.oneOf ?? [])]) yield [branch, branch];
    for (const [name, schema] of node.dependentSchemas ?? [])
      yield [schema, this.node({ types: OBJECT, required: [name] })];
    if (node.if) {
      yield [node.if, node.if];
      if (node.ifTrue) yield [node.ifTrue, node.if];
      if (node.ifFalse) yield [node.ifFalse, this.node({ not: node.if })];
    }
  }

  #once(key: string, assertions: Assertions): SchemaNode {
    return remembered(this.#made, key, () => this.node(assertions));
  }
}
