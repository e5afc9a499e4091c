import { InputError } from "../json/input-error.js";
import { formatPointer } from "../json/pointer.js";
import { isJsonObject } from "../json/value.js";
import { Compiler, type Deferred, NEEDS_SCOPES, type Reference } from "./compiler.js";
import { documentOf, locationIn, type SchemaDocument } from "./document.js";
import { SchemaError } from "./error.js";
import type { SchemaNode } from "./node.js";
import type { FormatPolicy, ReadingOptions, SchemaOptions } from "./options.js";
import { Resolver, type ResolverOptions } from "./resolver.js";
import { type Resource, resolveUri, type Target } from "./resource.js";

/** The schema documents of one revision, compiled on demand into one graph of nodes. */
export class SchemaSet {
  /** Every reference resolved so far. */
  readonly references: Reference[] = [];
  readonly #compiled = new Set<SchemaDocument>();
  readonly #added: SchemaDocument[] = [];
  readonly #variants: SchemaSet[] = [];
  readonly #resolver: Resolver;
  readonly #asserts: (format: string) => boolean;
  #compiler: Compiler | undefined;
  #tracksScopes = false;

  constructor(
    readonly options: ResolverOptions & ReadingOptions = {},
    private readonly deferred?: Deferred,
  ) {
    this.#resolver = new Resolver(options);
    this.#asserts = assertedFormats(options.formats ?? "assert");
  }

  /** Every document that was compiled or that a reference led to, here or in a variant. */
  get documents(): SchemaDocument[] {
    const referenced = this.references.map(({ to }) => to.document);
    return [...new Set([...this.#compiled, ...referenced, ...this.#variants.flatMap((set) => set.documents)])];
  }

  get metUnread(): boolean {
    return this.#compiler?.metUnread ?? false;
  }

  /** A variant: the same documents, read with some other options. */
  with(overrides: ResolverOptions & ReadingOptions): SchemaSet {
    const variant = new SchemaSet({ ...this.options, ...overrides });
    for (const document of this.#added) variant.add(document);
    this.#variants.push(variant);
    return variant;
  }

  /** The file that the part of a reference before `#` names, for a reference to something that is no schema. */
  documentAt(address: string, from: SchemaDocument): SchemaDocument | undefined {
    const document = address === "" ? from : this.#resolver.documentAt(resolveUri(address, from.uri));
    if (document !== undefined) this.#compiled.add(document);
    return document;
  }

  /** Lets references find a document by its URI and by its `$id`s. */
  add(document: SchemaDocument): void {
    this.#added.push(document);
    this.#resolver.offer(document);
  }

  rootOf(document: SchemaDocument): Resource {
    return this.#resolver.rootOf(document);
  }

  compileTarget(target: Target): SchemaNode {
    return this.#compile(target.place.document, [target])[0] as SchemaNode;
  }

  /** The document's root, or the subschema that a pointer or an anchor names. */
  compile(document: SchemaDocument, fragment = ""): SchemaNode {
    const fail = (cause: string): SchemaError => new SchemaError(locationIn(document, ""), cause);
    const [target] = this.#resolver.resolve(`#${fragment}`, this.#resolver.rootOf(document), fail);
    return this.compileTarget(target);
  }

  /** The root's `$defs` and `definitions` by name. Where both have a name, the second goes by `definitions/name`. */
  definitions(document: SchemaDocument): Map<string, SchemaNode> {
    const root = this.#resolver.rootOf(document);
    const targets = new Map<string, Target>();
    for (const keyword of ["$defs", "definitions"]) {
      const entries = isJsonObject(document.value) ? document.value[keyword] : undefined;
      for (const name of isJsonObject(entries) ? Object.keys(entries) : []) {
        const [target] = root.find(formatPointer([keyword, name]));
        if (target !== undefined) targets.set(targets.has(name) ? `${keyword}/${name}` : name, target);
      }
    }
    const nodes = this.#compile(document, [...targets.values()]);
    return new Map([...targets.keys()].map((name, index) => [name, nodes[index] as SchemaNode]));
  }

  #compile(document: SchemaDocument, targets: readonly Target[]): SchemaNode[] {
    this.#compiled.add(document);
    const { references, options } = this;
    const before = references.length;
    this.#compiler ??= new Compiler(
      this.#resolver,
      this.#asserts,
      references,
      options,
      this.#tracksScopes,
      this.deferred,
    );
    try {
      return this.#compiler.compile(targets);
    } catch (error) {
      this.#compiler = undefined;
      if (error !== NEEDS_SCOPES) throw error;
      this.#tracksScopes = true;
      references.length = before;
      return this.#compile(document, targets);
    }
  }
}

/** Compiles a schema to test or make values with, so by default every pattern in it must have a known meaning. */
export function compileSchema(schema: unknown, options?: SchemaOptions & ReadingOptions, name?: string): SchemaNode {
  return new SchemaSet({ refusesOpaquePatterns: true, ...options }).compile(documentOf(schema, name));
}

function assertedFormats(policy: FormatPolicy): (format: string) => boolean {
  if (policy === "annotate") return () => false;
  const annotations = policy === "assert" ? [] : policy.annotate;
  if (!Array.isArray(annotations)) {
    throw new InputError('"formats" must be "assert", "annotate" or { annotate: [format names] }.');
  }
  return (format) => !annotations.includes(format);
}
