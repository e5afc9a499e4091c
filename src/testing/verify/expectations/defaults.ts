import { declaredUnit } from "../../../compat/upgrade/units.js";
import { jsonEqual } from "../../../json/equal.js";
import type { JsonValue } from "../../../json/value.js";
import { NULL } from "../../../schema/types.js";
import { ancestry, isRequired, replaced, spotBelow } from "../../space/spots.js";
import { differences } from "../differences.js";
import { labelOf, mentions, nodesOf, statedDefault } from "../meaning/labels.js";
import { matches, rootsOf, topicsOf } from "../meaning/words.js";
import { describeValue } from "../properties/property.js";
import { choicesIn, fieldOf, isScalar, type Leaf } from "../trace/leaves.js";
import { groupedBy, type Survey } from "../trace/survey.js";
import type { Trace } from "../trace/trace.js";
import { type Expectation, nameOf } from "./expectation.js";

/** In how many artifacts each optional property is left out. A large artifact counts once for each `LEAVES` leaves. */
const TRIES = 6;
const LEAVES = 50;

/** A property that is left out comes to mean what its old default does. */
export const oldDefaultsKept: Expectation = function* ({ reader, traces }) {
  const tries = new Map<string, number>();
  for (const { artifact, sources } of traces) {
    for (const leaf of sources) {
      const times = tries.get(leaf.path) ?? 0;
      if (
        times >= TRIES ||
        leaf.isKey ||
        isRequired(leaf) ||
        !leaf.above?.here.names.has(leaf.segments.at(-1) as string)
      )
        continue;
      tries.set(leaf.path, times + Math.ceil(sources.length / LEAVES));
      const implied = statedDefault(leaf) ?? membersDefaults(leaf);
      if (implied === undefined) continue;
      const [silent, spelt] = [undefined, implied].map((value) => replaced(artifact, leaf.segments, value)) as [
        JsonValue,
        JsonValue,
      ];
      if (!reader.space.accepts(silent) || !reader.space.accepts(spelt)) continue;
      const [without, within] = [reader.step(silent), reader.step(spelt)];
      if (!without.ok || !within.ok || !reader.isSteady(silent)) continue;
      for (const { spot, other, kind } of differences(reader.target.space, without.value, within.value)) {
        const [got, wanted] = [spot.value, other].map((value) => (value === undefined ? statedDefault(spot) : value));
        // Absent or null, with no default, still says that the writer chose nothing.
        if (kind !== "value" || got === undefined || got === null || wanted === undefined || jsonEqual(got, wanted))
          continue;
        const outcome =
          spot.value === undefined
            ? `leaves ${nameOf(spot)} to its default ${describeValue(got)}`
            : `gives ${nameOf(spot)} ${describeValue(got)}`;
        const deed = `${outcome} where ${nameOf(leaf)} is absent, but that meant ${describeValue(implied)}${jsonEqual(implied, wanted) ? "" : `, which becomes ${describeValue(wanted)}`}`;
        yield {
          kind: "conversion",
          sources: [leaf],
          run: { artifact: silent, result: without.value },
          shown: [spot.segments],
          deed,
        };
      }
    }
  }
};

/** An absent object of settings means that each has its default. */
function membersDefaults(leaf: Leaf): JsonValue | undefined {
  const { space } = leaf;
  const members = [...space.names].map(
    (name) => [name, statedDefault(spotBelow(leaf, space, name, undefined))] as const,
  );
  const stated = members.filter(([, value]) => value !== undefined);
  return stated.length > 0 && space.required.size === 0 ? (Object.fromEntries(stated) as JsonValue) : undefined;
}

