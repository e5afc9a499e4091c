import { jsonEqual } from "../../../json/equal.js";
import { type ExactValue, isJsonObject } from "../../../json/value.js";
import { dialectNamed } from "../../../schema/detect-dialect.js";
import { SchemaError } from "../../../schema/error.js";
import { Part } from "../part.js";
import type { Description } from "./description.js";
import type { Flow, Operation, Schema } from "./model.js";
import { discriminatorOf, subtypesOf } from "./subtypes.js";

/** The two versions of one part. */
interface Twins {
  readonly old: Part;
  readonly next: Part;
  isChanged: boolean;
  /** The twins whose references lead to these. */
  readonly users: Twins[];
  /** Those that were told that these are unchanged. */
  readonly askers: Asker[];
}

/** A place in an operation. */
export interface Asker {
  readonly operation: Operation;
  readonly flow: Flow;
}

/** With these a reference is more than a file and a pointer, so that only the compiler can follow it. */
const SCOPE_KEYWORDS = ["$id", "$dynamicRef", "$recursiveRef"];
const DATA_KEY = /^(?:examples?|default|const|enum|x-.*)$/;
/** The keys of objects whose members the author names. */
const NAMED_MEMBERS = /^(?:properties|patternProperties|\$defs|definitions|responses|headers)$/;

/**
 * Tells from the text alone that a part is the same in both versions, with all that it refers to. Most of a large
 * description is, and need not be compiled. Where it cannot tell, it says that the part has changed.
 */
export class Unchanged {
  readonly #known = new Map<unknown, Map<unknown, Twins>>();
  /** The objects whose `$ref` dangles in both versions, each with the parts that it was found in. */
  readonly #dangling = new Map<unknown, Set<Twins>>();
  readonly #hasSameFormats: boolean;
  #hasIds: boolean | undefined;

  constructor(
    private readonly old: Description,
    private readonly next: Description,
  ) {
    const [before, after] = [old, next].map(({ set }) => JSON.stringify(set.options.formats ?? "assert"));
    this.#hasSameFormats = before === after;
  }

  schema(old: Schema, next: Schema, asker: Asker): boolean {
    return this.#hasSameFormats && old.dialect === next.dialect && this.#part(old.part, next.part, asker);
  }

  parts(old: readonly Part[], next: readonly Part[], asker: Asker): boolean {
    return old.length === next.length && old.every((part, index) => this.#part(part, next[index] as Part, asker));
  }

  /** The references that dangle within what was called unchanged, once for each place that reaches them. */
  dangling(): (Asker & { holder: Part })[] {
    return [...this.#dangling].flatMap(([value, within]) => {
      const holder = placeOf(value, ([...within][0] as Twins).next);
      if (!holder) return [];
      const reaching = new Set(within);
      for (const { users } of reaching) for (const user of users) reaching.add(user);
      return [...reaching].flatMap(({ askers }) => askers.map((asker) => ({ ...asker, holder })));
    });
  }

  #part(old: Part, next: Part, asker: Asker): boolean {
    const pending: Twins[] = [];
    const changed = new Set<Twins>();
    const root = this.#twins(old, next, pending);
    for (const twins of pending) {
      const use = (from: Part, to: Part): boolean => {
        const used = this.#twins(from, to, pending);
        used.users.push(twins);
        return !used.isChanged;
      };
      try {
        if (!this.#hasSameText(twins.old.value, twins.next.value, twins, use)) changed.add(twins);
      } catch (error) {
        if (!(error instanceof SchemaError)) throw error;
        changed.add(twins);
      }
    }
    for (const twins of changed) {
      twins.isChanged = true;
      for (const user of twins.users) changed.add(user);
    }
    if (!root.isChanged) root.askers.push(asker);
    return !root.isChanged;
  }

  #twins(old: Part, next: Part, pending: Twins[]): Twins {
    const byNext = this.#known.get(old.value) ?? new Map<unknown, Twins>();
    let twins = byNext.get(next.value);
    if (!twins) {
      twins = { old, next, isChanged: false, users: [], askers: [] };
      this.#known.set(old.value, byNext.set(next.value, twins));
      pending.push(twins);
    }
    return twins;
  }

  /** Whether two values are equal as far as their references, whose targets go to `use`. */
  #hasSameText(a: unknown, b: unknown, within: Twins, use: (old: Part, next: Part) => boolean): boolean {
    if (Array.isArray(a)) {
      return (
        Array.isArray(b) &&
        a.length === b.length &&
        a.every((item, index) => this.#hasSameText(item, b[index], within, use))
      );
    }
    if (!isJsonObject(a) || !isJsonObject(b)) return jsonEqual(a as ExactValue, b as ExactValue);
    const keys = Object.keys(a);
    if (keys.length !== Object.keys(b).length) return false;
    for (const key of keys) {
      const [one, other] = [a[key], b[key]];
      if (!Object.hasOwn(b, key)) return false;
      if (typeof one !== "string" || typeof other !== "string") {
        if (!this.#hasSameText(one, other, within, use)) return false;
      } else if (key === "$ref") {
        if (!this.#leadAlike(one, other, within, use)) return false;
        if (!this.next.target(other, within.next.document))
          this.#dangling.set(b, (this.#dangling.get(b) ?? new Set<Twins>()).add(within));
      } else if (one !== other || SCOPE_KEYWORDS.includes(key)) return false;
    }
    return (
      a.discriminator === undefined ||
      this.#haveSameSubtypes(new Part(within.old.document, "", a), new Part(within.next.document, "", b), use)
    );
  }

  /** A reference that dangles in both versions has not changed, unless an id or an anchor may be what it names. */
  #leadAlike(one: string, other: string, { old, next }: Twins, use: (old: Part, next: Part) => boolean): boolean {
    const [from, to] = [this.old.target(one, old.document), this.next.target(other, next.document)];
    if (from && to) return use(from, to);
    if (from || to || one !== other || /#[^/]/.test(one)) return false;
    this.#hasIds ??= [this.old, this.next]
      .filter(({ dialect }) => dialectNamed(dialect).hasIds)
      .some(({ root, set }) => [root, ...set.documents].some(({ value }) => hasId(value)));
    return !this.#hasIds;
  }

  #haveSameSubtypes(old: Part, next: Part, use: (old: Part, next: Part) => boolean): boolean {
    if (discriminatorOf(old) === undefined) return true;
    const [before, after] = [subtypesOf(old, this.old), subtypesOf(next, this.next)];
    return (
      before.size === after.size &&
      [...before].every(([value, { part }]) => {
        const other = after.get(value);
        return other !== undefined && (part && other.part ? use(part, other.part) : part === other.part);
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

function hasId(value: unknown): boolean {
  return typeof value === "object" && value !== null && ("$id" in value || Object.values(value).some(hasId));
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
