import { applicable, nestedChildren, propertyNamesOf, type SchemaNode } from "../../../schema/node.js";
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
      for (const name of [...propertyNamesOf(was), undefined]) {
        const children = (nodes: SchemaNode[]): SchemaNode[] =>
          nodes.flatMap((node) => (name === undefined ? unnamedChildren(node) : (node.properties?.get(name) ?? [])));
        const [before, after] = [children(was), children(now)];
        if (before.length > 0 && after.length > 0) pending.push([before, after, name ?? property]);
      }
    }
  }
}

function unnamedChildren(node: SchemaNode): SchemaNode[] {
  if (!node.properties) return nestedChildren(node);
  const named = new Set(node.properties.values());
  return nestedChildren(node).filter((child) => !named.has(child));
}
