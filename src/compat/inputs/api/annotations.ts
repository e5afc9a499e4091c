import { append } from "../../../collections/groups.js";
import { applicable, nestedChildren, type SchemaNode } from "../../../schema/node.js";
import { setKeyOf } from "../../../view/parts.js";
import { versionOf } from "../api-dialect.js";
import type { Description } from "./description.js";
import { compareDiscriminators } from "./discriminators.js";
import type { Review, Slot } from "./review.js";
import type { NodePair } from "./text-values.js";
import { type XmlValue, xmlFinding } from "./xml.js";

/** Walks slots for `discriminator` and `xml`, which mean nothing to validation, and much to the code at either end. */
export class AnnotationCheck {
  /** A place that several slots reach is checked for the first. */
  readonly #seen = new Set<string>();

  constructor(private readonly review: Review) {}

  check(slot: Slot, [old, next]: NodePair): void {
    const { review } = this;
    const pending: [from: SchemaNode[], to: SchemaNode[], property?: string | undefined][] = [[[old], [next]]];
    for (const [index, [from, to, property]] of pending.entries()) {
      const [was, now] = [applicable(from), applicable(to)];
      const key = `${slot.isXml && property} ${setKeyOf(was)} ${setKeyOf(now)}`;
      if (this.#seen.has(key)) continue;
      this.#seen.add(key);
      const inXml = (given: SchemaNode[], { root }: Description): XmlValue => {
        const isNamedBySchema = property === undefined || /^3\.2/.test(versionOf(root.value, "openapi") ?? "");
        return { given, property, isNamedBySchema };
      };
      const finding = slot.isXml && xmlFinding(slot, inXml(from, review.old), inXml(to, review.next));
      if (finding) review.report(slot, finding);
      compareDiscriminators(review, index === 0 ? slot : { ...slot, example: undefined }, was, now);
      const after = childrenOf(now);
      for (const [name, before] of childrenOf(was)) {
        if (after.has(name)) pending.push([before, after.get(name) as SchemaNode[], name ?? property]);
      }
    }
  }
}

/** By property, and under `undefined` the items and the other members. */
function childrenOf(nodes: readonly SchemaNode[]): Map<string | undefined, SchemaNode[]> {
  const children = new Map<string | undefined, SchemaNode[]>();
  for (const node of nodes) {
    const names = new Map([...(node.properties ?? [])].map(([name, child]) => [child, name]));
    for (const child of nestedChildren(node)) append(children, names.get(child), child);
  }
  return children;
}
