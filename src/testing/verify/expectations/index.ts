import { jsonEqual } from "../../../json/equal.js";
import { type Segment, valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { simpler } from "../../generate/shrink.js";
import { unwoundPath } from "../../space/spots.js";
import { minimize } from "../minimize.js";
import type { Reader } from "../reader.js";
import type { Failure } from "../result.js";
import type { Survey } from "../trace/survey.js";
import type { Run } from "../trace/trace.js";
import { rightAmounts } from "./amounts.js";
import { impliedValuesUsed, newDefaultsUsed, oldDefaultsKept } from "./defaults.js";
import { covering, type Expectation, type Objection } from "./expectation.js";
import { noStray, noSwap } from "./fields.js";
import { rightCounts, rightFormulas } from "./formulas.js";
import { itemsInOrder, itemsKeptWhole } from "./lists.js";
import { rightTimes } from "./moments.js";
import { partsInOrder } from "./parts.js";
import { complementsTaken, rightSigns } from "./signs.js";
import { rightSums } from "./sums.js";
import { noCrossedTable } from "./tables.js";
import { evenlyConverted, textsKept } from "./texts.js";

/** What the two schemas of a step say that its function ought to do. Of two objections to one field, the first is kept. */
const EXPECTATIONS: readonly Expectation[] = [
  noSwap,
  noStray,
  partsInOrder,
  itemsInOrder,
  itemsKeptWhole,
  noCrossedTable,
  rightTimes,
  rightSigns,
  complementsTaken,
  rightAmounts,
  rightSums,
  rightFormulas,
  rightCounts,
  textsKept,
  evenlyConverted,
  oldDefaultsKept,
  newDefaultsUsed,
  impliedValuesUsed,
];

/** One failure for each field that a function treats otherwise than the schemas say, unless `converts` declares it. */
export function unmetExpectations(survey: Survey): Failure[] {
  const { reader } = survey;
  const { name, converts } = reader.version;
  const failures: Failure[] = [];
  const blamed = new Set<string>();
  for (const expectation of EXPECTATIONS) {
    for (const objection of expectation(survey)) {
      const { kind, sources, added, deed } = objection;
      const places = added ? [...sources, added] : sources;
      const isDeclared = places.some((leaf) => covering(Object.keys(converts), leaf) !== undefined);
      const paths = places.map(unwoundPath);
      if (isDeclared || paths.some((path) => blamed.has(path))) continue;
      for (const path of paths) blamed.add(path);
      const [path = ""] = paths;
      failures.push({
        kind,
        version: name,
        upgrader: name,
        ...shrunk(reader, objection),
        path,
        message: `The upgrader of ${name} ${deed}.`,
        fix: `Mend the upgrader, or declare \`converts: { ${JSON.stringify(path)}: "the reason" }\` on version ${name}.`,
      });
    }
  }
  return failures;
}

/** The simplest run that still has the same values in the places that an objection is about. */
function shrunk(reader: Reader, { run, sources, shown }: Objection): Run {
  const agree = (a: JsonValue, b: JsonValue, places: readonly (readonly Segment[])[]) =>
    places.every((place) =>
      jsonEqual([valueAt(a, place) ?? null] as JsonValue, [valueAt(b, place) ?? null] as JsonValue),
    );
  const held = sources.filter(({ value }) => typeof value !== "object").map(({ segments }) => segments);
  const failing = (artifact: JsonValue): Run | undefined => {
    const outcome = agree(run.artifact, artifact, held) ? reader.step(artifact) : undefined;
    return outcome?.ok && agree(run.result, outcome.value, shown) ? { artifact, result: outcome.value } : undefined;
  };
  return minimize(
    (from) => simpler(reader.space, from),
    run.artifact,
    { artifact: run.artifact, result: run.result },
    failing,
  );
}