/** The leaves that a function makes up, with the one value that each always gets. */
function constantsOf({ traces, reader }: Survey): { trace: Trace; leaf: Leaf; value: string | number | boolean }[] {
  const unfed = traces.flatMap((trace) => {
    const varied = new Set(
      [...trace.variants.values()].flat().flatMap(({ changes }) => changes.map(({ segments }) => segments.join())),
    );
    const fed = new Set(trace.flows.map(({ to }) => to));
    const leaves = trace.targets.filter((leaf) => isScalar(leaf.value) && !leaf.isKey && !fed.has(leaf));
    return leaves.map((leaf) => ({ trace, leaf, isFixed: !varied.has(leaf.segments.join()) }));
  });
  return groupedBy(unfed, ({ leaf }) => fieldOf(leaf)).flatMap((group) => {
    const [{ trace, leaf }] = group;
    const isConstant = group.every((each) => each.isFixed && each.leaf.value === leaf.value);
    return isConstant && isScalar(leaf.value) && !reader.labelPaths.includes(leaf.path)
      ? { trace, leaf, value: leaf.value }
      : [];
  });
}

const OF_OLD = /legacy|\bold(?:er)?\b|earlier|migrat|upgrad|before|predat|previous|\bv\d|version \d/i;

/** A new field that spells out what was taken for granted, such as a currency, gets the value that the schemas name. */
export const impliedValuesUsed: Expectation = function* (survey) {
  for (const { trace, leaf, value } of constantsOf(survey)) {
    const choices = choicesIn(leaf.space) ?? [];
    const isFed = [...survey.routes.values()].some(([flow]) => flow && fieldOf(flow.to) === fieldOf(leaf));
    if (choices.length < 2 || isFed) continue;
    const own = labelOf(leaf)
      .text.split(/[;\n]|\.\s/)
      .filter((clause) => OF_OLD.test(clause));
    const beside = trace.flows
      .filter(({ to }) => to.above?.spot === leaf.above?.spot)
      .flatMap(({ from }) => ancestry(from));
    const isQualifier = /currency|unit|encoding|locale|lang|algorithm|format|scheme|protocol|zone/i.test(
      labelOf(leaf).name,
    );
    const old = isQualifier
      ? beside.flatMap((spot) => [labelOf(spot).name, labelOf(spot).text, declaredUnit(nodesOf(spot)) ?? ""])
      : [];
    const text = (own.length > 0 ? own : old).join(". ");
    const isNamed = (choice: JsonValue) =>
      mentions(text, choice) ||
      (`${choice}`.length > 2 && matches(rootsOf(`${choice}`), topicsOf(text)) >= 0.75 * rootsOf(`${choice}`).length);
    const [named, ...more] = choices.filter(isNamed);
    if (
      named === undefined ||
      more.length > 0 ||
      named === value ||
      /\b(?:not|never|no)\b|default|\bnew\b/i.test(own.join())
    )
      continue;
    const deed = `fills ${nameOf(leaf)} with ${describeValue(value)}, where the schemas say ${describeValue(named)} of old artifacts`;
    yield { kind: "conversion", sources: [], added: leaf, run: trace, shown: [leaf.segments], deed };
  }
};

/** A value that the function makes up is the one that the later schema gives as the default. */
export const newDefaultsUsed: Expectation = function* (survey) {
  const { routes } = survey;
  for (const { trace, leaf, value } of constantsOf(survey)) {
    const stated = statedDefault(leaf);
    if (stated === undefined || value === stated) continue;
    const sources = [...routes.values()].flatMap(([flow]) =>
      flow && fieldOf(flow.to) === fieldOf(leaf) ? flow.from : [],
    );
    const namesakes = trace.sources.filter((old) => labelOf(old).name === labelOf(leaf).name);
    // What the old schema says of a missing value comes first, and old artifacts may be meant to differ from new ones.
    const isSettled = (old: Leaf) =>
      statedDefault(old) !== undefined ||
      old.space.types & NULL ||
      /absent|omitted|missing|unset|default/i.test(labelOf(old).text);
    const { text } = labelOf(leaf);
    if ([...sources, ...namesakes].some(isSettled) || namesakes.some((old) => old.value === value)) continue;
    if (OF_OLD.test(text) || (typeof value === "string" && /unknown|unspecified|unrated|legacy/i.test(value))) continue;
    if (mentions(text, value) && /exist|import/i.test(text)) continue;
    const deed = `fills ${nameOf(leaf)} with ${describeValue(value)}, where its default is ${describeValue(stated)}`;
    yield { kind: "conversion", sources: sources.slice(0, 1), added: leaf, run: trace, shown: [leaf.segments], deed };
  }
};
