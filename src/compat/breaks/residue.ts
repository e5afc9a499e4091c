import { derive, type SchemaNode } from "../../schema/node.js";
import { append } from "../../view/groups.js";
import type { Obligation } from "./obligation.js";
import type { Site, SiteEdge } from "./site.js";

/**
 * Asks some obligations of every value that reaches their sites, by any way at all. Trails stop at recursion and at
 * much-used definitions, so a break that only a further use shows would otherwise hide behind the listed ones.
 */
export function demandEverywhere(
  root: Site,
  obligations: ReadonlyMap<Site, readonly Obligation[]>,
  edgesOf: (site: Site) => readonly SiteEdge[],
): SchemaNode {
  const parents = new Map<Site, Site[]>();
  const sites = new Set([root]);
  for (const site of sites) {
    for (const { to } of edgesOf(site)) {
      append(parents, to, site);
      sites.add(to);
    }
  }
  const leading = new Set(obligations.keys());
  for (const site of leading) for (const parent of parents.get(site) ?? []) leading.add(parent);

  const nodes = new Map([...leading].map((site) => [site, derive(site.reader)]));
  for (const [site, node] of nodes) {
    const below = edgesOf(site).flatMap(({ to, demand }) => {
      const inner = nodes.get(to);
      return inner ? demand(inner) : [];
    });
    node.allOf = [...(obligations.get(site) ?? []).map(({ schema }) => schema), ...below];
  }
  return nodes.get(root) as SchemaNode;
}
