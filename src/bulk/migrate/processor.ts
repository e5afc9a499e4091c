import type { Contract } from "../../runtime/contract.js";
import { oncePer } from "../../view/once.js";
import { type Cause, visitRecords } from "../input/records.js";
import type { Job } from "../job.js";
import { Locator, type Selection, selected } from "../locator.js";
import { RecordBuffer } from "../output/writer.js";
import { isCause, RecordReader } from "../record.js";
import type { Edited } from "../spans.js";
import { Tally, type TallyRow } from "../tally.js";
import type { Processor } from "../task.js";
import { missingType } from "./causes.js";
import { Rewriter, type Target } from "./rewriter.js";
import { textOf } from "./splice.js";

/** `current` records were already in the target version, and `passed` ones are of other types. */
export type Fate = "migrated" | "current" | "passed" | "rejected";

export interface MigrateSettings extends Target {
  selection: Selection;
  maxRecordBytes: number;
  /** Writes JSON Lines whatever form the input has. */
  lines: boolean;
  stopAtReject: boolean;
}

export type MigrateJob = Job & { settings: MigrateSettings };

export interface MigratedBatch {
  output: Uint8Array;
  /** The rejected records as they were read, each followed by a line break. */
  rejected: Uint8Array;
  rejections: { line: number; cause: Cause }[];
  rows: TallyRow<Fate>[];
}

const LINE_BREAK = Buffer.from("\n");

export function migrateProcessor(contracts: readonly Contract[], settings: MigrateSettings): Processor<MigratedBatch> {
  const { selection } = settings;
  const locator = new Locator(contracts, selection);
  const reader = new RecordReader(locator);
  const chosen = selected(contracts, selection);
  // An artifact stands at the pointer, or at the root of a string there.
  const rewritersAt = oncePer(
    (pointer: readonly string[]) =>
      new Map(chosen.map((each) => [each, new Rewriter(each, settings, { ...selection, pointer }, reader)])),
  );

  function migrate(text: string, tally: Tally<Fate>): string | Edited | Cause {
    const artifact = reader.read(text);
    if (isCause(artifact)) {
      tally.add(undefined, undefined, "rejected");
      return artifact;
    }
    const type = locator.typeOf(artifact);
    const rewriter =
      artifact.contract?.type === type ? rewritersAt(artifact.pointer).get(artifact.contract as Contract) : undefined;
    if (rewriter === undefined) {
      const cause = type === undefined ? missingType(artifact) : reader.secondType(artifact);
      tally.add(type, undefined, cause ? "rejected" : "passed");
      return cause ?? text;
    }
    const json = rewriter.rewrite(artifact);
    if (typeof json !== "string" && isCause(json)) {
      tally.add(type, artifact.version, "rejected");
      return json;
    }
    const result = artifact.pointer === selection.pointer ? json : reader.replaceString(text, artifact, textOf(json));
    tally.add(type, artifact.version, result === text ? "current" : "migrated");
    return result;
  }

  const output = new RecordBuffer();
  return (task) => {
    output.start(settings.lines ? "lines" : task.form, task.spare);
    const tally = new Tally<Fate>();
    const rejections: MigratedBatch["rejections"] = [];
    const rejected: Uint8Array[] = [];
    const stopped = (): boolean => settings.stopAtReject && rejections.length > 0;
    const reject = (cause: Cause, line: number, stored: Uint8Array): void => {
      rejections.push({ line, cause });
      rejected.push(stored, LINE_BREAK);
    };
    visitRecords(task, settings.maxRecordBytes, {
      text(text, line, stored) {
        if (stopped()) return;
        const result = migrate(text, tally);
        if (typeof result === "string" || !isCause(result)) output.add(result);
        else reject(result, line, stored());
      },
      unreadable(cause, line, stored) {
        if (stopped()) return;
        tally.add(undefined, undefined, "rejected");
        reject(cause, line, stored);
      },
    });
    return { output: output.bytes(), rejected: Buffer.concat(rejected), rejections, rows: tally.rows };
  };
}
