import { jsonEqual } from "../json/equal.js";
import { detectDialect, dialectNamed } from "./detect-dialect.js";
import type { Dialect } from "./dialects.js";
import { ANONYMOUS_BASE, formatLocation, type SchemaDocument } from "./document.js";
import { SchemaError } from "./error.js";
import { metaSchemaAt } from "./meta-schemas.js";
import { jsonSchemaOf } from "./model.js";
import { locationOf, type Place } from "./node.js";
import type { ReadingOptions, SchemaOptions } from "./options.js";
import { type DialectFinder, declaredDialect, Resource, resolveUri, type Target } from "./resource.js";

export interface ResolverOptions extends SchemaOptions {
  /** Finds the document at an absolute URI, offline. */
  load?: ((uri: string) => SchemaDocument | undefined) | undefined;
}

/** Finds what a reference names, among the documents of one revision. */
export class Resolver {
  readonly #roots = new Map<SchemaDocument, Resource>();
  readonly #byLocation = new Map<string, SchemaDocument | undefined>();
  /** Documents whose ids count, whether or not anything has reached them yet. */
  readonly #offered = new Set<SchemaDocument>();
  readonly #byId = new Map<string, Resource[]>();
  readonly #indexed = new Set<SchemaDocument>();
  readonly #chosen: Dialect | undefined;
  readonly #default: Dialect | undefined;
  readonly #load: ResolverOptions["load"];
  readonly #pointsFromRoot: boolean;

  constructor({ dialect, defaultDialect, resources, load, pointsFromRoot = false }: ResolverOptions & ReadingOptions) {
    this.#chosen = dialect === undefined ? undefined : dialectNamed(dialect);
    this.#default = defaultDialect === undefined ? this.#chosen : dialectNamed(defaultDialect);
    this.#load = load;
    this.#pointsFromRoot = pointsFromRoot;
    for (const [name, value] of resources instanceof Map ? resources : Object.entries(resources ?? {})) {
      this.offer({ uri: resolveUri(name, ANONYMOUS_BASE) ?? name, name, value: jsonSchemaOf(value, name) });
    }
  }

  offer(document: SchemaDocument): void {
    this.#offered.add(document);
    this.#byLocation.set(document.uri, document);
  }

  rootOf(document: SchemaDocument): Resource {
    let root = this.#roots.get(document);
    if (root === undefined) {
      const place: Place = { document, parent: undefined, keyword: undefined, member: undefined };
      const [keyword, declared] = declaredDialect(document.value);
      const dialect =
        declared === undefined
          ? (this.#default ?? dialectNamed("2020-12"))
          : this.#findDialect(declared, place, keyword);
      root = new Resource(undefined, document.value, place, dialect, this.#findDialect);
      this.#roots.set(document, root);
      this.offer(document);
    }
    return root;
  }

  /** The target of a reference written in `from`, and its decoded fragment. `fail` makes the error for a cause. */
  resolve(reference: string, from: Resource, fail: (cause: string) => Error): [Target, string] {
    const hash = reference.indexOf("#");
    const address = hash < 0 ? reference : reference.slice(0, hash);
    const fragment = hash < 0 ? "" : decodeFragment(reference.slice(hash + 1));
    const resource = address === "" ? from : only(this.#resourcesAt(address, from), fail);
    if (resource === undefined) {
      const uri = (resolveUri(address, from.uri) ?? address).replace(ANONYMOUS_BASE, "");
      const remedy = /^https?:/.test(uri)
        ? ". Nothing is fetched: map the URI to a folder, or pass it in resources"
        : ". If it lies elsewhere, name it in resources";
      throw fail(`no schema is known at ${uri}${remedy}`);
    }
    const isFromRoot = this.#pointsFromRoot && reference.startsWith("#/");
    const [atRoot] = isFromRoot ? this.rootOf(from.place.document).find(fragment) : [];
    const target = atRoot ?? only(resource.find(fragment), fail);
    if (target !== undefined) return [target, fragment];
    const base = resource.place.parent === undefined ? resource.place.document.name : `the subschema ${resource.uri}`;
    throw fail(`${base} has ${fragment.startsWith("/") ? "nothing at" : "no anchor"} #${fragment}`);
  }

  /** Nearest first: two versions of a schema often share an `$id`, and each means itself by it. */
  #resourcesAt(address: string, from: Resource): Resource[] {
    const { document } = from.place;
    const uri = resolveUri(address, from.uri);
    if (uri !== undefined) {
      const own = this.rootOf(document).family().get(uri);
      if (own !== undefined) return own;
      const located = this.documentAt(uri);
      if (located !== undefined) return [this.rootOf(located)];
    }
    // Files that publish under an `$id` still lie beside each other on disk.
    const sibling = this.documentAt(resolveUri(address, document.uri));
    const identified = uri === undefined ? [] : this.#identified(uri);
    if (sibling === undefined) return identified;
    return identified.length === 0 || identified.includes(this.rootOf(sibling)) ? [this.rootOf(sibling)] : identified;
  }

  documentAt(uri: string | undefined): SchemaDocument | undefined {
    if (uri === undefined) return undefined;
    if (!this.#byLocation.has(uri)) {
      const value = metaSchemaAt(uri);
      this.#byLocation.set(uri, value === undefined ? this.#load?.(uri) : { uri, name: uri, value });
    }
    return this.#byLocation.get(uri);
  }

  #identified(uri: string): Resource[] {
    for (const document of this.#offered) {
      if (this.#indexed.has(document)) continue;
      this.#indexed.add(document);
      try {
        for (const [id, resources] of this.rootOf(document).family()) {
          this.#byId.set(id, [...(this.#byId.get(id) ?? []), ...resources]);
        }
      } catch (error) {
        // A document that cannot be read has no ids to offer. Its fault is reported if it is ever compiled.
        if (!(error instanceof SchemaError)) throw error;
      }
    }
    return this.#byId.get(uri) ?? [];
  }

  readonly #findDialect: DialectFinder = (declared, place, keyword) =>
    detectDialect(
      declared,
      place,
      (uri) => this.documentAt(resolveUri(uri, place.document.uri))?.value,
      this.#chosen,
      keyword,
    );
}

/** A `%` that starts no escape stands for itself, as people write it in definition names. */
export function decodeFragment(fragment: string): string {
  if (!fragment.includes("%")) return fragment;
  return fragment.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split("%"), (hex) => Number.parseInt(hex, 16))),
  );
}

/** Copies of one schema may share a name; different schemas may not. */
function only<T extends Target>(targets: readonly T[], fail: (cause: string) => Error): T | undefined {
  const first = targets[0];
  if (targets.length < 2) return first;
  const rival = targets.find((target) => !jsonEqual(target.value, first?.value));
  if (first === undefined || rival === undefined) return first;
  const [one, other] = [first, rival].map((target) => formatLocation(locationOf(target.place)));
  throw fail(`both ${one} and ${other} have that name`);
}
