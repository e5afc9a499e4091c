import { applicable, locationOf, pointerOf, type SchemaNode } from "../../../schema/node.js";
import type { Severity } from "../../change.js";
import { discriminatorChanged } from "../../rules/operation.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import { partOfNode } from "../part.js";
import type { Description } from "./description.js";
import type { Review, Slot } from "./review.js";
import { discriminatorOf, type Subtype, subtypesOf } from "./subtypes.js";

interface Discriminator {
  readonly property: string;
  readonly node: SchemaNode;
  readonly subtypes: Map<string, Subtype>;
  /** The values that the schemas list for its property, if they do. */
  readonly listed: readonly string[];
}

type Report = (message: string, severity?: Severity) => void;

/** Reports what changed in the discriminators of one value, and gives `review` their subtypes as further slots. */
export function compareDiscriminators(review: Review, slot: Slot, was: SchemaNode[], now: SchemaNode[]): void {
  const [old, next] = [discriminatorsIn(was, review.old), discriminatorsIn(now, review.next)];
  for (const property of new Set([...old.keys(), ...next.keys()])) {
    const [before, after] = [old.get(property), next.get(property)];
    const report: Report = (message, severity = "breaking") =>
      review.report(slot, {
        rule: discriminatorChanged,
        severity,
        detail: `${slot.key} ${message}`,
        message,
        ...(severity === "breaking" && { fix: `Keep the old mapping, ${OR_MAJOR}` }),
        old: before ? locationOf(before.node, "discriminator") : locationOf(was[0] as SchemaNode),
        new: after ? locationOf(after.node, "discriminator") : locationOf(now[0] as SchemaNode),
      });
    if (before && after) compareSubtypes(review, slot, before, after, report);
    else if (!after) report(`${quote(property)} is no longer a discriminator of ${slot.label}.`);
    else if (slot.flow === "input") {
      const sent = listedFor(property, was);
      if (sent.length > 0 && sent.every((value) => after.subtypes.has(value))) continue;
      report(
        `${quote(property)} is now a discriminator of ${slot.label}, and what clients send may select nothing.`,
        "warning",
      );
    }
  }
}

function compareSubtypes(
  review: Review,
  slot: Slot,
  before: Discriminator,
  after: Discriminator,
  report: Report,
): void {
  const { property } = before;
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
    if (!now) {
      const isDropped = was.isBranch && !remaining.has(was.name) && after.subtypes.size < before.subtypes.size;
      if (!isDropped || isUnknown(value)) report(`${said(value)} no longer selects ${was.name}.`);
    } else if (was.part && now.part ? now.name !== was.name && remaining.has(was.name) : was.part) {
      report(`${said(value)} selected ${was.name} and now selects ${now.part ? now.name : "nothing"}.`);
    } else if (!was.part || !now.part) {
      if (now.name !== was.name)
        report(`${said(value)} selected ${was.name}, which is not read, and now selects ${now.name}.`, "unknown");
    } else if (!(was.isBranch && now.isBranch && before.listed.includes(value))) {
      // Validation of a union does not tie a branch to its value, unless the branches list their values.
      review.compare(slot, {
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
  // A parent's own name selects it too. Most parents are abstract, so its loss is a break only where it is listed.
  const parent = parentNameOf(before);
  if (parent === undefined || parent === parentNameOf(after) || after.subtypes.has(parent)) return;
  if (before.listed.length > 0 && !before.listed.includes(parent)) return;
  report(`${said(parent)} no longer selects ${parent} itself.`, before.listed.length > 0 ? "breaking" : "warning");
}

function parentNameOf({ node, subtypes }: Discriminator): string | undefined {
  const name = /^\/(?:definitions|components\/schemas)\/([^/]+)$/.exec(pointerOf(node))?.[1];
  const isMapped = [...subtypes].some(([value, subtype]) => value === name || subtype.name === name);
  return isMapped || node.oneOf || node.anyOf ? undefined : name;
}

/** By property. A parent's discriminator selects nothing where the value is already one of its subtypes. */
function discriminatorsIn(nodes: readonly SchemaNode[], description: Description): Map<string, Discriminator> {
  const found = new Map<string, Discriminator>();
  for (const node of nodes) {
    const property = node.source?.discriminator === undefined ? undefined : discriminatorOf(partOfNode(node));
    if (property === undefined) continue;
    const subtypes = subtypesOf(partOfNode(node), description);
    const isSubtype = ({ part, isBranch }: Subtype): boolean =>
      !isBranch && part?.value !== node.source && nodes.some(({ source }) => source === part?.value);
    if ([...subtypes.values()].some(isSubtype)) continue;
    const known = found.get(property);
    const all = new Map([...subtypes, ...(known?.subtypes ?? [])]);
    found.set(property, { property, node: known?.node ?? node, subtypes: all, listed: listedFor(property, nodes) });
  }
  return found;
}

function listedFor(property: string, nodes: readonly SchemaNode[]): string[] {
  const tags = applicable(nodes.flatMap(({ properties }) => properties?.get(property) ?? []));
  return tags.flatMap(({ values, source }) => values ?? source?.["x-extensible-enum"] ?? []).map(String);
}
