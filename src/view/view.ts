import type { Segment } from "../json/pointer.js";
import type { ExactValue, JsonValue } from "../json/value.js";
import { applicable, type SchemaNode } from "../schema/node.js";
import { ANY_TYPE, type TypeSet } from "../schema/types.js";
import { childSchemas, longestPrefix } from "./children.js";
import { type Choice, choicesOf } from "./choices.js";
import { declaredBy } from "./declared.js";
import { conjuncts, keyOf } from "./parts.js";
import { discriminatorName } from "./tags.js";
import { objectsOf } from "./unions.js";

/** Whether a subschema accepts a value. A validator can tell, and so can the solver. */
export type Accepts = (node: SchemaNode, value: JsonValue) => boolean;

const NO_NAMES: ReadonlySet<string> = new Set();

/**
 * What a schema says at one place of a document: the subschemas that all apply there. Start from `new View([root])`.
 * The views reached from it are made once each, so a walk that keeps them ends on a recursive schema too.
 */
export class View {
  /** The given nodes, and those that `$ref` and `allOf` add. */
  readonly nodes: readonly SchemaNode[];
  /** What the nodes' `type` keywords leave. */
  readonly types: TypeSet = ANY_TYPE;
  /** An `enum` or `const` of one of the nodes. */
  readonly values: readonly ExactValue[] | undefined;
  /** The unions, conditions and dependencies of which no option is among the nodes yet. */
  readonly choices: readonly Choice[];
  /** The names in `properties` and `required`. */
  readonly names: ReadonlySet<string>;
  readonly required: ReadonlySet<string>;
  readonly hasPatterns: boolean = false;
  /** All items from this index on have one view. */
  readonly prefixLength: number;
  /** With no patterns, all other names have one view, under `undefined`. */
  private readonly members = new Map<string | undefined, this>();
  private readonly items: this[] = [];
  private isDeclared: ((name: string) => boolean) | undefined;

  constructor(
    readonly given: readonly SchemaNode[],
    protected readonly family = new Map<string, View>(),
  ) {
    family.set(keyOf(given), this);
    this.nodes = conjuncts(given);
    const choices: Choice[] = [];
    const names: string[] = [];
    const required: string[] = [];
    for (const node of this.nodes) {
      this.types &= node.types;
      this.values ??= node.values;
      this.hasPatterns ||= node.patternProperties !== undefined;
      for (const choice of choicesOf(node)) choices.push(choice);
      for (const name of node.properties?.keys() ?? []) names.push(name);
      for (const name of node.required ?? []) {
        names.push(name);
        required.push(name);
      }
    }
    const held = choices.length > 0 ? new Set(this.nodes) : undefined;
    this.choices = choices.filter(({ options }) => !options.some((option) => held?.has(option)));
    this.names = names.length > 0 ? new Set(names) : NO_NAMES;
    this.required = required.length > 0 ? new Set(required) : NO_NAMES;
    this.prefixLength = longestPrefix(this.nodes);
  }

  /** The view of some other nodes. */
  of(given: readonly SchemaNode[]): this {
    const distinct = given.length > 1 ? [...new Set(given)] : given;
    return (this.family.get(keyOf(distinct)) ?? this.create(distinct)) as this;
  }

  protected create(given: readonly SchemaNode[]): View {
    return new View(given, this.family);
  }

  /** This view with more nodes, such as an option of one of its choices. */
  and(...nodes: SchemaNode[]): this {
    return this.of([...this.given, ...nodes]);
  }

  /** This view with each option of each of its choices in turn. */
  get branches(): this[] {
    return this.choices.flatMap(({ options }) => options.map((option) => this.and(option)));
  }

  /** What the nodes ask of the member of this name. Open choices may ask more. */
  member(name: string): this {
    const key = this.names.has(name) ? name : undefined;
    const member = this.members.get(key) ?? this.of(childSchemas(this.nodes, name));
    if (key !== undefined || !this.hasPatterns) this.members.set(key, member);
    return member;
  }

  /** What the nodes ask of the item at this index. Open choices may ask more. */
  item(index: number): this {
    const at = Math.min(index, this.prefixLength);
    this.items[at] ??= this.of(childSchemas(this.nodes, at));
    return this.items[at];
  }

  child(segment: Segment): this {
    return typeof segment === "number" ? this.item(segment) : this.member(segment);
  }

  /** The property whose value tells the objects of the open unions apart, if one does. */
  get tag(): string | undefined {
    const unions = this.choices.filter(({ keyword }) => keyword === "anyOf" || keyword === "oneOf");
    return discriminatorName(unions.flatMap(({ options }) => objectsOf({ branches: options })));
  }

  /** Whether a subschema that can apply here mentions the name. The other options of a choice that is made cannot. */
  declares(name: string): boolean {
    if (this.names.has(name)) return true;
    if (this.isDeclared === undefined) {
      const tests = this.nodes.flatMap((node) => [node.if ?? [], node.not ?? []].flat());
      const options = this.choices.flatMap(({ options }) => options);
      this.isDeclared = declaredBy([...this.nodes, ...applicable([...tests, ...options])]);
    }
    return this.isDeclared(name);
  }

  /** This view with every option that a value takes. */
  around(value: JsonValue, accepts: Accepts): this {
    if (this.choices.length === 0) return this;
    const taken = this.choices.flatMap(({ options }) => options.filter((option) => accepts(option, value)));
    return taken.length === 0 ? this : this.and(...taken).around(value, accepts);
  }
}
