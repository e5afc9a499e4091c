import { type ExactValue, isPlain } from "../../json/value.js";
import { derive, revise, type SchemaNode } from "../../schema/node.js";
import { ARRAY, BOOLEAN, NO_TYPE, NULL, NUMBER, OBJECT, STRING, type TypeSet, typeOf } from "../../schema/types.js";
import { assertsItself, conjuncts, definitionName, listedValues, target, typesOf } from "../../view/parts.js";
import { discriminatorName, tagsOf } from "../../view/tags.js";
import { leavesOf, objectsOf, type Union, unionsOf } from "../../view/unions.js";
import { pairBranches } from "../align/branches.js";
import { branchMarks } from "../align/marks.js";
import { caseOf, caseStep, type Step } from "../align/steps.js";
import { STEPS_PER_BRANCH } from "../prover.js";
import { lostValues } from "../rules/enum.js";
import { lostTypes } from "../rules/type.js";
import { lostBranch, overlap } from "../rules/union.js";
import { BranchExtents } from "./branch-extents.js";
import type { Splitting } from "./subgoal.js";
import { isPlainlyDisjoint, writerUnionFor } from "./writer-union.js";

const KINDS = [NULL, BOOLEAN, NUMBER, STRING, ARRAY, OBJECT];

/** Nested unions multiply what is known beside a branch. Forgetting it only leaves more for the solver to rule out. */
const MOST_CONTEXT = 12;

/** Splits `anyOf` into the writer's cases, and `oneOf` also into the demand that only one branch holds. */
export function splitUnions(reader: SchemaNode, writer: Splitting): void {
  for (const union of unionsOf([reader])) {
    const written = writerUnionFor(union, writer);
    if (written === "same") continue;
    const leaves = leavesOf(union.branches);
    splitCases(union, leaves, written, writer);
    const exclusive = union.keyword === "oneOf" || leaves.some((leaf, index) => leaf !== union.branches[index]);
    if (exclusive && !isPlainlyDisjoint(leaves)) writer.oblige(reader, overlap(union, leaves));
  }
}

/** Where the reader is one of the branches of the writer's union, treats it as a union of one. Says whether it is. */
export function splitCollapsedUnion(reader: SchemaNode, writer: Splitting): boolean {
  const [written, another] = unionsOf(writer.parts);
  if (!written || another || unionsOf(writer.readerParts).length > 0) return false;
  const objects = objectsOf(written);
  if (objects.length < 2) return false;
  const tag = discriminatorName(objects);
  const name = definitionName(reader);
  const isBranch =
    (tag !== undefined && tagsOf(reader).get(tag)?.length === 1) ||
    objects.some((leaf) => writer.solver.same(leaf, reader) || (name && name === definitionName(target(leaf))));
  if (isBranch) splitCases({ holder: reader, keyword: "anyOf", branches: [reader] }, [reader], written, writer);
  return isBranch;
}

function splitCases(union: Union, leaves: SchemaNode[], written: Union | undefined, writer: Splitting): void {
  const { holder, keyword } = union;
  const { parts, solver } = writer;
  const whole = parts.length === 1 ? (parts[0] as SchemaNode) : derive(parts[0] as SchemaNode, { allOf: parts });
  const cases = written ? leavesOf(written.branches) : [whole];
  const context = written && parts.length <= MOST_CONTEXT ? without(parts, written) : [];
  const { partners, discriminator } = pairBranches(cases, leaves, solver);
  writer.prover.spend(STEPS_PER_BRANCH * (cases.length + leaves.length + conjuncts(cases).length));
  const anyLeaf = derive(holder, { anyOf: leaves });
  const noLeaf = derive(holder, { not: anyLeaf });
  const readable = typesOf(anyLeaf);
  const leavesByKind = new Map(KINDS.map((kind) => [kind, leaves.filter((leaf) => typesOf(leaf) & kind)]));
  const isBackward = writer.direction === "backward";
  const markOf = branchMarks(isBackward ? cases : leaves);
  const extents = new BranchExtents(cases, leaves, { whole, context, discriminator, solver });
  const lost: ExactValue[] = [];

  for (const branch of cases) {
    const partner = partners.get(branch);
    if (partner && solver.same(branch, partner)) continue;
    const types = typesOf(branch, ...context) & readable;
    const routes = new Map<SchemaNode | undefined, TypeSet>();
    for (const [kind, candidates] of leavesByKind) {
      if (!(types & kind)) continue;
      const only = candidates.length === 1 && kind !== OBJECT ? candidates[0] : undefined;
      const route = partner && typesOf(partner) & kind ? partner : only;
      routes.set(route, (routes.get(route) ?? NO_TYPE) | (types & kind));
    }
    const values = listedValues([branch, ...context]);
    if (values?.every(isPlain) && !(partner && definitionName(target(partner)))) {
      const unread = values.filter((value) => typeOf(value) & readable && !solver.accepts(anyLeaf, value));
      for (const value of unread) lost.push(value);
      continue;
    }
    for (const [route, routed] of routes) {
      const narrowed = routed === typesOf(branch) ? [branch] : [branch, derive(branch, { types: routed })];
      const named: Step = discriminator === undefined ? {} : caseOf(branch, discriminator);
      const unmatched = derive(holder, { allOf: [...narrowed, noLeaf] });
      const mark = markOf(isBackward || !route ? branch : route);
      if (route) {
        const extent = (inner: SchemaNode): string =>
          extents.ofCase(narrowed, inner) + extents.ofRescuers(narrowed, inner, route);
        writer.descend(caseStep(unmatched, { mark, extent, ...named }), [...narrowed, ...context], route);
      } else {
        const extent = (): string => extents.ofRescuers(narrowed, derive(holder, { types: NO_TYPE }));
        writer.oblige(holder, { tags: named.tags, extent, ...lostBranch(union, branch, unmatched, named.label) });
      }
    }
  }
  if (lost.length > 0) {
    const schema = derive(holder, { if: derive(holder, { values: lost }), ifTrue: anyLeaf });
    writer.oblige(holder, { schema, field: keyword, ...lostValues(lost) });
  }
  for (const obligation of lostTypes(holder, readable, parts)) writer.oblige(holder, { ...obligation, field: keyword });
}

/** What the writer says beside one of its unions. */
function without(parts: readonly SchemaNode[], { holder, keyword }: Union): SchemaNode[] {
  return parts
    .map((part) => revise(part, { ref: undefined, allOf: undefined, ...(part === holder && { [keyword]: undefined }) }))
    .filter(assertsItself);
}
