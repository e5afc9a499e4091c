import { valueAt } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { simpler } from "../../generate/shrink.js";
import { unwoundPath } from "../../space/spots.js";
import { firstChange } from "../first-change.js";
import { minimize } from "../minimize.js";
import type { Reader, Run } from "../reader.js";
import type { Failure } from "../result.js";
import type { Survey } from "../trace/survey.js";
import { rightAdditions } from "./additions.js";
import { complementsTaken, rightAmounts, rightSigns } from "./amounts.js";
import { oldDefaultsKept } from "./defaults.js";
import { type Expectation, isCovered, type Objection } from "./expectation.js";
import { noStray, noSwap } from "./fields.js";
import { rightFormulas } from "./formulas.js";
import { itemsInOrder, itemsKeptWhole } from "./lists.js";
import { partsInOrder } from "./parts.js";
import { noCrossedTable } from "./tables.js";
import { rightTimes } from "./times.js";
import { evenlyConverted, namesakesKept, noOffByOne } from "./unchanged.js";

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
  rightFormulas,
  namesakesKept,
  noOffByOne,
  evenlyConverted,
  oldDefaultsKept,
  rightAdditions,
];

/** One failure for each field that a function treats otherwise than the schemas say, unless `converts` declares it. */
export function* unmetExpectations(survey: Survey): Iterable<Failure> {
  const { name, converts } = survey.reader.version;
  const blamed = new Set<string>();
  for (const objection of EXPECTATIONS.flatMap((expectation) => [...expectation(survey)])) {
    const { kind, about, deed } = objection;
    const paths = about.map(unwoundPath);
    if (about.some((leaf) => isCovered(Object.keys(converts), leaf)) || paths.some((path) => blamed.has(path)))
      continue;
    for (const path of paths) blamed.add(path);
    const [path = ""] = paths;
    const message = `The upgrader of ${name} ${deed}.`;
    const fix = `Mend the upgrader, or declare \`converts: { ${JSON.stringify(path)}: "the reason" }\` on version ${name}.`;
    yield { kind, version: name, upgrader: name, ...shrunk(survey.reader, objection), path, message, fix };
  }
}

/** The simplest run that still has the same values in the places that an objection is about. */
function shrunk(reader: Reader, { run, about, shown }: Objection): Run {
  const agree = (a: JsonValue, b: JsonValue, places: Objection["shown"]) =>
    places.every(({ segments }) => !firstChange(valueAt(a, segments), valueAt(b, segments)));
  const held = about.filter(({ value }) => typeof value !== "object");
  const failing = (artifact: JsonValue): Run | undefined => {
    const outcome = agree(run.artifact, artifact, held) ? reader.step(artifact) : undefined;
    return outcome?.ok && agree(run.result, outcome.value, shown) ? { artifact, result: outcome.value } : undefined;
  };
  const { artifact, result } = run;
  return minimize((from) => simpler(reader.space, from), artifact, { artifact, result }, failing);
}
