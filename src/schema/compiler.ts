import type { Segment } from "../json/pointer.js";
import { getOwn, isJsonObject, isPlainObject } from "../json/value.js";
import { SchemaError } from "./error.js";
import { UNREAD_KEYWORDS } from "./keywords/unread.js";
import { enumeration } from "./keywords/values.js";
import { MAX_SCHEMA_DEPTH, MAX_SUBSCHEMAS } from "./limits.js";
import { refuseLoops } from "./loops.js";
import { isModel } from "./model.js";
import { locationOf, type Place, pointerOf, SchemaNode } from "./node.js";
import { notPlain, refinementNotRun, requireJson } from "./non-json.js";
import { omitProperties } from "./omit.js";
import type { ReadingOptions } from "./options.js";
import type { Reader } from "./reader.js";
import type { Resolver } from "./resolver.js";
import { type Resource, type Target, tooDeep, tooLarge } from "./resource.js";
import { DynamicScope } from "./scope.js";
import { NO_TYPE } from "./types.js";

export interface Reference {
  readonly from: SchemaNode;
  readonly keyword: string;
  readonly to: SchemaNode;
}

/** Where a subschema is being read, and the reference targets that were already read there. */
interface Context {
  readonly resource: Resource;
  readonly scope: DynamicScope;
  readonly byPointer: Map<string, SchemaNode>;
  readonly byReference: Map<string, SchemaNode>;
}

interface PendingReference {
  readonly from: SchemaNode;
  readonly keyword: string;
  readonly reference: string;
  readonly context: Context;
}

/** The subschemas that are known to be valid, and that this compiler need not read. */
export interface Deferred {
  /** The names of a node's definitions that may have a fault, unless that is all of them. */
  unchecked(holder: SchemaNode): readonly string[] | undefined;
  /** A stand-in will do only where it `isNested`: loops and `unevaluated*` look through what applies to the same value. */
  nodeFor(value: unknown, resource: Resource, place: Place, isNested: boolean): SchemaNode | undefined;
}

/** Thrown at the first dynamic reference by a compiler that does not track scopes. */
export const NEEDS_SCOPES: unique symbol = Symbol("needs scopes");

const NESTING = new Set(["properties", "patternProperties", "additionalProperties", "items", "prefixItems"]);
const EXTENSIBLE_ENUM = "x-extensible-enum";

/** Turns subschemas into nodes. References are queued, not followed, so a long chain of them needs no deep stack. */
export class Compiler implements Reader {
  /** Whether any node has an unread keyword. */
  metUnread = false;
  readonly #outermost = new DynamicScope();
  readonly #contexts = new Map<DynamicScope, Map<Resource, Context>>();
  /** The reference targets and the definitions that were read, as written. */
  readonly #checked = new Set<unknown>([undefined]);
  #context!: Context;
  #depth = 0;
  #size = 0;
  #links: PendingReference[] = [];
  #definitions: [holder: SchemaNode, keyword: string, Context][] = [];
  #targets: SchemaNode[] = [];
  #rewrites: [SchemaNode, () => SchemaNode][] = [];
  /** Whether any node has the mark that `omit` names. */
  #metMark = false;
  /** The nodes that `omit` has yet to see, and the names that it took out of those that it saw. */
  #unfiltered: SchemaNode[] = [];
  readonly #omitted = new Map<SchemaNode, readonly string[]>();

  constructor(
    private readonly resolver: Resolver,
    readonly asserts: (format: string) => boolean,
    /** Takes each reference once it is resolved. */
    private readonly references: Reference[],
    readonly options: ReadingOptions,
    /** Finding the dynamic anchors takes a pass over each document, so it waits for a dynamic reference. */
    private readonly tracksScopes: boolean,
    private readonly deferred: Deferred | undefined,
  ) {}

