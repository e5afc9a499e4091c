import { jsonEqual } from "../../../json/equal.js";
import type { ExactValue } from "../../../json/value.js";
import {
  applicable,
  locationOf,
  nestedChildren,
  pointerOf,
  propertyNamesOf,
  type SchemaNode,
} from "../../../schema/node.js";
import { setKeyOf } from "../../../view/parts.js";
import { discriminatorChanged } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import { Part } from "../part.js";
import type { Description } from "./description.js";
import { encodingFinding } from "./parameters.js";
import type { Review, Slot } from "./review.js";
import { discriminatorOf, type Subtype, subtypesOf } from "./subtypes.js";
import type { NodePair } from "./text-values.js";

// `discriminator` and `xml` mean nothing to validation, and much to the code at either end.

interface Discriminator {
  readonly node: SchemaNode;
  readonly subtypes: Map<string, Subtype>;
  /** The values that the schemas list for its property, if they do. */
  readonly listed: readonly string[];
}

/** Reports what changed in a slot's discriminators and XML names, and gives `review` the subtypes as further slots. */
export class AnnotationCheck {
  /** A place that several slots reach is checked for the first. */
  readonly #seen = new Set<string>();

  constructor(private readonly review: Review) {}

  check(slot: Slot, [old, next]: NodePair): void {
    const pending: [SchemaNode[], SchemaNode[]][] = [[[old], [next]]];
    for (const [index, [from, to]] of pending.entries()) {
      const [was, now] = [applicable(from), applicable(to)];
      const key = `${slot.isXml} ${setKeyOf(was)} ${setKeyOf(now)}`;
      if (this.#seen.has(key)) continue;
      this.#seen.add(key);
      if (slot.isXml) this.#compareXml(slot, was, now);
      const after = discriminatorsIn(now, this.review.next);
      for (const [property, before] of discriminatorsIn(was, this.review.old)) {
        this.#compareDiscriminator(
          index === 0 ? slot : { ...slot, example: undefined },
          property,
          before,
          after.get(property),
          now[0] as SchemaNode,
        );
      }
      for (const name of [...propertyNamesOf(was), undefined]) {
        const children = (nodes: SchemaNode[]): SchemaNode[] =>
          nodes.flatMap((node) => (name === undefined ? unnamedChildren(node) : (node.properties?.get(name) ?? [])));
        const pair: [SchemaNode[], SchemaNode[]] = [children(was), children(now)];
        if (pair.every((nodes) => nodes.length > 0)) pending.push(pair);
      }
    }
  }

  #compareXml(slot: Slot, was: SchemaNode[], now: SchemaNode[]): void {
    const [old, next] = [was, now].map((nodes) =>
      partOf(nodes.find(({ source }) => source?.xml) ?? (nodes[0] as SchemaNode)).at("xml"),
    ) as [Part, Part];
    const [before, after] = [(old.value ?? {}) as ExactValue, (next.value ?? {}) as ExactValue];
    const message = `an "xml" in ${slot.label} was ${quote(before)} and is now ${quote(after)}.`;
    if (!jsonEqual(before, after)) this.review.report(slot, encodingFinding(message, old, next));
  }

  #compareDiscriminator(
    slot: Slot,
    property: string,
    before: Discriminator,
    after: Discriminator | undefined,
    holder: SchemaNode,
  ): void {
    const report = (message: string): void =>
      this.review.report(slot, {
        rule: discriminatorChanged,
        detail: `${slot.key} ${message}`,
        message,
        fix: `Keep the old mapping, ${OR_MAJOR}`,
        old: locationOf(before.node, "discriminator"),
        new: after ? locationOf(after.node, "discriminator") : locationOf(holder),
      });
    if (!after) {
      report(`${quote(property)} is no longer a discriminator of ${slot.label}.`);
      return;
    }
    const [written, read] = slot.flow === "input" ? [before, after] : [after, before];
    // The reader has no schema for such a value. Where its `enum` lacks the value too, the solver says so.
    const isUnknown = (value: string): boolean =>
      read.subtypes.size > 0 &&
      read.subtypes.size < written.subtypes.size &&
      !read.subtypes.has(value) &&
      (read.listed.length === 0 || read.listed.includes(value));
    const said = (value: string): string => `${quote(property)}: ${quote(value)} in ${slot.label}`;
    const remaining = new Set([...after.subtypes.values()].map(({ name }) => name));
    for (const [value, was] of before.subtypes) {
      const now = after.subtypes.get(value);
      const isDropped = was.isBranch && !remaining.has(was.name) && after.subtypes.size < before.subtypes.size;
      if (!now && (!isDropped || isUnknown(value))) report(`${said(value)} no longer selects ${was.name}.`);
      else if (now && (now.name === was.name ? was.part && !now.part : remaining.has(was.name))) {
        report(`${said(value)} selected ${was.name} and now selects ${now.part ? now.name : "nothing"}.`);
      } else if (was.part && now?.part && !(was.isBranch && now.isBranch)) {
        this.review.compare(slot, {
          ...slot,
          label: `${slot.label} (where ${quote(property)} is ${quote(value)})`,
          key: `${slot.key} ${property}=${value} ${was.name}`,
          old: { ...slot.old, part: was.part },
          next: { ...slot.next, part: now.part },
        });
      }
    }
    for (const [value, { name }] of after.subtypes) {
      if (isUnknown(value)) report(`${said(value)} may now select ${name}, which existing clients do not expect.`);
    }
  }
}

function unnamedChildren(node: SchemaNode): SchemaNode[] {
  if (!node.properties) return nestedChildren(node);
  const named = new Set(node.properties.values());
  return nestedChildren(node).filter((child) => !named.has(child));
}

function partOf(node: SchemaNode): Part {
  return new Part(node.document, pointerOf(node), node.source);
}

/** By property. A parent's discriminator selects nothing where the value is already one of its subtypes. */
function discriminatorsIn(nodes: readonly SchemaNode[], description: Description): Map<string, Discriminator> {
  const found = new Map<string, Discriminator>();
  for (const node of nodes) {
    const property = node.source?.discriminator === undefined ? undefined : discriminatorOf(partOf(node));
    if (property === undefined) continue;
    const subtypes = subtypesOf(partOf(node), description);
    const isSubtype = ({ part, isBranch }: Subtype): boolean =>
      !isBranch && part?.value !== node.source && nodes.some(({ source }) => source === part?.value);
    if ([...subtypes.values()].some(isSubtype)) continue;
    const known = found.get(property);
    const tags = applicable(nodes.flatMap(({ properties }) => properties?.get(property) ?? []));
    const listed = tags.flatMap(({ values, source }) => values ?? source?.["x-extensible-enum"] ?? []).map(String);
    const all = new Map([...subtypes, ...(known?.subtypes ?? [])]);
    found.set(property, { node: known?.node ?? node, subtypes: all, listed });
  }
  return found;
}
