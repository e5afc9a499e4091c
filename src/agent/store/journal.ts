import { InputError } from "../../json/input-error.js";
import { freeze } from "../document.js";
import type { CallRecord, ExecutionRecord } from "./records.js";
import { type Row, type RowStorage, rowsOf } from "./storage.js";

export const OPEN = "open";
export const TASK_PREFIX = "task/";

/** A row's value, and the revision that the next write must follow. One that was never written has revision 0. */
export interface Stored<Value> {
  readonly revision: number;
  readonly value: Value;
}

const parseRow = <Value>({ revision, value }: Row): Stored<Value> => ({ revision, value: JSON.parse(value) });

export function parseExecution(row: Row): Stored<ExecutionRecord> {
  const stored = freeze(parseRow<ExecutionRecord>(row));
  if (stored.value.format === 1) return stored;
  throw new InputError(`The record ${row.key} was written by a later release of schemaferry`);
}

/** The rows of one task. A write names the revision that it follows, and gives nothing if another came first. */
export class Journal {
  /** The label of its calls' rows, and the start of their keys. */
  readonly #calls: string;

  constructor(
    private readonly storage: RowStorage,
    readonly executionId: string,
  ) {
    this.#calls = `call/${executionId}/`;
  }

  async read(): Promise<Stored<ExecutionRecord> | undefined> {
    const row = await this.storage.get(TASK_PREFIX + this.executionId);
    return row && parseExecution(row);
  }

  write(after: number, value: ExecutionRecord): Promise<Stored<ExecutionRecord> | undefined> {
    return this.#put(TASK_PREFIX + this.executionId, value.state === "open" ? OPEN : null, after, value);
  }

  /** The calls that have a row, by index. */
  async readCalls(): Promise<Stored<CallRecord>[]> {
    const calls: Stored<CallRecord>[] = [];
    for await (const row of rowsOf(this.storage, this.#calls)) {
      calls[Number(row.key.slice(this.#calls.length))] = parseRow(row);
    }
    return calls;
  }

  async readCall(index: number): Promise<Stored<CallRecord> | undefined> {
    const row = await this.storage.get(this.#calls + index);
    return row && parseRow(row);
  }

  writeCall(index: number, after: number, value: CallRecord): Promise<Stored<CallRecord> | undefined> {
    return this.#put(this.#calls + index, this.#calls, after, value);
  }

  async #put<T>(key: string, label: string | null, after: number, value: T): Promise<Stored<T> | undefined> {
    const revision = after + 1;
    const written = await this.storage.put({ key, revision, label, value: JSON.stringify(value) });
    return written === true ? { revision, value } : undefined;
  }
}
