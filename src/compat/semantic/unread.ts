import { gather } from "../../collections/groups.js";
import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { DIALECTS } from "../../schema/dialects.js";
import { UNREAD_KEYWORDS } from "../../schema/keywords/unread.js";
import { locationOf, reachableNodes, SchemaNode } from "../../schema/node.js";
import { NULL } from "../../schema/types.js";
import { acceptsAll, conjuncts, isClosed, typesOf } from "../../view/parts.js";
import type { Aligned, AlignedPlace } from "../align/align.js";
import type { Direction } from "../change.js";
import type { PairFinding } from "../finding.js";
import { undecided } from "../rules/general.js";
import { quote } from "../wording.js";

// An edit to a constraint that the solver does not read is undecided.

interface Constraint {
  readonly node: SchemaNode;
  readonly keyword: string;
  readonly value: ExactValue;
  readonly key: string;
}

function constraintsIn(nodes: Iterable<SchemaNode>): Constraint[] {
  const found: Constraint[] = [];
  for (const node of nodes) {
    for (const keyword of node.unread ?? []) {
      for (const value of (UNREAD_KEYWORDS.get(keyword)?.(node.source?.[keyword]) ?? []) as ExactValue[])
        found.push({ node, keyword, value, key: `${keyword} ${jsonKey(value)}` });
    }
  }
  return found;
}

export function hasUnreadConstraints(roots: readonly SchemaNode[], counts = (_: Constraint) => true): boolean {
  return constraintsIn(reachableNodes(...roots)).some(counts);
}

function lacking(constraints: Constraint[], others: () => Iterable<SchemaNode>): Constraint[] {
  if (constraints.length === 0) return constraints;
  const held = new Set(constraintsIn(others()).map(({ key }) => key));
  return constraints.filter(({ key }) => !held.has(key));
}

/** A model's coercion, fallback or transform may also let in what its export rejects. A mere refinement cannot. */
export function mayWiden({ keyword, value }: Constraint): boolean {
  return keyword === "x-refinements" && !String(value).startsWith("refinement ");
}

/** All within the nodes' `not` and `if`, where an edit may cut either way. */
export function testsIn(nodes: readonly SchemaNode[]): SchemaNode[] {
  if (!nodes.some((node) => node.not ?? node.if)) return [];
  return [...reachableNodes(...gather(nodes, (node) => [node.not ?? [], node.if ?? []].flat()))];
}

const FOLLOWED_IF_SHARED = [
  "anyOf",
  "oneOf",
  "prefixItems",
  "items",
  "contains",
  "patternProperties",
  "additionalProperties",
  "propertyNames",
] as const;

/** The reader's subschemas that an alignment may not lead to, since the writer has nothing to pair them with. */
function unpaired({ old: writer, ownNext: reader, added }: Aligned): SchemaNode[] {
  const fields = FOLLOWED_IF_SHARED.filter((field) => writer.every((node) => node[field] === undefined));
  const held = gather(reader, (node) => [
    node.ifTrue,
    node.ifFalse,
    node.dependentSchemas,
    ...fields.map((field) => node[field]),
  ]);
  const children = gather(held, (child) => (child instanceof SchemaNode ? child : [...(child?.values() ?? [])]));
  // A new field that asserts anything else has a finding already.
  const bare = isClosed(writer) ? [] : added.map(({ schema }) => schema).filter(acceptsAll);
  return [...bare, ...children];
}

/** The constraints that the reader has at a place and the writer lacks. The alignment runs from writer to reader. */
export function unreadFindings({ path, pair }: AlignedPlace, direction: Direction): PairFinding[] {
  const [writer, reader] = [[...conjuncts(path.place.old)], [...pair.next]];
  for (let at = path; at.from && at.step?.segment === undefined; at = at.from) {
    writer.push(...conjuncts(at.from.place.old));
    reader.push(...conjuncts(at.from.place.next));
  }
  const [ourTests, theirTests] = [testsIn(pair.ownNext), testsIn(pair.old)];
  const gained = [
    ...lacking(constraintsIn(pair.ownNext), () => writer),
    ...lacking(constraintsIn(reachableNodes(...unpaired(pair))), () => reachableNodes(...writer)),
    ...lacking(constraintsIn(ourTests), () => theirTests),
  ];
  const lost = [
    ...lacking(constraintsIn(theirTests), () => ourTests),
    ...lacking(constraintsIn(pair.old).filter(mayWiden), () => reader),
  ];
  return [...gained, ...lost].map((constraint) => {
    const { node, keyword, value, key } = constraint;
    const isNew = gained.includes(constraint) === (direction === "backward");
    const other = locationOf((gained.includes(constraint) ? pair.old : pair.next)[0] as SchemaNode);
    const [old, next] = isNew ? [other, locationOf(node, keyword)] : [locationOf(node, keyword), other];
    const parties =
      direction === "backward" ? "the new reader accepts all that old" : "the old reader accepts all that new";
    return {
      rule: undecided,
      direction,
      owner: node,
      detail: key,
      message: `It is not known whether ${parties} writers may send: ${quote(keyword)} ${isNew ? "gains" : "loses"} ${quote(value)}, which is not evaluated.`,
      fix: "Check the change yourself, and accept this finding.",
      old,
      new: next,
    };
  });
}

const NULLABLE = [
  { keyword: "nullable", dialect: "openapi-3.0" },
  { keyword: "x-nullable", dialect: "swagger-2.0" },
] as const;

/** Whether a node's dialect has a keyword. */
export function isRead({ dialect }: SchemaNode, keyword: string): boolean {
  return DIALECTS.get(dialect ?? "")?.keywords.has(keyword) ?? false;
}

/** `nullable` comes or goes in a dialect that lacks it, and nothing else lets null through on the other side. */
export function nullableFindings({ old, next, ownNext }: Aligned): PairFinding[] {
  const oldTests = testsIn(old);
  const newTests = testsIn(ownNext);
  return gather(NULLABLE, ({ keyword, dialect }): PairFinding[] => {
    const isFlagged = (node: SchemaNode): boolean => node.source?.[keyword] === true && !isRead(node, keyword);
    if (![old, ownNext, oldTests, newTests].some((nodes) => nodes.some(isFlagged))) return [];
    let was = old.find(isFlagged);
    let now = (was ? next : ownNext).find(isFlagged);
    if (!was === !now || typesOf(...(was ? next : old)) & NULL) {
      const [before, after] = [oldTests.filter(isFlagged), newTests.filter(isFlagged)];
      if (before.length === after.length) return [];
      [was, now] = before.length > after.length ? [before[0], undefined] : [undefined, after[0]];
    }
    const owner = was ?? (old[0] as SchemaNode);
    return [
      {
        rule: undecided,
        owner,
        detail: `${keyword} ${was ? "removed" : "added"}`,
        message: `${quote(keyword)} is ${was ? "gone" : "new"}. It lets null through in the dialect ${dialect}, and means nothing in this schema's.`,
        fix: `If readers follow ${dialect}, set the dialect to it. If not, list "null" under "type", or accept this finding.`,
        old: was ? locationOf(was, keyword) : locationOf(owner),
        new: now ? locationOf(now, keyword) : locationOf(next[0] as SchemaNode),
      },
    ];
  });
}
