import { declaredUnit } from "../../../compat/upgrade/units.js";
import type { JsonValue } from "../../../json/value.js";
import { NULL } from "../../../schema/types.js";
import { ancestry } from "../../space/spots.js";
import { originOf } from "../meaning/counting.js";
import { labelOf, mentions, nodesOf, statedDefault } from "../meaning/labels.js";
import { matches, rootsOf, topicsOf } from "../meaning/words.js";
import { describeValue } from "../properties/property.js";
import { choicesIn, type Leaf } from "../trace/leaves.js";
import type { Addition } from "../trace/survey.js";
import type { Flow } from "../trace/trace.js";
import { type Expectation, nameOf, type Objection } from "./expectation.js";

const OF_OLD = /legacy|\bold(?:er)?\b|earlier|migrat|upgrad|before|predat|previous|\bv\d|version \d/i;

/** A value that the function makes up is the one that the schemas give for it. */
export const rightAdditions: Expectation = function* (survey) {
  for (const group of survey.additions) {
    const sources = survey.routesAt("to", group[0].leaf).map(({ from }) => from);
    const values = [...new Set(group.map(({ leaf }) => leaf.value as JsonValue))];
    const objection = ({ trace, leaf }: Addition, why: string, kind: Objection["kind"] = "conversion"): Objection => {
      const deed = `fills ${nameOf(leaf)} with ${describeValue(leaf.value)}, where ${why}`;
      return { kind, about: [...sources.slice(0, 1), leaf], run: trace, shown: [leaf], deed };
    };
    for (const addition of sources.length === 0 ? group : []) {
      const [count, tag] = [wrongCount(addition), wrongTag(addition, values)];
      if (count) yield objection(addition, count);
      if (tag && !group.some(isVaried)) yield objection(addition, tag, "placement");
    }
    if (values.length > 1 || group[0].leaf.isKey || group.some(isVaried)) continue;
    const why = wrongDefault(group[0], sources) || (sources.length === 0 && wrongQualifier(group[0]));
    if (why) yield objection(group[0], why);
  }
};

/** Whether a value changes with the shape of the artifact, although no scalar reaches it. */
function isVaried({ trace, leaf }: Addition): boolean {
  const changes = [...trace.variants.values()].flat().flatMap((variant) => variant.changes);
  return changes.some(({ segments, isKey }) => isKey === leaf.isKey && `${segments}` === `${leaf.segments}`);
}

/** A new count is the length of its list, and a first item's position is where the schema starts to count. */
function wrongCount({ trace, leaf }: Addition): string | false {
  if (typeof leaf.value !== "number") return false;
  const { name, text } = labelOf(leaf);
  const words = rootsOf(name);
  if (leaf.segments.at(-2) === 0 && /^(?:position|index|rank|order|ordinal|seq(?:uence)?|\w*number)$/i.test(name))
    return Math.abs(leaf.value - Number(originOf(leaf))) === 1 && `the first item is number ${originOf(leaf)}`;
  // A count may take in what lies deeper, or only some of the items.
  const isCount = words.includes("count") || words[0] === "num";
  if (!isCount || /descend|nested|recurs|distinct|unique|only|includ/i.test(text)) return false;
  const counted = words.filter((word) => !/^(?:count|num|number|of|total)$/.test(word));
  const [list, ...others] = trace.targets
    .filter(({ above, value }) => above?.spot === leaf.above?.spot && Array.isArray(value))
    .filter((each) => matches(counted, rootsOf(labelOf(each).name)) >= counted.length);
  const { length } = (list?.value ?? []) as JsonValue[];
  return list !== undefined && others.length === 0 && length !== leaf.value && `${nameOf(list)} has ${length} items`;
}

/** The tag or key of an entry, such as `type: "work"`, is not another than the name that its values had. */
function wrongTag({ trace, leaf }: Addition, written: readonly JsonValue[]): string | false {
  const entry = leaf.isKey ? leaf : leaf.above?.spot;
  if (typeof leaf.value !== "string" || !entry?.path.endsWith("*")) return false;
  const isInEntry = ({ to }: Flow) => [to, to.above?.spot].some((spot) => `${spot?.segments}` === `${entry.segments}`);
  const sources = trace.flows.filter(isInEntry).map(({ from }) => from);
  const [first] = sources;
  const tag = rootsOf(leaf.value);
  const isOwn = (from: Leaf) => matches(tag, labelOf(from).words) > 0 || from.segments.includes(`${leaf.value}`);
  if (first === undefined || sources.some(isOwn)) return false;
  const isNamed = (other: JsonValue) =>
    typeof other === "string" &&
    rootsOf(other).length > 0 &&
    sources.every((from) => rootsOf(other).every((root) => labelOf(from).words.includes(root)));
  const named = (choicesIn(leaf.space) ?? written).find(isNamed);
  return named !== undefined && `the entry holds ${nameOf(first)}, which ${describeValue(named)} names`;
}

/** What the old schema says of a missing value comes first, and old artifacts may be meant to differ from new ones. */
function wrongDefault({ trace, leaf }: Addition, sources: readonly Leaf[]): string | false {
  const [stated, { name, text }, value] = [statedDefault(leaf), labelOf(leaf), leaf.value as JsonValue];
  if (stated === undefined || stated === value) return false;
  const isSettled = (old: Leaf) =>
    old.value === value ||
    statedDefault(old) !== undefined ||
    old.space.types & NULL ||
    /absent|omitted|missing|unset|default/i.test(labelOf(old).text);
  if ([...sources, ...trace.sources.filter((old) => labelOf(old).name === name)].some(isSettled)) return false;
  const isOfOld = OF_OLD.test(text) || (mentions(text, value) && /exist|import/i.test(text));
  return (
    !isOfOld && !/unknown|unspecified|unrated|legacy/i.test(`${value}`) && `its default is ${describeValue(stated)}`
  );
}

/** A new field that spells out what was taken for granted, such as a currency, gets the value that the schemas name. */
function wrongQualifier({ trace, leaf }: Addition): string | false {
  const { name, text } = labelOf(leaf);
  const own = text.split(/[;\n]|\.\s/).filter((clause) => OF_OLD.test(clause));
  if (/\b(?:not|never|no)\b|default|\bnew\b/i.test(own.join())) return false;
  const isQualifier = /currency|unit|encoding|locale|lang|algorithm|format|scheme|protocol|zone/i.test(name);
  const beside = trace.flows
    .flatMap(({ from, to }) => (isQualifier && to.above?.spot === leaf.above?.spot ? ancestry(from) : []))
    .flatMap((spot) => [labelOf(spot).name, labelOf(spot).text, declaredUnit(nodesOf(spot)) ?? ""]);
  const said = (own.length > 0 ? own : beside).join(". ");
  const isNamed = (choice: JsonValue) =>
    mentions(said, choice) ||
    (`${choice}`.length > 2 && matches(rootsOf(`${choice}`), topicsOf(said)) >= 0.75 * rootsOf(`${choice}`).length);
  const [named = leaf.value, ...more] = choicesIn(leaf.space)?.filter(isNamed) ?? [];
  return more.length === 0 && named !== leaf.value && `the schemas say ${describeValue(named)} of old artifacts`;
}
