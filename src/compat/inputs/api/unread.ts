import { jsonEqual } from "../../../json/equal.js";
import { isContainer } from "../../../json/value.js";
import { SchemaError } from "../../../schema/error.js";
import type { Part } from "../part.js";

/** Something that cannot be compared. It passes if it is the same in both versions, and is undecided otherwise. */
export interface Unread {
  readonly parts: readonly Part[];
  readonly reason: string;
}

const FLAGS = ["required", "explode", "allowEmptyValue", "allowReserved"];

/** All such things in one operation, by what each is, as in "the bindings". */
export class UnreadParts extends Map<string, Unread> {
  add(label: string, reason: string, ...parts: readonly Part[]): this {
    if (parts.every(({ value }) => value === undefined)) return this;
    return this.set(label, { reason, parts: [...(this.get(label)?.parts ?? []), ...parts] });
  }

  /** Reads some parts. If they are faulty, they are noted here, and the rest goes on. */
  attempt<T>(label: string, parts: readonly Part[], read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      this.add(label, error.reason, ...parts);
      return undefined;
    }
  }

  /** Some parts by key. Nothing says which of two with one key counts, so both are noted, and the last is read. */
  byKey(label: (key: string) => string, entries: readonly (readonly [string, Part])[]): Map<string, Part> {
    const parts = new Map<string, Part>();
    for (const [key, part] of entries) {
      const known = parts.get(key);
      if (known && !jsonEqual(known.value, part.value)) this.add(label(key), "it is written twice", known, part);
      parts.set(key, part);
    }
    return parts;
  }

  /** Notes the flags of a parameter, a header or a body that are no Booleans. In YAML, `yes` is a string. */
  addOddFlags(holder: Part, name: string): void {
    for (const key of FLAGS) {
      if (typeof (holder.get(key) ?? false) === "boolean") continue;
      this.add(`the ${JSON.stringify(key)} of ${name}`, "it must be true or false", holder.at(key));
    }
  }

  /** Notes the objects under keys that mean nothing there, such as `content` in Swagger. They may be meant as schemas. */
  addStrays(holder: Part | ReadonlyMap<string, Part>, known: readonly string[]): void {
    for (const [key, member] of holder.entries()) {
      const isStray = isContainer(member.value) && !known.includes(key);
      if (isStray && !key.startsWith("x-")) this.add(JSON.stringify(key), "that key has no meaning there", member);
    }
  }
}
