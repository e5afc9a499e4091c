import { jsonEqual } from "../../../json/equal.js";
import type { JsonValue } from "../../../json/value.js";
import { NULL } from "../../../schema/types.js";
import { isRequired, replaced, spotBelow } from "../../space/spots.js";
import { differences } from "../differences.js";
import { labelOf, mentions, statedDefault } from "../meaning/labels.js";
import { describeValue } from "../properties/property.js";
import { fieldOf, isScalar, type Leaf, leavesOf } from "../trace/leaves.js";
import { groupedBy } from "../trace/survey.js";
import { type Expectation, nameOf } from "./expectation.js";

/** In how many artifacts each optional property is left out. */
const TRIES = 6;

/** A property that is left out comes to mean what its old default does. */
export const oldDefaultsKept: Expectation = function* ({ reader, traces }) {
  const tries = new Map<string, number>();
  for (const { artifact } of traces) {
    for (const leaf of leavesOf(reader.space, artifact)) {
      const times = tries.get(leaf.path) ?? 0;
      if (
        times >= TRIES ||
        leaf.isKey ||
        isRequired(leaf) ||
        !leaf.above?.here.names.has(leaf.segments.at(-1) as string)
      )
        continue;
      tries.set(leaf.path, times + 1);
      const implied = statedDefault(leaf) ?? membersDefaults(leaf);
      if (implied === undefined) continue;
      const [silent, spelt] = [undefined, implied].map((value) => replaced(artifact, leaf.segments, value)) as [
        JsonValue,
        JsonValue,
      ];
      if (!reader.space.accepts(silent) || !reader.space.accepts(spelt)) continue;
      const [without, within] = [reader.step(silent), reader.step(spelt)];
      if (!without.ok || !within.ok) continue;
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

/** A value that the function makes up is the one that the later schema gives as the default. */
export const newDefaultsUsed: Expectation = function* ({ traces, routes, reader }) {
  const unfed = traces.flatMap((trace) => {
    const fed = new Set(trace.flows.map(({ to }) => to));
    const varied = [...trace.variants.values()].flat().flatMap(({ changes }) => changes);
    const leaves = trace.targets.filter(
      (leaf) => isScalar(leaf.value) && !leaf.isKey && !fed.has(leaf) && statedDefault(leaf) !== undefined,
    );
    return leaves.map((leaf) => ({
      trace,
      leaf,
      isFixed: !varied.some(({ segments }) => segments.join() === leaf.segments.join()),
    }));
  });
  for (const group of groupedBy(unfed, ({ leaf }) => fieldOf(leaf))) {
    const [{ trace, leaf }] = group;
    const [value, stated] = [leaf.value as JsonValue, statedDefault(leaf) as JsonValue];
    if (
      value === stated ||
      reader.labelPaths.includes(leaf.path) ||
      !group.every((each) => each.isFixed && each.leaf.value === value)
    )
      continue;
    const sources = [...routes.values()].flatMap(([flow]) =>
      flow && fieldOf(flow.to) === fieldOf(leaf) ? flow.from : [],
    );
    const namesakes = leavesOf(reader.space, trace.artifact).filter((old) => labelOf(old).name === labelOf(leaf).name);
    // What the old schema says of a missing value comes first, and old artifacts may be meant to differ from new ones.
    const isSettled = (old: Leaf) =>
      statedDefault(old) !== undefined ||
      old.space.types & NULL ||
      /absent|omitted|missing|unset|default/i.test(labelOf(old).text);
    const { text } = labelOf(leaf);
    if ([...sources, ...namesakes].some(isSettled) || namesakes.some((old) => old.value === value)) continue;
    if (
      /legacy|\bold(?:er)?\b|earlier|migrat|upgrad|before|predat|previous|\bv\d|version \d/i.test(text) ||
      (typeof value === "string" && /unknown|unspecified|unrated|legacy/i.test(value))
    )
      continue;
    if (mentions(text, value) && /exist|import/i.test(text)) continue;
    const deed = `fills ${nameOf(leaf)} with ${describeValue(value)}, where its default is ${describeValue(stated)}`;
    yield { kind: "conversion", sources: sources.slice(0, 1), added: leaf, run: trace, shown: [leaf.segments], deed };
  }
};
