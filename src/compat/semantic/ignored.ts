import { gather } from "../../collections/groups.js";
import { jsonEqual, jsonKey } from "../../json/equal.js";
import { type ExactValue, isJsonObject } from "../../json/value.js";
import { ASSERTIONS } from "../../schema/dialects.js";
import { FORMATS } from "../../schema/formats/index.js";
import { INTEGER_FORMATS } from "../../schema/formats/integers.js";
import { applicable, locationOf, type SchemaNode, writtenWithin } from "../../schema/node.js";
import { NULL } from "../../schema/types.js";
import { assertsItself, typesOf } from "../../view/parts.js";
import { type Aligned, PROSE } from "../align/align.js";
import type { PairFinding } from "../finding.js";
import { keywordIgnored } from "../rules/ignored.js";
import { quote } from "../wording.js";
import { resembledKeyword } from "./misspelt.js";
import { isRead } from "./unread.js";

interface Ignored {
  readonly node: SchemaNode;
  readonly keyword: string;
  readonly value: ExactValue;
  readonly why: string;
}

/** Edits that the author probably meant as constraints, and that the verdicts do not count. */
export function ignoredFindings({ old, next, added }: Aligned): PairFinding[] {
  const [before, after] = [gather(old, ignoredIn), gather(next, ignoredIn)];
  if (before.length + after.length + added.length === 0) return [];
  const isAlike = (a: ExactValue, b: ExactValue): boolean => jsonEqual(a, b) || jsonEqual(gist(a), gist(b));
  const edited = after.filter(
    ({ keyword, value }) => !before.some((was) => was.keyword === keyword && isAlike(was.value, value)),
  );
  // Nothing leads into a new field, which is where most slips are made.
  for (const node of applicable(
    added.map(({ schema }) => schema),
    writtenWithin,
  ))
    edited.push(...ignoredIn(node).filter(({ keyword }) => resembledKeyword(keyword)));
  const removed = before.filter(({ keyword }) => next.every(({ source }) => source?.[keyword] === undefined));
  const [owner, holder] = [old[0], next[0]] as [SchemaNode, SchemaNode];
  const finding = ({ keyword, value, why }: Ignored, edit: string) => ({
    rule: keywordIgnored,
    detail: `${edit} ${keyword} ${jsonKey(value)}`,
    message: `${edit} ${quote(keyword)} changes no verdict: ${why}.`,
  });
  return [
    ...edited.map((each) => ({
      ...finding(each, "The edit to"),
      owner,
      old: locationOf(owner),
      new: locationOf(each.node, each.keyword),
    })),
    ...removed.map((each) => ({
      ...finding(each, "Removing"),
      owner: each.node,
      old: locationOf(each.node, each.keyword),
      new: locationOf(holder),
    })),
  ];
}

function ignoredIn(node: SchemaNode): Ignored[] {
  const ignored: Ignored[] = [];
  for (const keyword in node.source) {
    const value = node.source[keyword] as ExactValue;
    const why = whyIgnored(node, keyword, value);
    if (why !== undefined) ignored.push({ node, keyword, value, why });
  }
  return ignored;
}

function whyIgnored(node: SchemaNode, keyword: string, value: ExactValue): string | undefined {
  if (value === undefined || PROSE.has(keyword)) return undefined;
  if ((keyword === "nullable" || keyword === "x-nullable") && isRead(node, keyword)) {
    if (value === true && (node.source?.type === undefined || node.ref)) return 'it counts only beside "type"';
    return value === true && !(typesOf(node) & NULL) ? "another keyword here rejects null" : undefined;
  }
  if (keyword === "contentSchema") return "what a string holds is not compared";
  if (resembledKeyword(keyword)) return `it is no keyword, but resembles ${quote(resembledKeyword(keyword))}`;
  if (keyword === "format" && typeof value === "string" && !FORMATS.has(value) && !INTEGER_FORMATS.has(value))
    return `${quote(value)} is not a known format`;
  const isIdle = (keyword === "uniqueItems" && value === false) || (Array.isArray(value) && value.length === 0);
  if (!ASSERTIONS.has(keyword) || keyword === "format" || isIdle) return undefined;
  if (node.source?.$ref !== undefined && !assertsItself(node) && !node.allOf)
    return 'up to draft 7, nothing beside "$ref" counts';
  return hasEffect(node, keyword) ? undefined : "this schema's draft gives it no effect here";
}

/** An unread keyword may have one, and an edit to it is undecided. */
function hasEffect(node: SchemaNode, keyword: string): boolean {
  const { source = {}, unread } = node;
  if (keyword === "additionalItems") return Array.isArray(source.items);
  if (keyword === "then" || keyword === "else") return node.if !== undefined;
  if (keyword === "if" && source.then === undefined && source.else === undefined) return true;
  return isRead(node, keyword) || unread?.includes(keyword) === true;
}

/** Without the prose and the references, whose edits are not meant as constraints. */
function gist(value: ExactValue): ExactValue {
  if (Array.isArray(value)) return value.map(gist);
  if (!isJsonObject(value)) return value;
  const kept = Object.entries(value).filter(([key, member]) => !(PROSE.has(key) && typeof member === "string"));
  return Object.fromEntries(kept.map(([key, member]) => [key, gist(member)]));
}
