import fc from "fast-check";
import { parsePointer, valueAt } from "../../../src/json/pointer.js";
import { applicable, inPlaceChildren, pointerOf, reachableNodes, type SchemaNode } from "../../../src/schema/node.js";
import { compileSchema } from "../../../src/schema/schema-set.js";
import { Solver } from "../../../src/solver/solver.js";
import { arbitraryFor } from "../../../src/testing/arbitrary-for.js";
import { coveringSamples } from "../../../src/testing/samples.js";
import { mentionedNames } from "../../../src/view/declared.js";
import { View } from "../../../src/view/view.js";
import { oracleFor } from "../../support/hyperjump.js";
import type { Random } from "../../support/random.js";
import { ANNOTATE } from "../refute-upgrade.js";
import { RESTRUCTURINGS } from "./restructurings.js";

export interface Plant {
  kind: string;
  place: string;
  old: unknown;
  next: unknown;
  /** Valid old documents, each with what it must become. None where only a question is right. */
  examples: [unknown, unknown][];
}

const ATTEMPTS = 30;

/** One restructuring of each kind that finds a place in the schema, in any object at any depth. */
export async function* plantsIn(schema: unknown, random: Random): AsyncIterable<Plant> {
  const root = compileSchema(schema, ANNOTATE);
  const nodes = [...reachableNodes(root)];
  // What stands in an `if` or a `not` tests a value, and describes none.
  const isTest = (node: SchemaNode): boolean => /\/(?:if|not)(?:\/|$)/.test(pointerOf(node));
  const objects = nodes.filter(
    (node) => !isTest(node) && node.source && node.document === root.document && node.properties?.size,
  );
  if (objects.length === 0) return;
  const solver = new Solver([root]);
  const isOld = await oracleFor(schema);
  const drawn = fc.sample(arbitraryFor(schema, ANNOTATE), { numRuns: 15, seed: 1 });
  const documents = [...drawn, ...coveringSamples(root).artifacts].map((each) => JSON.stringify(each));

  for (const [kind, restructure] of Object.entries(RESTRUCTURINGS)) {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const site = random.pick(objects);
      const name = random.pick([...site.properties.keys()]);
      if (typeof site.source.properties?.[name] !== "object") continue;
      const [before, after] = [structuredClone(site.source), structuredClone(site.source)];
      const planted = restructure(after, name, random, before);
      if (!planted || isEntangled(site, planted.names, nodes)) continue;
      const place = pointerOf(site);
      const [old, next] = [before, after].map((edited) => replaced(schema, parsePointer(place), edited));
      const examples = documents
        .map((text) => [text, changed(JSON.parse(text), new View([root]), site, planted.change ?? mark, solver)])
        .filter(([text, result]) => text !== JSON.stringify(result))
        .slice(0, 12)
        .map(([text, result]) => [JSON.parse(text), result])
        .filter(([document]) => isOld(document));
      const isNew = await oracleFor(next).catch(() => undefined);
      // An edit that breaks a reference, or that other subschemas contradict, is no restructuring.
      if (examples.length === 0 || !isNew || (planted.change && !examples.every(([, result]) => isNew(result)))) break;
      yield { kind, place: `${place} ${planted.names}`, old, next, examples: planted.change ? examples : [] };
      break;
    }
  }
}

const mark = (object) => Object.assign(object, { reached: true });

function replaced(schema, [key, ...rest]: string[], part: unknown): unknown {
  if (key === undefined) return part;
  const child = replaced(valueAt(schema, [key]), rest, part);
  return Array.isArray(schema) ? schema.with(Number(key), child) : { ...schema, [key]: child };
}

/** Whether a subschema that applies together with the site names the fields too, so that an author would edit both. */
function isEntangled(site: SchemaNode, names: string[], nodes: SchemaNode[]): boolean {
  const holders = nodes.filter(
    (node) => node === site || (inPlaceChildren(node).length > 0 && applicable([node]).includes(site)),
  );
  const together = applicable(holders, (node) =>
    inPlaceChildren(node).filter(
      (child) =>
        ![node.anyOf, node.oneOf].some(
          (union) => union?.includes(child) && union.some((branch) => holders.includes(branch)),
        ),
    ),
  );
  const dependencies = { ...site, properties: undefined, required: undefined };
  const mentioned = mentionedNames([dependencies, ...together.filter((node) => node !== site)]);
  return names.some((name) => mentioned.has(name));
}

/** The document, with each object that the site describes changed. */
function changed(value, outer: View, site: SchemaNode, change, solver: Solver): unknown {
  if (typeof value !== "object" || value === null) return value;
  const view = outer.around(value, (node, each) => solver.accepts(node, each));
  for (const key of Object.keys(value))
    changed(value[key], view.child(Array.isArray(value) ? Number(key) : key), site, change, solver);
  if (!Array.isArray(value) && view.nodes.includes(site)) change(value);
  return value;
}
