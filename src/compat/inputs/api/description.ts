import { childAt, parsePointer } from "../../../json/pointer.js";
import { isJsonObject } from "../../../json/value.js";
import type { SchemaDocument } from "../../../schema/document.js";
import { SchemaError } from "../../../schema/error.js";
import { derive, type SchemaNode } from "../../../schema/node.js";
import type { DialectName, ReadingOptions } from "../../../schema/options.js";
import { decodeFragment } from "../../../schema/resolver.js";
import { resolveUri } from "../../../schema/resource.js";
import type { SchemaSet } from "../../../schema/schema-set.js";
import type { Side } from "../../options.js";
import { apiDialectOf } from "../api-dialect.js";
import { Part, rootOf } from "../part.js";
import type { Flow, Schema } from "./model.js";

const LONGEST_CHAIN = 100;
const ACCESS = ["servers", "security", "host", "basePath", "schemes"];
const MEDIA_TYPES = ["consumes", "produces", "defaultContentType"];

/** One version of an API description, with the files that it refers to. */
export class Description {
  readonly root: Part;
  readonly set: SchemaSet;
  readonly dialect: DialectName;
  /** What its operations inherit, or name without a reference. */
  readonly settings: readonly Part[];
  /** Those of the settings that say where operations are served, and who is let in. */
  readonly access: readonly Part[];
  readonly #targets = new Map<SchemaDocument, Map<string, Part | undefined>>();
  readonly #sets = new Map<string, SchemaSet>();

  /** `reading` says how its schemas read in each direction of travel. */
  constructor(
    { set, document }: Side,
    private readonly reading: Record<Flow, ReadingOptions>,
  ) {
    this.root = rootOf(document);
    this.set = set;
    this.dialect = apiDialectOf(document.value) as DialectName;
    this.access = [...ACCESS.map((key) => this.root.at(key)), this.securitySchemes];
    this.settings = [...this.access, ...MEDIA_TYPES.map((key) => this.root.at(key))];
    set.add(document);
    // From OpenAPI 3.2 on, references may name the description by the URI that it gives itself.
    const self = resolveUri(this.root.text("$self") ?? "", document.uri);
    if (self !== undefined && this.root.text("$self")) set.add({ ...document, uri: self });
  }

  /** Where a finding stands that concerns no one operation. */
  get operations(): Part {
    return this.root.at(this.root.get("channels") === undefined ? "paths" : "channels");
  }

  /** The named schemas of one of its files. */
  schemasIn(document: SchemaDocument): Part {
    return rootOf(document).at(...(this.dialect === "swagger-2.0" ? ["definitions"] : ["components", "schemas"]));
  }

  get securitySchemes(): Part {
    return this.root.at(
      ...(this.dialect === "swagger-2.0" ? ["securityDefinitions"] : ["components", "securitySchemes"]),
    );
  }

  schema(part: Part): Schema {
    return { part, dialect: this.dialect };
  }

  compile({ part, dialect }: Schema, flow: Flow): SchemaNode {
    if (part.value === undefined) {
      return derive({ document: part.detach(), parent: undefined, keyword: undefined, member: undefined });
    }
    const key = `${dialect} ${flow}`;
    const set = this.#sets.get(key) ?? this.set.with({ defaultDialect: dialect, ...this.reading[flow] });
    this.#sets.set(key, set);
    return part.compile(set);
  }

  /** What a file's address and a JSON Pointer lead to. Throws for a file that does not parse. */
  target(reference: string, from: SchemaDocument): Part | undefined {
    const known = this.#targets.get(from) ?? new Map<string, Part | undefined>();
    if (known.has(reference)) return known.get(reference);
    this.#targets.set(from, known.set(reference, undefined));
    const [address = "", ...rest] = reference.split("#");
    const steps = parsePointer(decodeFragment(rest.join("#")));
    let part: Part | undefined;
    try {
      const document = this.set.documentAt(address, from);
      part = document && steps && rootOf(document);
    } catch (error) {
      known.delete(reference);
      throw error;
    }
    for (const step of steps ?? []) {
      // Tools that bundle files let a pointer pass through a reference, as to a file of all the schemas.
      const through = part?.get(step) === undefined ? part?.text("$ref") : undefined;
      part = (part && through !== undefined ? this.target(through, part.document) : part)?.at(step);
    }
    known.set(reference, part?.value === undefined ? undefined : part);
    return known.get(reference);
  }

  /** The object that a part is or refers to, or the part itself where it is absent. Throws for anything else. */
  object(written: Part): Part {
    let part = written;
    for (let hops = 0, reference = part.text("$ref"); reference !== undefined; reference = part.text("$ref")) {
      const target = ++hops > LONGEST_CHAIN ? undefined : this.target(reference, part.document);
      if (!target) throw new SchemaError(part.locate("$ref"), `cannot resolve $ref ${JSON.stringify(reference)}`);
      part = target;
    }
    if (part.value === undefined || part.value === null || isJsonObject(part.value)) return part;
    throw new SchemaError(part.locate(), "this must be an object");
  }

  /** The members of a map, a path or a channel, which may have some beside each `$ref` on the way. */
  entries(written: Part): [string, Part][] {
    if (this.object(written) === written) return written.entries();
    const inherited = this.entries(this.target(written.text("$ref") as string, written.document) as Part);
    return [...new Map([...inherited, ...written.entries().filter(([, { value }]) => typeof value === "object")])];
  }

  /** The same, without extensions. */
  members(part: Part): [string, Part][] {
    return this.entries(part).filter(([key]) => !key.startsWith("x-"));
  }

  /** The items of the list that a part is or refers to. */
  list(written: Part): Part[] {
    const reference = written.text("$ref");
    const part = (reference !== undefined && this.target(reference, written.document)) || written;
    if (part.value === undefined || part.value === null || Array.isArray(part.value)) return part.items();
    throw new SchemaError(part.locate(), "this must be a list");
  }
}

/** A value that a reader puts together, and that reports place at `origin`. Its references must be absolute. */
export function composed(origin: Part, value: unknown): Part {
  return rootOf(new Part(origin.document, origin.pointer, value).detach());
}

/** A copy of a part's value whose references lead to the same places from any document. */
export function portable({ value, document }: Part): unknown {
  const copy = (each: unknown): unknown => {
    if (Array.isArray(each)) return each.map(copy);
    if (!isJsonObject(each)) return each;
    const members = Object.entries(each).map(([key, member]) => [key, copy(member)]);
    const reference = childAt(each, "$ref");
    const isResolved = typeof reference === "string" && URL.canParse(reference, document.uri);
    return Object.fromEntries(isResolved ? [...members, ["$ref", new URL(reference, document.uri).href]] : members);
  };
  return copy(value);
}
