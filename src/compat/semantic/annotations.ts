import { gather } from "../../collections/groups.js";
import { jsonEqual, jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { locationOf, pointerOf, type SchemaNode } from "../../schema/node.js";
import { conjuncts, linksOf } from "../../view/parts.js";
import type { Aligned } from "../align/align.js";
import type { FlatPair } from "../align/pair.js";
import type { PairFinding } from "../finding.js";
import { MAJOR_VERSION } from "../finding.js";
import { WATCHED_ANNOTATIONS } from "../rules/meaning.js";
import { quote } from "../wording.js";
import { testsIn } from "./unread.js";

/** No alignment leads into an `if` or a `not`, so their subschemas are paired by where they are written. */
export function annotationFindings(pair: Aligned): PairFinding[] {
  const tests = testsIn(pair.old);
  if (tests.length === 0) return changedAnnotations(pair);
  const twins = new Map(testsIn(pair.ownNext).map((node) => [pointerOf(node), node]));
  const inTests = gather(tests, (node) => {
    const twin = twins.get(pointerOf(node));
    return twin ? changedAnnotations({ old: [node], next: [twin], elsewhere: [] }) : [];
  });
  return [...changedAnnotations(pair), ...inTests.filter(({ rule }) => rule.severity === "breaking")];
}

/** The annotation nearest to the value wins, so one beside a `$ref` overrides the definition's. */
function changedAnnotations({ old, next, elsewhere }: Pick<FlatPair, "old" | "next" | "elsewhere">): PairFinding[] {
  const findings: PairFinding[] = [];
  for (const { keyword, changed, dropped } of WATCHED_ANNOTATIONS) {
    const declares = (node: SchemaNode): boolean => node.source?.[keyword] !== undefined;
    if (!old.some(declares)) continue;
    const valueIn = (node: SchemaNode): ExactValue => node.source?.[keyword] as ExactValue;
    const lacking = (nodes: SchemaNode[], others: SchemaNode[]): SchemaNode | undefined =>
      nodes.find((node) => !others.some((other) => jsonEqual(valueIn(node), valueIn(other))));
    const owners = nearest(old.filter(declares));
    const direct = nearest(next.filter(declares));
    const holders = direct.length > 0 ? direct : nearest(elsewhere.filter(declares));
    // The parts of an `allOf` have no order, so what they declare is compared as a set.
    const [lost, gained] = [lacking(owners, holders), lacking(holders, owners)];
    if (!lost && !gained) continue;
    const owner = lost ?? (owners[0] as SchemaNode);
    const holder = gained ?? holders[0];
    const was = valueIn(owner);
    const now = holder && valueIn(holder);
    const rule = holder ? changed : dropped;
    const isBreak = rule.severity === "breaking";
    findings.push({
      rule,
      owner,
      detail: `${keyword} ${jsonKey(was)} ${now === undefined ? "" : jsonKey(now)}`,
      message: `The ${keyword} ${describeChange(was, now)}.${isBreak ? " Documents still validate, and are misread." : ""}`,
      ...(isBreak && { fix: `Put the new meaning in a new field, ${MAJOR_VERSION}` }),
      old: locationOf(owner, keyword),
      new: holder ? locationOf(holder, keyword) : locationOf(next[0] as SchemaNode),
    });
  }
  return findings;
}

/** Leaves out the nodes that another of them extends, through `$ref` or `allOf`. */
function nearest(nodes: SchemaNode[]): SchemaNode[] {
  if (nodes.length < 2) return nodes;
  const inherited = new Set(conjuncts(gather(nodes, linksOf)));
  return nodes.filter((node) => !inherited.has(node));
}

function describeChange(was: ExactValue, now: ExactValue | undefined): string {
  if (now === undefined) return `was ${quote(was)} and is no longer given`;
  // Long values can be cut short before they differ.
  return quote(was) === quote(now) ? "has changed" : `was ${quote(was)} and is now ${quote(now)}`;
}
