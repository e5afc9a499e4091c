import { hash } from "node:crypto";
import type { Side } from "../../compat/options.js";
import { classifyInput } from "../../compat/recognize.js";
import { jsonKey } from "../../json/equal.js";
import { appendPointer } from "../../json/pointer.js";
import type { ExactValue } from "../../json/value.js";
import { SchemaError } from "../../schema/error.js";
import type { DialectName } from "../../schema/options.js";
import { graphOf, type Vertex } from "./graph.js";

/**
 * Stands for what a file asserts, with all that it refers to. `dialect` is the draft of files that name none.
 * Equal digests mean equal schemas, but two ways to say one thing may well have two digests.
 */
export function digestOf(side: Side, dialect: DialectName = "2020-12"): string {
  if (!isSchema(side)) return valueDigest(side);
  const graph = graphDigest(side, dialect);
  const extensions = side.set.documents.flatMap(({ value }) => extensionsIn(value, ""));
  return extensions.length === 0 ? graph : sha256(JSON.stringify([graph, ...extensions.sort()]));
}

/**
 * Whether a stored digest is one that the file has in some other form: from when it was taken for another kind of
 * document, or from before its extensions counted.
 */
export function hadDigest(side: Side, digest: string, dialect: DialectName = "2020-12"): boolean {
  try {
    return valueDigest(side) === digest || graphDigest(side, dialect) === digest;
  } catch (error) {
    if (error instanceof SchemaError) return false;
    throw error;
  }
}

/** Keywords of other ecosystems that change what a schema accepts, and that the graph leaves out. */
const EXTENSIONS = new Set(["nullable", "x-nullable", "x-kubernetes-validations", "x-refinements"]);

function extensionsIn(value: unknown, pointer: string): string[] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    const place = appendPointer(pointer, key);
    const counts = EXTENSIONS.has(key) && (member === true || Array.isArray(member));
    return counts ? `${place}=${jsonKey(member as ExactValue)}` : extensionsIn(member, place);
  });
}

const isSchema = ({ document }: Side): boolean => classifyInput(document.value, true).kind === "schema";
const sha256 = (text: string): string => `sha256:${hash("sha256", text)}`;
const valueDigest = ({ document }: Side): string => sha256(jsonKey(document.value as ExactValue));
const graphDigest = (side: Side, dialect: DialectName): string => sha256(canonicalText(graphOf(side, dialect)));

/**
 * The same for all graphs that unfold to one tree, however they share their parts or close their cycles. In each round
 * a vertex is named after its own and its children's last names. Once a round tells no more vertices apart, the names
 * spell out the smallest such graph. The root comes first.
 */
function canonicalText(vertices: readonly Vertex[]): string {
  let names = new Map(vertices.map((vertex) => [vertex, hash("sha256", vertex.label)]));
  for (let distinct = 0; distinct < new Set(names.values()).size; ) {
    const last = names;
    distinct = new Set(last.values()).size;
    names = new Map(
      vertices.map((vertex) => {
        const edges = vertex.edges.map(({ role, to }) => `${role}=${last.get(to)}`).sort();
        return [vertex, hash("sha256", JSON.stringify([last.get(vertex), ...edges]))];
      }),
    );
  }
  return [names.get(vertices[0] as Vertex), ...[...new Set(names.values())].sort()].join();
}
