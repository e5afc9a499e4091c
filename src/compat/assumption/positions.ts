import { matchesPattern } from "../../automata/index.js";
import { derive, inPlaceChildren, type SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { itemSchemas, longestPrefix, memberIndex, propertyNamesOf } from "../structure/children.js";
import { acceptsAll, applicable, conjuncts, keyOf, target } from "../structure/parts.js";
import { type Cases, casesOf } from "./cases.js";
import { allObjects, type Choice, declaredBy, declaresSome, mentionedNames, typesTheRest } from "./declared.js";

/**
 * A position in a document, known by all the subschemas that reach it. Taking them all together is what makes
 * "declared" mean declared by any branch, condition or pattern, and gives a recursive schema finitely many positions.
 */
export interface Position {
  /** The writer's subschemas that always apply here, and those that apply under some branch or condition. */
  readonly sure: readonly SchemaNode[];
  readonly maybe: readonly SchemaNode[];
  readonly reader: readonly SchemaNode[];
  /** Set once a discriminator has ruled some branches out. */
  readonly choice?: Choice;
  layout?: Cases<Position> | Layout;
}

/** What is assumed at a position. `undefined` stands for a position at and below which nothing is. */
export interface Layout {
  /** The names that the reader mentions and that writers are taken not to send. */
  readonly undeclared: ReadonlySet<string>;
  readonly properties: ReadonlyMap<string, Position | undefined>;
  readonly patterns: ReadonlyMap<string, Position | undefined>;
  readonly otherMembers: Position | undefined;
  readonly prefix: readonly (Position | undefined)[];
  readonly otherItems: Position | undefined;
}

export class Positions {
  private readonly known = new Map<string, Position>();

  constructor(private readonly solver: Solver) {}

  at(sure: readonly SchemaNode[], maybe: readonly SchemaNode[], reader: readonly SchemaNode[]): Position | undefined {
    if (reader.length === 0 || sure.length + maybe.length === 0) return undefined;
    const written = new Set([...sure, ...maybe].map((node) => this.solver.shapeOf(node)));
    const changed = reader.filter((node) => !written.has(this.solver.shapeOf(node)));
    if (changed.length === 0) return undefined;
    const position = { sure: tidy(sure), maybe: tidy(maybe), reader: tidy(changed) };
    const key = `${keyOf(position.sure)} ${keyOf(position.maybe)} ${keyOf(position.reader)}`;
    if (!this.known.has(key)) this.known.set(key, position);
    return this.known.get(key);
  }

  layoutOf(position: Position): Cases<Position> | Layout {
    position.layout ??=
      (position.choice ? undefined : casesOf(position, (choice) => ({ ...position, choice, layout: undefined }))) ??
      this.lay(position);
    return position.layout;
  }

  private lay({ sure, maybe, reader, choice = (branches) => branches }: Position): Layout {
    const inPlay = (node: SchemaNode): SchemaNode[] => {
      if (!node.anyOf && !node.oneOf) return inPlaceChildren(node);
      const { ref, allOf, not, if: test, ifTrue, ifFalse, dependentSchemas } = node;
      const rest = derive(node, { ref, allOf, not, if: test, ifTrue, ifFalse, dependentSchemas });
      return [...inPlaceChildren(rest), ...choice(node.anyOf ?? []), ...choice(node.oneOf ?? [])];
    };
    const written = applicable([...sure, ...maybe], inPlay);
    const always = conjuncts(sure);
    const isAlways = new Set(always);
    const sometimes = written.filter((node) => !isAlways.has(node));
    const shapes = new Set(written.map((node) => this.solver.shapeOf(node)));
    const read = applicable(reader, inPlay).filter((node) => !shapes.has(this.solver.shapeOf(node)));
    const groups = [always, sometimes, read];
    const child = ([ours = [], perhaps = [], theirs = []]: SchemaNode[][], more: SchemaNode[] = []) =>
      this.at(ours, [...perhaps, ...more], theirs);

    const declares = (node: SchemaNode): boolean => declaresSome(node, choice);
    const isRecord =
      sure.some(declares) ||
      allObjects(
        maybe.filter((node) => !acceptsAll(node)),
        declares,
      );
    const isDeclared = declaredBy(written);
    const isOpenRecord = isRecord && !written.some(typesTheRest);
    const undeclared = isOpenRecord ? [...mentionedNames(read)].filter((name) => !isDeclared(name)) : [];

    const all = [...written, ...read];
    const names = [...propertyNamesOf(all)];
    const indexes = groups.map(memberIndex);
    const patterns = new Set(all.flatMap((node) => [...(node.patternProperties?.keys() ?? [])]));
    // A name under one pattern may also match another, or be a named property: what those declare counts too.
    const overlapping = (pattern: string): SchemaNode[] =>
      written.flatMap((node) =>
        [
          ...[...(node.patternProperties ?? [])].filter(([other]) => other !== pattern),
          ...[...(node.properties ?? [])].filter(([name]) => matchesPattern(pattern, name)),
        ].map(([, schema]) => schema),
      );
    const under = (pattern: string) => (node: SchemaNode) =>
      node.patternProperties?.get(pattern) ?? node.additionalProperties ?? [];
    const contained = (nodes: readonly SchemaNode[]) => nodes.flatMap((node) => node.contains ?? []);
    const item = (index: number): Position | undefined => {
      const [ours = [], perhaps = [], theirs = []] = groups.map((nodes) =>
        nodes.flatMap((node) => itemSchemas(node, index)),
      );
      return child([ours, perhaps, [...theirs, ...contained(read)]], contained(written));
    };
    const length = longestPrefix(all);
    return {
      undeclared: new Set(undeclared),
      properties: new Map(names.map((name) => [name, child(indexes.map((schemasOf) => schemasOf(name)))])),
      patterns: new Map(
        [...patterns].map((pattern) => [
          pattern,
          child(
            groups.map((nodes) => nodes.flatMap(under(pattern))),
            overlapping(pattern),
          ),
        ]),
      ),
      otherMembers: child(groups.map((nodes) => nodes.flatMap((node) => node.additionalProperties ?? []))),
      prefix: Array.from({ length }, (_, index) => item(index)),
      otherItems: item(length),
    };
  }
}

function tidy(nodes: readonly SchemaNode[]): SchemaNode[] {
  return [...new Set(nodes.map(target))].sort((a, b) => a.id - b.id);
}
