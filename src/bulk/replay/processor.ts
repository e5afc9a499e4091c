import { excerpt } from "../../json/excerpt.js";
import { appendPointer, childAt, parsePointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import type { Contract } from "../../runtime/contract.js";
import { type Model, ModelRejection, parseWith } from "../../runtime/model.js";
import { derive, reachableNodes, type SchemaNode } from "../../schema/node.js";
import { Validator } from "../../validate/validator.js";
import { mentionedNames } from "../../view/declared.js";
import { type Cause, isCause } from "../input/records.js";
import type { Job, Processor } from "../job.js";
import { Locator, type Selection } from "../locator.js";
import { inexactness, isSound, limitsOf, RecordReader, secondType } from "../record.js";
import { Tally, type TallyRow } from "../tally.js";
import { adviceFor } from "./advice.js";
import { type Group, Groups } from "./groups.js";
import type { Proposed, SchemaArgument } from "./proposed.js";

/** `skipped` records are of other types. */
export type Verdict = "passes" | "fails" | "unreadable" | "skipped";

export interface ReplaySettings {
  selection: Selection;
  maxRecordBytes: number;
}

export type ReplayJob = Job & { settings: ReplaySettings; schema: SchemaArgument };

export interface ReplayedBatch {
  rows: TallyRow<Verdict>[];
  groups: Group[];
}

/** An artifact counts towards the groups of this many of its faults. */
export const MOST_ISSUES = 100;

export function replayProcessor(
  { schema, model }: Proposed,
  contracts: readonly Contract[],
  { selection, maxRecordBytes }: ReplaySettings,
): Processor<ReplayedBatch> {
  const locator = new Locator(contracts, selection, schema);
  const reader = new RecordReader(locator, maxRecordBytes);
  // A model judges in place of its export, so then a payload need only be JSON.
  const validator = new Validator(model === undefined ? schema : derive(schema));
  const placeOf = placesIn(schema);
  const advised = adviceFor(schema);

  return (task) => {
    const tally = new Tally<Verdict>();
    const groups = new Groups();
    function fail(causes: readonly Cause[], line: number, payload?: JsonValue): void {
      const seen = new Set<string>();
      for (const { code, path = "", message } of causes) {
        const place = payload === undefined ? path : placeOf(path, code, payload);
        if (seen.size === seen.add(code + place).size) continue;
        groups.add({ path: place, code, count: 1, examples: [{ file: task.file, line, path, message }] });
      }
    }
    function unreadable(cause: Cause, line: number): void {
      tally.add(undefined, undefined, "unreadable");
      fail([cause], line);
    }

    reader.each(task, (artifact, line) => {
      if (isCause(artifact)) return unreadable(artifact, line);
      const { version, payload } = artifact;
      const type = selection.type === undefined ? artifact.type : locator.typeOf(artifact);
      if ((selection.type ?? type) !== type) {
        const doubt = secondType(artifact);
        return doubt ? unreadable(doubt, line) : tally.add(type, undefined, "skipped");
      }
      const sound = isSound(artifact, validator);
      const lost = sound ? undefined : inexactness(artifact);
      let causes: readonly Cause[] | undefined;
      if (lost !== undefined) causes = [lost];
      else if (sound || validator.test(payload, limitsOf(artifact))) causes = model && faultsUnder(model, payload);
      else causes = validator.explain(payload, MOST_ISSUES).map((issue) => advised(issue, payload));
      tally.add(type, version, lost ? "unreadable" : causes ? "fails" : "passes");
      if (causes !== undefined) fail(causes, line, payload);
    });
    return { rows: tally.rows, groups: groups.list() };
  };
}

function faultsUnder(model: Model, payload: JsonValue): Cause[] | undefined {
  try {
    parseWith(model, payload);
    return undefined;
  } catch (thrown) {
    if (thrown instanceof ModelRejection) return thrown.issues(MOST_ISSUES);
    return [{ code: "model_threw", message: `The model failed. ${excerpt(String(thrown), 400)}` }];
  }
}

/** Makes one place of an array's items, and of a map's entries. A key that is itself the fault keeps its name. */
function placesIn(schema: SchemaNode): (path: string, code: string, payload: JsonValue) => string {
  const names = mentionedNames([...reachableNodes(schema)]);
  return (path, code, payload) => {
    const segments = parsePointer(path) ?? [];
    let place = "";
    let holder: unknown = payload;
    for (const [index, segment] of segments.entries()) {
      const isStray = index === segments.length - 1 && code.endsWith("Properties");
      place = appendPointer(place, !Array.isArray(holder) && (isStray || names.has(segment)) ? segment : "*");
      holder = childAt(holder, segment);
    }
    return place;
  };
}
