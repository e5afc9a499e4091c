import { append } from "../collections/groups.js";
import { childAt, parsePointer, type Segment, valueAt } from "../json/pointer.js";
import { isJsonObject } from "../json/value.js";
import type { Dialect } from "./dialects.js";
import { SchemaError } from "./error.js";
import { MAX_SCHEMA_DEPTH, MAX_SUBSCHEMAS } from "./limits.js";
import { locationOf, type Place } from "./node.js";

/** A subschema as written, and the resource that its references resolve in. */
export interface Target {
  readonly value: unknown;
  readonly place: Place;
  readonly resource: Resource;
}

/** The dialect that a `$schema` names. */
export type DialectFinder = (uri: unknown, place: Place, keyword?: string) => Dialect;

interface Names {
  readonly anchors: Map<string, Target[]>;
  /** `$recursiveAnchor` is the dynamic anchor with no name. */
  readonly dynamicAnchors: Map<string, Target>;
}

export function resolveUri(reference: string, base: string): string | undefined {
  try {
    return new URL(reference, base).href.replace(/#.*/s, "");
  } catch {
    return undefined;
  }
}

export function isApiDescription(value: unknown): boolean {
  return isJsonObject(value) && typeof (value.openapi ?? value.swagger ?? value.asyncapi) === "string";
}

/**
 * The key that names the dialect of a document's schemas, and what it says. An API description's `$schema` is an
 * editor's hint about the description, and `jsonSchemaDialect` came with OpenAPI 3.1.
 */
export function declaredDialect(document: unknown): [keyword: string, uri: unknown] {
  const version = childAt(document, "openapi");
  if (typeof version !== "object" && /^3\.[1-9]/.test(String(version)))
    return ["jsonSchemaDialect", childAt(document, "jsonSchemaDialect") ?? undefined];
  return ["$schema", isApiDescription(document) ? undefined : childAt(document, "$schema")];
}

export function tooDeep(place: Place): SchemaError {
  return new SchemaError(locationOf(place), `subschemas nest more than ${MAX_SCHEMA_DEPTH} deep`);
}

export function tooLarge(place: Place): SchemaError {
  return new SchemaError(locationOf(place), `the schema expands to more than ${MAX_SUBSCHEMAS} subschemas`);
}

/** A schema with a base URI of its own: a document's root, or a subschema with an `$id`. */
export class Resource implements Target {
  readonly resource: Resource = this;
  readonly #embedded = new Map<unknown, Resource>();
  #names: Names | undefined;
  #isSearched = false;
  #scanned = 0;

  constructor(
    /** Absent for a document's root. Few references need its URI, which takes long to work out. */
    private resolved: string | undefined,
    readonly value: unknown,
    readonly place: Place,
    readonly dialect: Dialect,
    private readonly findDialect: DialectFinder,
    /** The resources of its document that are known so far, by URI. */
    private readonly known = new Map<string, Resource[]>(),
  ) {}

  get uri(): string {
    const [id, base] = [childAt(this.value, this.dialect.idKeyword), this.place.document.uri];
    this.resolved ??= (typeof id === "string" && resolveUri(id, base)) || base;
    return this.resolved;
  }

  /** The resource that a subschema of this one belongs to: its own, if it has an id that moves the base. */
  enter(schema: Readonly<Record<string, unknown>>, place: Place): Resource {
    const id = schema[this.dialect.idKeyword];
    if (typeof id !== "string" || id.startsWith("#") || schema === this.value) return this;
    if (this.dialect.legacy && schema.$ref !== undefined) return this;
    // OpenAPI has no ids before 3.1, so one counts only in a schema that names its own dialect.
    if (!this.dialect.hasIds && schema.$schema === undefined) return this;
    let resource = this.#embedded.get(schema);
    if (resource === undefined) {
      const uri = resolveUri(id, this.uri);
      if (uri === undefined) {
        throw new SchemaError(locationOf(place, this.dialect.idKeyword), `${JSON.stringify(id)} is not a URI`);
      }
      if (uri === this.uri) return this;
      const dialect = schema.$schema === undefined ? this.dialect : this.findDialect(schema.$schema, place);
      resource = new Resource(uri, schema, place, dialect, this.findDialect, this.known);
      this.#embedded.set(schema, resource);
      append(this.known, uri, resource);
    }
    return resource;
  }

  /** What a decoded fragment names: nothing, one subschema, or several that share an anchor. */
  find(fragment: string): Target[] {
    const segments = parsePointer(fragment);
    if (segments === undefined) return this.#index().anchors.get(fragment) ?? [];
    let target: Target = this;
    for (const segment of segments) {
      const value = childAt(target.value, segment);
      if (value === undefined) return [];
      const place = step(target.place, segment);
      target = { value, place, resource: isJsonObject(value) ? target.resource.enter(value, place) : target.resource };
    }
    return [target];
  }

  get dynamicAnchors(): ReadonlyMap<string, Target> | undefined {
    return this.dialect.legacy ? undefined : this.#index().dynamicAnchors;
  }

  /** A document's root resource and all within it, by URI. */
  family(): ReadonlyMap<string, Resource[]> {
    if (!this.#isSearched) {
      if (this.place.parent === undefined && !this.known.get(this.uri)?.unshift(this)) this.known.set(this.uri, [this]);
      this.#index();
      for (const resource of this.#embedded.values()) resource.family();
      this.#isSearched = true;
    }
    return this.known;
  }

  /** Most references are plain pointers, so the text is searched for ids and anchors only on demand. */
  #index(): Names {
    if (this.#names === undefined) {
      const names: Names = { anchors: new Map(), dynamicAnchors: new Map() };
      if (this.dialect.name === "2019-09" && childAt(this.value, "$recursiveAnchor") === true) {
        names.dynamicAnchors.set("", this);
      }
      this.#scan(this.value, this.place, names, 0);
      const schemas = isApiDescription(this.value) && valueAt(this.value, ["components", "schemas"]);
      for (const [name, schema] of isJsonObject(schemas) ? Object.entries(schemas) : []) {
        this.#scan(schema, step(step(this.place, "components"), "schemas", name), names, 1);
      }
      this.#names = names;
    }
    return this.#names;
  }

  #scan(value: unknown, place: Place, names: Names, depth: number): void {
    if (!isJsonObject(value) || this.enter(value, place) !== this) return;
    if (depth > MAX_SCHEMA_DEPTH) throw tooDeep(place);
    if (++this.#scanned > MAX_SUBSCHEMAS) throw tooLarge(this.place);
    this.#noteAnchors(value, place, names);
    for (const keyword of Object.keys(value)) {
      const holds = this.dialect.keywords.get(keyword)?.holds;
      const held = value[keyword];
      if (holds === undefined || typeof held !== "object" || held === null) continue;
      if (holds === "schemas" && !Array.isArray(held)) this.#scan(held, step(place, keyword), names, depth + 1);
      else
        for (const [key, child] of Object.entries(held)) this.#scan(child, step(place, keyword, key), names, depth + 1);
    }
  }

  #noteAnchors(value: Readonly<Record<string, unknown>>, place: Place, names: Names): void {
    const { legacy, idKeyword, name: draft } = this.dialect;
    const id = value[idKeyword];
    const plain = legacy ? typeof id === "string" && id.split("#")[1] : value.$anchor;
    const dynamic = draft === "2020-12" && value.$dynamicAnchor;
    if (!plain && !dynamic) return;
    const target: Target = { value, place, resource: this };
    for (const name of new Set([plain, dynamic])) {
      if (typeof name === "string") names.anchors.set(name, [...(names.anchors.get(name) ?? []), target]);
    }
    if (typeof dynamic === "string") names.dynamicAnchors.set(dynamic, target);
  }
}

function step(parent: Place, keyword: string, member?: Segment): Place {
  return { document: parent.document, parent, keyword, member };
}
