import { hash } from "node:crypto";
import type { Side } from "../../compat/options.js";
import { recognize } from "../../compat/recognize.js";
import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import type { DialectName } from "../../schema/options.js";
import { graphOf, type Vertex } from "./graph.js";

/**
 * Stands for what a file asserts, with all that it refers to. `dialect` is the draft of files that name none.
 * Equal digests mean equal schemas, but two ways to say one thing may well have two digests.
 */
export function digestOf(side: Side, dialect: DialectName = "2020-12"): string {
  const { value } = side.document;
  const text = recognize(value) === "schema" ? canonicalText(graphOf(side, dialect)) : jsonKey(value as ExactValue);
  return `sha256:${hash("sha256", text)}`;
}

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
