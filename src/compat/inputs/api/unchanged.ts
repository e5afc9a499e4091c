import { append } from "../../../collections/groups.js";
import { oncePer } from "../../../collections/once.js";
import { jsonEqual } from "../../../json/equal.js";
import { isContainer, isJsonObject } from "../../../json/value.js";
import { dialectNamed } from "../../../schema/detect-dialect.js";
import type { SchemaDocument } from "../../../schema/document.js";
import { SchemaError } from "../../../schema/error.js";
import { declaredDialect } from "../../../schema/resource.js";
import { Differences, type Use, type Versions } from "../../differences.js";
import { Part } from "../part.js";
import type { Description } from "./description.js";
import type { Flow, Operation, Schema } from "./model.js";
import { discriminatorOf, nameIn, subtypesOf } from "./subtypes.js";

/** An operation, and the way that something in it travels. */
export interface OperationFlow {
  readonly operation: Operation;
  readonly flow: Flow;
}

const PROSE = new Set(["description", "summary", "title", "example"]);
const dialectOf = oncePer(({ value }: SchemaDocument) => declaredDialect(value));
/** The last step of a URI, which a reference shares with any id that it names. */
const fileIn = (uri: string): string => nameIn(uri.replace(/\/?(?:#.*)?$/, ""));

const MEDIA_TYPE = /^[\w*]+\/[\w*]/;
const XML = /[/+]xml/i;
const DATA_KEY = /^(?:examples?|default|const|enum|mapping|x-.*)$/;
/** The keys of objects whose members the author names. */
const NAMED_MEMBERS = /^(?:properties|patternProperties|\$defs|definitions|responses|headers)$/;

/**
 * Tells from the text alone that a part is the same in both versions but for its prose, with all that it refers to.
 * Most of a large description is, and need not be compiled. Where it cannot tell, it says that the part has changed.
 */
export class Unchanged {
  readonly #differences = new Differences<Part>(
    (versions, use) => this.#isSame(versions, use),
    (part) => part.value,
  );
  /** Where each part was called unchanged. */
  readonly #origins = new Map<Versions<Part>, OperationFlow[]>();
  /** The objects whose `$ref` dangles in both versions, each with the parts that it was found in. */
  readonly #dangling = new Map<unknown, Versions<Part>[]>();
  readonly #hasSameFormats: boolean;
  #ids: string[] | undefined;
  /** Whether a reference has been met that names another schema than it did. */
  hasRenames = false;
  /** Whether a media type for XML may have been met, as a key or in a list. */
  #hasXml = false;
  /** Set once two parts have passed as the same although their prose differs. */
  hasEditedProse = false;

  constructor(
    private readonly old: Description,
    private readonly next: Description,
  ) {
    const [before, after] = [old, next].map(({ set }) => JSON.stringify(set.options.formats ?? "assert"));
    this.#hasSameFormats = before === after;
  }

  /**
   * Whether what travels is the same. Says no once any reference dangles or, beside XML, has another name: only a
   * reading of the operation tells whether the first calls for a warning, and whether the second renames an element.
   */
  operation(old: Operation, next: Operation): boolean {
    const isReadAlike = this.#hasSameFormats && this.old.dialect === this.next.dialect && old.name === next.name;
    const was = old.sources.filter((part) => !this.old.access.includes(part));
    const now = next.sources.filter((part) => !this.next.access.includes(part));
    return isReadAlike && this.parts(was, now) && this.#dangling.size === 0 && !(this.hasRenames && this.#hasXml);
  }

  schema(old: Schema, next: Schema, origin: OperationFlow): boolean {
    return this.#hasSameFormats && old.dialect === next.dialect && this.parts([old.part], [next.part], origin);
  }

  parts(old: readonly Part[], next: readonly Part[], origin?: OperationFlow): boolean {
    const isSame = (part: Part, index: number): boolean => {
      const versions = this.#differences.between(part, next[index] as Part);
      if (origin && !versions.isChanged) append(this.#origins, versions, origin);
      return !versions.isChanged;
    };
    return old.length === next.length && old.every(isSame);
  }

  /** The references that dangle within what was called unchanged, each with the operations that reach it. */
  dangling(): { holder: Part; origins: OperationFlow[] }[] {
    return [...this.#dangling].flatMap(([value, within]) => {
      const holder = placeOf(value, (within.at(-1) as Versions<Part>).next);
      const reaching = new Set(within);
      for (const { users } of reaching) for (const user of users) reaching.add(user);
      return holder ? { holder, origins: [...reaching].flatMap((versions) => this.#origins.get(versions) ?? []) } : [];
    });
  }

  #isSame(versions: Versions<Part>, use: Use<Part>): boolean {
    const { old, next } = versions;
    if (dialectOf(old.document)[1] !== dialectOf(next.document)[1]) return false;
    try {
      return this.#hasSameText(old.value, next.value, versions, use, "");
    } catch (error) {
      if (error instanceof SchemaError) return false;
      throw error;
    }
  }

  /**
   * Whether two values are equal as far as their references, whose targets go to `use`. `place` is the key that they
   * stand under, and is absent within data, where prose counts too.
   */
  #hasSameText(a: unknown, b: unknown, within: Versions<Part>, use: Use<Part>, place: string | undefined): boolean {
    if (Array.isArray(a) && Array.isArray(b)) {
      return a.length === b.length && a.every((item, index) => this.#hasSameText(item, b[index], within, use, place));
    }
    if (typeof a === "string") this.#hasXml ||= XML.test(a);
    if (!isJsonObject(a) || !isJsonObject(b)) return jsonEqual(a, b);
    for (const key in a) {
      const one = a[key];
      const other = Object.hasOwn(b, key) ? b[key] : undefined;
      if (typeof one === "object" && one !== null) {
        if (key.startsWith("example") && this.#isProse(key, place, one, other)) continue;
        this.#hasXml ||= XML.test(key);
        const inner = place === undefined || DATA_KEY.test(key) ? undefined : key;
        if (!this.#hasSameText(one, other, within, use, inner)) return false;
      } else if (key === "$ref" && typeof one === "string" && typeof other === "string") {
        if (!this.#leadAlike(one, other, within, use)) return false;
        if (!this.next.target(other, within.next.document)) append(this.#dangling, b, within);
      } else if (one !== other ? !this.#isProse(key, place, one, other) : hidesTargets(key, a)) return false;
    }
    for (const key in b) if (!Object.hasOwn(a, key) && !this.#isProse(key, place, undefined, b[key])) return false;
    if (a.discriminator === undefined) return true;
    return this.#haveSameSubtypes(new Part(within.old.document, "", a), new Part(within.next.document, "", b), use);
  }

  /**
   * A member that is only named like prose, such as the property `description`, is an object or a Boolean. A media
   * type has no such members, so its examples may be anything.
   */
  #isProse(key: string, place: string | undefined, one: unknown, other: unknown): boolean {
    if (place === undefined) return false;
    const isText = [one, other].every((value) => ["undefined", "string", "number"].includes(typeof value));
    const isProse = (PROSE.has(key) && isText) || (/^examples?$/.test(key) && MEDIA_TYPE.test(place));
    this.hasEditedProse ||= isProse && !jsonEqual(one, other);
    return isProse;
  }

  /** A reference that dangles in both versions has not changed, unless an id or an anchor may be what it names. */
  #leadAlike(one: string, other: string, { old, next }: Versions<Part>, use: Use<Part>): boolean {
    const [from, to] = [this.old.target(one, old.document), this.next.target(other, next.document)];
    const isRenamed = one !== other && nameIn(one) !== nameIn(other);
    this.hasRenames ||= isRenamed;
    // A schema's name is a value of its own discriminator.
    if (from && to) return !(isRenamed && discriminatorOf(from) !== undefined) && use(from, to);
    if (from || to || one !== other || /#[^/]/.test(one)) return false;
    this.#ids ??= [this.old, this.next]
      .filter(({ dialect }) => dialectNamed(dialect).hasIds)
      .flatMap(({ root, set }) => [root, ...set.documents].flatMap(({ value }) => textsOf(value, "$id").map(fileIn)));
    if (one.startsWith("#")) return this.#ids.length === 0 || one.startsWith("#/components/");
    return !this.#ids.includes(fileIn(one));
  }

  #haveSameSubtypes(old: Part, next: Part, use: Use<Part>): boolean {
    if (discriminatorOf(old) === undefined) return true;
    const [before, after] = [subtypesOf(old, this.old), subtypesOf(next, this.next)];
    return (
      before.size === after.size &&
      [...before].every(([value, { name, part }]) => {
        const other = after.get(value);
        if (!part) return !other?.part && other?.name === name;
        return other?.part !== undefined && use(part, other.part);
      })
    );
  }
}

/** Where a value stands within a part. Nowhere if that is in an example or the like, whose `$ref` is only data. */
function placeOf(value: unknown, part: Part, hasNames = false): Part | undefined {
  if (part.value === value) return part;
  for (const [key, member] of [...part.entries(), ...part.items().map((item) => ["", item] as const)]) {
    if (!hasNames && DATA_KEY.test(key)) continue;
    const found = placeOf(value, member, !hasNames && NAMED_MEMBERS.test(key));
    if (found) return found;
  }
  return undefined;
}

/** Whether a keyword makes a reference more than a file and a pointer, so that only the compiler can follow it. */
function hidesTargets(keyword: string, schema: unknown): boolean {
  if (keyword === "$id") return textsOf(schema, "$ref").some((reference) => !URL.canParse(reference));
  return keyword === "$dynamicRef" || keyword === "$recursiveRef";
}

function textsOf(value: unknown, key: string): string[] {
  if (!isContainer(value)) return [];
  return Object.entries(value).flatMap(([name, each]) =>
    name === key && typeof each === "string" ? each : textsOf(each, key),
  );
}

/** The values of some parts and of all that they refer to. */
export function contentOf(parts: readonly Part[], description: Description): unknown[] {
  const found = new Map(parts.map((part) => [part.value, part]));
  for (const { value, document } of found.values()) {
    const pending = [value];
    for (const each of pending) {
      if (typeof each !== "object" || each === null) continue;
      for (const member of Object.values(each)) pending.push(member);
      try {
        const target = "$ref" in each && typeof each.$ref === "string" && description.target(each.$ref, document);
        if (target) found.set(target.value, target);
      } catch (error) {
        if (!(error instanceof SchemaError)) throw error;
      }
    }
  }
  return [...found.keys()];
}
