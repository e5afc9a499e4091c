import { jsonKey } from "../../../json/equal.js";
import { type ExactValue, isJsonObject } from "../../../json/value.js";
import { applicable, type SchemaNode } from "../../../schema/node.js";
import { list } from "../../wording.js";
import { type Part, partOfNode } from "../part.js";
import { encodingFinding } from "./parameters.js";
import type { OperationFinding, Slot } from "./review.js";
import { nameIn } from "./subtypes.js";

/** One version of a value in an XML body. */
export interface XmlValue {
  readonly given: readonly SchemaNode[];
  /** The name of the property that holds it, or that holds its list. */
  readonly property: string | undefined;
  /** Whether a named schema gives it its name, as it does at the root and, from OpenAPI 3.2 on, anywhere. */
  readonly isNamedBySchema: boolean;
}

/** A finding if the two versions of a value are written differently. The reader may have further branches. */
export function xmlFinding(slot: Slot, old: XmlValue, next: XmlValue): OperationFinding | undefined {
  // Nothing says what an inline schema's root element is called, so any schema's name may be it.
  const inferred = [settingsOf(old, true), settingsOf(next, true)] as const;
  const areNamed = inferred.every((settings) => settings.some((each) => each.startsWith("name ")));
  const [before, after] = areNamed ? inferred : [settingsOf(old, false), settingsOf(next, false)];
  const [written, read] = slot.flow === "input" ? [before, after] : [after, before];
  const readsMore = Math.sign(branchesOf(next) - branchesOf(old)) === (slot.flow === "input" ? 1 : -1);
  if (written.every((each) => read.includes(each)) && (readsMore || written.length === read.length)) return undefined;
  const [was, now] = [before, after].map((settings) => list(settings, "and") || "no settings");
  const placeOf = ({ given }: XmlValue): Part =>
    partOfNode(applicable(given).find(({ source }) => source?.xml) ?? (given[0] as SchemaNode)).at("xml");
  return encodingFinding(`an XML node in ${slot.label} had ${was} and now has ${now}.`, placeOf(old), placeOf(next));
}

/** What the value's `xml` objects say, with the names that are inferred where they give none. */
function settingsOf({ given, property, isNamedBySchema }: XmlValue, infers: boolean): string[] {
  const xmlOf = ({ source }: SchemaNode): Record<string, unknown> => (isJsonObject(source?.xml) ? source.xml : {});
  const settings: [string, unknown][] = applicable(given).flatMap((node) => Object.entries(xmlOf(node)));
  const cases =
    isNamedBySchema && infers ? applicable(given, (node) => [...(node.ref ? [node.ref] : []), ...unionOf(node)]) : [];
  const targets = new Set(cases.map(({ ref }) => ref));
  for (const node of cases) {
    if (!node.ref || targets.has(node) || xmlOf(node).name || xmlOf(node.ref).name) continue;
    settings.push(["name", nameIn(String(node.source?.$ref))]);
  }
  if (property !== undefined && !settings.some(([key]) => key === "name")) settings.push(["name", property]);
  const texts = settings.flatMap(([key, value]) =>
    value === false || key.startsWith("x-") ? [] : `${key} ${jsonKey(value as ExactValue)}`,
  );
  return [...new Set(texts)].sort();
}

function unionOf({ oneOf = [], anyOf = [] }: SchemaNode): SchemaNode[] {
  return [...oneOf, ...anyOf];
}

function branchesOf({ given }: XmlValue): number {
  return applicable(given).flatMap(unionOf).length;
}
