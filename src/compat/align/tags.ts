import { append, gather } from "../../collections/groups.js";
import type { ExactValue } from "../../json/value.js";
import { applicable, derive, propertyNamesOf, SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { conjuncts, distinctValues, keyOf } from "../../view/parts.js";
import { objectsOf, unionsOf } from "../../view/unions.js";
import { markOf } from "./marks.js";
import { describing, type EditTest, type FlatPair, type PairStep, saysAnything } from "./pair.js";
import { caseOf } from "./steps.js";
import { isSwitch, type Selection, Switches, switchName, testedName } from "./switches.js";

/** Stands for the tags that no schema lists. */
const UNLISTED = "\0unlisted";

/** Tags that select the same subschemas, in both versions. */
interface Case {
  readonly tags: ExactValue[];
  readonly before: readonly Selection[];
  readonly after: readonly Selection[];
}

/**
 * Where a tag decides what describes an object, pairs what each tag selected with what it selects now. So it does not
 * matter whether a version says that with a union, with conditions or with one flat object.
 */
export function tagSteps(
  { old, next, around, switched = [] }: FlatPair,
  solver: Solver,
  isEdited: EditTest,
): { steps: PairStep[]; switched: string[]; moved: ReadonlySet<string> } | undefined {
  const isFree = (name: string): boolean => !switched.includes(name);
  const name = switchName(old, isFree) ?? switchName(next, isFree);
  if (name === undefined || !propertyNamesOf(applicable(old)).has(name)) return undefined;
  const known = [...switched, name];
  const isTangled = unionsOf([...old, ...next]).some(
    (union) => !known.some((each) => isSwitch(union, each)) && propertyNamesOf(applicable(objectsOf(union))).size > 0,
  );
  if (isTangled) return undefined;

  const cases = casesOf(old, next, name, solver);
  const nodesOf = (choices: readonly Selection[]): SchemaNode[] => choices.map(({ node }) => node);
  const moved = movedFields(old, next, conjuncts(gather(cases, ({ after }) => nodesOf(after))), name, isEdited);
  const common = next.filter(saysAnything);
  // Conditions on anything else may hold under any tag.
  const unswitched = next
    .filter((part) => part.dependentSchemas || (part.if && !known.includes(testedName(part.if) as string)))
    .map(({ if: test, ifTrue, ifFalse, dependentSchemas, ...place }) =>
      derive(place, { if: test, ifTrue, ifFalse, dependentSchemas }),
    );
  const steps = gather(cases, ({ tags, before, after }): PairStep[] => {
    const [from, to] = [[...nodesOf(before), ...moved], nodesOf(after)];
    const [origin] = from;
    if (!origin || !isEdited(from, to)) return [];
    const tagged = derive(origin, { properties: new Map([[name, derive(origin, { values: tags })]]) });
    const marks = gather(before, ({ sign }) => (sign ? markOf(sign) : []));
    return [
      {
        old: [...from, tagged],
        next: to,
        around: [...common, ...describing(unswitched, [tagged]), ...around],
        switched: known,
        ...(!tags.includes(UNLISTED) && caseOf(tagged)),
        mark: marks.join("]["),
      },
    ];
  });
  return { steps, switched: known, moved: propertyNamesOf(moved) };
}

function casesOf(old: readonly SchemaNode[], next: readonly SchemaNode[], name: string, solver: Solver): Case[] {
  const accepts = (node: SchemaNode, value: ExactValue): boolean => solver.accepts(node, value);
  const [was, now] = [new Switches(old, name, accepts), new Switches(next, name, accepts)];
  const schemas = gather(applicable([...old, ...next]), ({ properties }) => properties?.get(name));
  const tags = distinctValues(gather(applicable(schemas), ({ values = [] }) => values));
  const cases = new Map<string, Case>();
  for (const tag of [...tags, UNLISTED]) {
    const [before, after] = [was.select(tag), now.select(tag)];
    // A tag that only one version allows is the solver's to report.
    if (!before || !after) continue;
    const key = [before, after].map((choices) => keyOf(choices.map(({ node }) => node))).join(" ");
    const alike = cases.get(key) ?? { tags: [], before, after };
    alike.tags.push(tag);
    cases.set(key, alike);
  }
  // An `else` may be there just for objects without the tag.
  const [before, after] = [was.select(undefined), now.select(undefined)];
  const reached = new Set(gather(cases.values(), (each) => each.before.map(({ node }) => node)));
  const isOptional = !old.some(({ required }) => required?.includes(name));
  if (isOptional && after && before?.some(({ node }) => !reached.has(node)))
    cases.set("", { tags: [UNLISTED], before, after });
  return [...cases.values()];
}

/** The fields that the old version has under every tag, and that the new one describes tag by tag. */
function movedFields(
  old: readonly SchemaNode[],
  next: readonly SchemaNode[],
  selected: readonly SchemaNode[],
  tag: string,
  isEdited: EditTest,
): SchemaNode[] {
  const names = propertyNamesOf(selected);
  const kept = new Map<string, SchemaNode[]>();
  for (const { properties = [] } of next) for (const [name, schema] of properties) append(kept, name, schema);
  return gather(old, ({ source, properties = [], document, parent, keyword, member }) => {
    const fields = [...properties].filter(
      ([name, schema]) => name !== tag && names.has(name) && isEdited([schema], kept.get(name) ?? []),
    );
    if (!source || fields.length === 0) return [];
    // It has a source, as what an author wrote does, but none of its owner's annotations.
    return Object.assign(new SchemaNode({}, document, parent, keyword, member), { properties: new Map(fields) });
  });
}
