import { jsonEqual } from "../../../json/equal.js";
import type { JsonValue } from "../../../json/value.js";
import { isRequired, replaced, spotBelow } from "../../space/spots.js";
import { differences } from "../differences.js";
import { statedDefault } from "../meaning/labels.js";
import { describeValue } from "../properties/property.js";
import type { Leaf } from "../trace/leaves.js";
import { type Expectation, nameOf, spelt } from "./expectation.js";

/** In how many artifacts each optional property is left out. A large artifact counts once for each `LEAVES` leaves. */
const TRIES = 6;
const LEAVES = 50;

/** A property that is left out comes to mean what its old default does. */
export const oldDefaultsKept: Expectation = function* ({ reader, traces }) {
  const tries = new Map<string, number>();
  for (const { artifact, sources } of traces) {
    for (const leaf of sources) {
      const times = tries.get(leaf.path) ?? 0;
      if (times >= TRIES || isRequired(leaf) || !leaf.above?.here.names.has(leaf.segments.at(-1) as string)) continue;
      tries.set(leaf.path, times + Math.ceil(sources.length / LEAVES));
      const implied = statedDefault(leaf) ?? membersDefaults(leaf);
      if (implied === undefined) continue;
      const [silent, stated] = [
        replaced(artifact, leaf.segments, undefined),
        replaced(artifact, leaf.segments, implied),
      ];
      const [without, within] = [silent, stated].map((each) =>
        reader.space.accepts(each) ? reader.step(each) : undefined,
      );
      if (!without?.ok || !within?.ok || !reader.isSteady(silent)) continue;
      for (const { spot, other, kind } of differences(reader.target.space, without.value, within.value)) {
        const [got, wanted] = [spot.value, other].map((value) => (value === undefined ? statedDefault(spot) : value));
        // Absent or null, with no default, still says that the writer chose nothing.
        if (kind !== "value" || got === undefined || got === null || wanted === undefined || jsonEqual(got, wanted))
          continue;
        const outcome = spot.value === undefined ? "leaves the default" : "gives";
        const meant =
          describeValue(implied) + (jsonEqual(implied, wanted) ? "" : `, which becomes ${describeValue(wanted)}`);
        const deed = `${outcome} ${spelt(spot, got)} where ${nameOf(leaf)} is absent, but that meant ${meant}`;
        yield {
          kind: "conversion",
          about: [leaf],
          run: { artifact: silent, result: without.value },
          shown: [spot],
          deed,
        };
      }
    }
  }
};

/** An absent object of settings means that each has its default. */
function membersDefaults(leaf: Leaf): JsonValue | undefined {
  const { space } = leaf;
  const members = [...space.names].map((name) => [name, statedDefault(spotBelow(leaf, space, name, undefined))]);
  const stated = members.filter(([, value]) => value !== undefined);
  return stated.length > 0 && space.required.size === 0 ? Object.fromEntries(stated) : undefined;
}
