/** One record. Its key and its label are ASCII, and its value is JSON text. */
export interface Row {
  readonly key: string;
  /** Counts the writes to this key, from 1. */
  readonly revision: number;
  /** The list that the row is in, if any. */
  readonly label: string | null;
  readonly value: string;
}

type Eventually<T> = T | Promise<T>;

/** All that a store asks of a database. Every process must see a write as soon as `put` has returned. */
export interface RowStorage {
  get(key: string): Eventually<Row | undefined>;
  /**
   * Writes the row, in one atomic step, if the stored one has the revision before it, or if there is none and its own
   * revision is 1. True only for the caller that wrote.
   */
  put(row: Row): Eventually<boolean>;
  /** The first `limit` rows with this label whose keys sort after `after`, in the order of their keys' bytes. */
  list(label: string, after: string, limit: number): Eventually<readonly Row[]>;
}

const PAGE = 200;

/** Every row with this label whose key sorts after `after`. */
export async function* rowsOf(storage: RowStorage, label: string, after = ""): AsyncGenerator<Row> {
  for (let rows: readonly Row[] = []; ; ) {
    rows = await storage.list(label, rows.at(-1)?.key ?? after, PAGE);
    yield* rows;
    if (rows.length < PAGE) return;
  }
}