  /** After an error the compiler holds half-read nodes, and must not be used again. */
  compile(targets: readonly Target[]): SchemaNode[] {
    const nodes = targets.map((target) => this.#nodeAt(target, this.#outermost, false));
    for (const link of this.#links) this.#link(link);
    if (this.#links.length > 0) refuseLoops(this.#targets);
    if (this.#metMark) omitProperties(this.#unfiltered, this.options.omit as string, this.#omitted);
    // Each rewrite must see the schemas as written, so none is attached until all are made.
    const rewritten = this.#rewrites.map(([node, rewrite]) => [node, rewrite()] as const);
    for (const [node, rewrite] of rewritten) node.allOf = [...(node.allOf ?? []), rewrite];
    this.#links = [];
    this.#checkDefinitions();
    this.#size = 0;
    this.#links = [];
    this.#definitions = [];
    this.#targets = [];
    this.#rewrites = [];
    this.#unfiltered = [];
    return nodes;
  }

  subschema(value: unknown, parent: SchemaNode, keyword: string, member?: Segment): SchemaNode {
    parent.isLeaf = undefined;
    return this.#read(value, { document: parent.document, parent, keyword, member }, NESTING.has(keyword));
  }

  refer(from: SchemaNode, keyword: string, reference: string): void {
    if (keyword !== "$ref" && !this.tracksScopes) throw NEEDS_SCOPES;
    from.isLeaf = undefined;
    this.#links.push({ from, keyword, reference, context: this.#context });
  }

  later(node: SchemaNode, rewrite: () => SchemaNode): void {
    node.isLeaf = undefined;
    this.#rewrites.push([node, rewrite]);
  }

  define(node: SchemaNode, keyword: string): void {
    this.#definitions.push([node, keyword, this.#context]);
  }

  grow(place: Place, subschemas: number): void {
    this.#size += subschemas;
    if (this.#size > MAX_SUBSCHEMAS) throw tooLarge(place);
  }

  /** An unused definition is read for its faults alone. The files that it refers to are not needed, so not sought. */
  #checkDefinitions(): void {
    for (const [holder, keyword, context] of this.#definitions) {
      const entries = holder.source?.[keyword] as Record<string, unknown>;
      this.#context = context;
      for (const name of this.deferred?.unchecked(holder) ?? Object.keys(entries)) {
        const entry = getOwn(entries, name);
        if (this.#checked.has(entry)) continue;
        this.#checked.add(entry);
        this.subschema(entry, holder, keyword, name);
      }
    }
    for (const link of this.#links) if (link.reference.startsWith("#")) this.#targetOf(link);
  }

  #read(value: unknown, place: Place, isNested = false): SchemaNode {
    const outer = this.#context;
    const known = this.deferred?.nodeFor(value, outer.resource, place, isNested);
    if (known !== undefined) return known;
    const { document, parent, keyword, member } = place;
    const node = new SchemaNode(isJsonObject(value) ? value : undefined, document, parent, keyword, member);
    this.grow(node, 1);
    if (!isPlainObject(value) || isModel(value)) {
      if (typeof value !== "boolean") throw notPlain(value, "a schema must be an object, true or false", node);
      if (!value) node.types = NO_TYPE;
      return node;
    }
    if ("~refine" in value) throw refinementNotRun(node);
    if (++this.#depth > MAX_SCHEMA_DEPTH) throw tooDeep(node);
    const resource = outer.resource.enter(value, node);
    if (resource !== outer.resource) this.#context = this.#contextOf(resource, outer.scope);
    const { keywords, legacy } = resource.dialect;
    node.dialect = resource.dialect.name;
    node.isLeaf = true;
    const hidesSiblings = legacy && value.$ref !== undefined;
    for (const name in value) {
      const keyword = keywords.get(name);
      const held = value[name];
      if (held === undefined) continue;
      if (keyword === undefined && UNREAD_KEYWORDS.has(name)) node.unread = [...(node.unread ?? []), name];
      if (hidesSiblings && name !== "$ref" && name !== "definitions") continue;
      if (keyword !== undefined) keyword.read(held, node, name, this);
      else if (typeof held === "object" || typeof held === "function") requireJson(held, node, name, true);
    }
    if (node.unread) this.metUnread = true;
    if (this.options.omit) {
      this.#unfiltered.push(node);
      this.#metMark ||= value[this.options.omit] === true;
    }
    if (this.options.closesExtensibleEnums && Array.isArray(value[EXTENSIBLE_ENUM])) {
      enumeration.read(value[EXTENSIBLE_ENUM], node, EXTENSIBLE_ENUM, this);
    }
    this.#context = outer;
    this.#depth--;
    return node;
  }

  #nodeAt({ value, place, resource }: Target, scope: DynamicScope, isReferenced: boolean): SchemaNode {
    this.#context = this.#contextOf(resource, scope);
    const { byPointer } = this.#context;
    const pointer = pointerOf(place);
    let node = byPointer.get(pointer);
    if (node === undefined) {
      // A pointer that stops at a list of subschemas finds no keywords there, so validators let anything pass.
      const schema =
        isReferenced && Array.isArray(value) && value.length > 0 && value.every(isJsonObject) ? true : value;
      if (isReferenced && this.options.refusesCollections && (schema !== value || isMapOfSchemas(value, place))) {
        throw new SchemaError(locationOf(place), "a reference leads to these subschemas as a whole. Name one of them");
      }
      node = this.#read(schema, place);
      if (schema === value) byPointer.set(pointer, node);
      this.#targets.push(node);
      this.#checked.add(value);
    }
    return node;
  }

  #link(link: PendingReference): void {
    const { from, keyword, reference, context } = link;
    const isStatic = keyword === "$ref";
    const to =
      (isStatic ? context.byReference.get(reference) : undefined) ??
      this.#nodeAt(this.#targetOf(link), context.scope, true);
    if (isStatic) context.byReference.set(reference, to);
    if (from.ref === undefined) from.ref = to;
    else from.allOf = [...(from.allOf ?? []), to];
    this.references.push({ from, keyword, to });
  }

  #targetOf({ from, keyword, reference, context }: PendingReference): Target {
    const fail = (cause: string): SchemaError =>
      new SchemaError(locationOf(from, keyword), `cannot resolve ${keyword} ${JSON.stringify(reference)}: ${cause}`);
    const [target, fragment] = this.resolver.resolve(reference, context.resource, fail);
    const isDynamic = keyword !== "$ref" && target.resource.dynamicAnchors?.has(fragment);
    return (isDynamic && context.scope.bindings.get(fragment)) || target;
  }

  #contextOf(resource: Resource, outer: DynamicScope): Context {
    const scope = this.tracksScopes ? outer.enter(resource) : outer;
    const contexts = this.#contexts.get(scope) ?? new Map<Resource, Context>();
    let context = contexts.get(resource);
    if (context === undefined) {
      context = { resource, scope, byPointer: new Map(), byReference: new Map() };
      this.#contexts.set(scope, contexts.set(resource, context));
    }
    return context;
  }
}

function isMapOfSchemas(value: unknown, place: Place): boolean {
  const isMap = (at: Place | undefined): boolean =>
    /^(?:properties|patternProperties|definitions|\$defs)$/.test(at?.keyword ?? "") && !isMap(at?.parent);
  return isMap(place) && isJsonObject(value) && Object.values(value).every(isJsonObject);
}
