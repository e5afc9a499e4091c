import type { SourceLocation } from "../../../schema/document.js";
import { applicable, pointerOf, type SchemaNode, writtenWithin } from "../../../schema/node.js";
import { append } from "../../../view/groups.js";

/** Tells which of some schemas lead to a place in a file, through any number of references. */
export class Reach {
  /** For each schema that is a root or the target of a reference: by its place, the like schemas that refer to it. */
  readonly #users = new Map<string, string[]>();
  readonly #roots = new Map<string, number[]>();

  constructor(roots: readonly SchemaNode[]) {
    const tops = new Map<SchemaNode, string>();
    const placeOf = (node: SchemaNode): string => {
      const { name, base = "" } = node.document;
      if (!tops.has(node)) tops.set(node, `${name}#${base}${pointerOf(node)}`);
      return tops.get(node) as string;
    };
    for (const [index, root] of roots.entries()) append(this.#roots, placeOf(root), index);
    for (const [top, place] of tops) {
      for (const { ref } of applicable([top], writtenWithin)) if (ref) append(this.#users, placeOf(ref), place);
    }
  }

  /** The indexes of the roots. */
  rootsOf({ file, pointer }: SourceLocation): Set<number> {
    const steps = pointer.split("/");
    const places = new Set(steps.map((_, index) => `${file}#${steps.slice(0, index + 1).join("/")}`));
    for (const place of places) for (const user of this.#users.get(place) ?? []) places.add(user);
    return new Set([...places].flatMap((place) => this.#roots.get(place) ?? []));
  }
}
