import { Char } from "../../json/parse/char.js";
import type { Contract } from "../../runtime/contract.js";
import { type Cause, isCause } from "../input/records.js";
import type { InputForm } from "../input/scanner.js";
import type { Job, Processor } from "../job.js";
import { type Artifact, Locator, type Selection, selected } from "../locator.js";
import { RecordReader, secondType } from "../record.js";
import { compact, indentAt } from "../spans.js";
import { Tally, type TallyRow } from "../tally.js";
import { missingType } from "./causes.js";
import { JsonBytes } from "./json-bytes.js";
import { Rewriter, type Target } from "./rewriter.js";
import { Splicer } from "./splice.js";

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
  const reader = new RecordReader(locator, settings.maxRecordBytes);
  const splicer = new Splicer(reader.source);
  const rewriters = new Map(
    selected(contracts, selection).map((each) => [each, new Rewriter(each, settings, splicer)]),
  );

  function migrate(artifact: Artifact, tally: Tally<Fate>): Buffer | Cause {
    const { json, holder, contract, version } = artifact;
    const type = locator.typeOf(artifact);
    const rewriter = contract && contract.type === type ? rewriters.get(contract) : undefined;
    const result =
      rewriter?.rewrite(artifact) ?? (type === undefined ? missingType(artifact) : secondType(artifact)) ?? json;
    const isSame = result === json || (!isCause(result) && result.length === json.length && result.equals(json));
    const fate = isSame ? (rewriter ? "current" : "passed") : isCause(result) ? "rejected" : "migrated";
    tally.add(type, rewriter && version, fate);
    if (holder === undefined || isCause(result)) return result;
    return isSame ? holder.json : splicer.spliceString(holder, result);
  }

  const output = new JsonBytes(reader.source);
  return (task) => {
    output.start(task.spare);
    const tally = new Tally<Fate>();
    const rejections: MigratedBatch["rejections"] = [];
    // A batch with no span is a later part of a record that was rejected for its size.
    const rejected: Uint8Array[] = task.spans.length === 0 ? [task.bytes] : [];
    reader.each(task, (artifact, line, stored) => {
      if (settings.stopAtReject && rejections.length > 0) return;
      if (isCause(artifact)) tally.add(undefined, undefined, "rejected");
      const result = isCause(artifact) ? artifact : migrate(artifact, tally);
      if (!isCause(result))
        return addRecord(output, result, settings.lines ? "lines" : task.form, task.form !== "lines");
      rejections.push({ line, cause: result });
      rejected.push(stored);
      if (task.part === undefined) rejected.push(LINE_BREAK);
    });
    if (task.part === "last") rejected.push(LINE_BREAK);
    return { output: output.bytes(), rejected: Buffer.concat(rejected), rejections, rows: tally.rows };
  };
}

/**
 * Lays a record out for a file of some form. Each item of an array comes after a comma, since a batch does not know
 * whether it is the first; `Outputs` drops the comma that opens the file.
 */
function addRecord(output: JsonBytes, record: Buffer, form: InputForm, mayBeLaidOut: boolean): void {
  const lastBreak = mayBeLaidOut ? record.lastIndexOf(Char.LineFeed) : -1;
  // An item is indented as its closing bracket is.
  if (form === "array") output.add(`,\n${lastBreak < 0 ? "  " : indentAt(record, lastBreak + 1)}`);
  if (lastBreak < 0) output.copy(record);
  else if (form === "lines") output.copy(compact(record));
  else output.copy(record.includes(Char.Return) ? Buffer.from(record.toString().replaceAll("\r\n", "\n")) : record);
  if (form !== "array") output.add("\n");
}
