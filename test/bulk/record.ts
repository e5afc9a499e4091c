import { migrateProcessor } from "../../src/bulk/migrate/processor.js";

/** Gives each record's new text, or the cause of its rejection. */
export function recordMigrator(contracts, { selection, ...settings } = {}) {
  const all = { selection: { pointer: [], ...selection }, maxRecordBytes: 1e6, ...settings };
  const processor = migrateProcessor([contracts].flat(), all);
  return (record) => {
    const bytes = Buffer.from(typeof record === "string" ? record : JSON.stringify(record));
    const task = { bytes, spare: new Uint8Array(16), spans: [1, 0, bytes.length], file: "data", form: "documents" };
    const { output, rejections } = processor(task);
    return rejections[0]?.cause ?? Buffer.from(output).toString().trimEnd();
  };
}

/** The new text of a payload of the type `t`, or the cause of its rejection. */
export function migratePayload(payload: string, contract, settings = {}, version = "1") {
  const result = recordMigrator(contract, settings)(`{"type":"t","schemaVersion":"${version}","payload":${payload}}`);
  return typeof result === "string"
    ? result.replace(/^\{"type":"t","schemaVersion":"\d","payload":(.*)\}$/s, "$1")
    : result;
}
