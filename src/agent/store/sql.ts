import { remembered } from "../../collections/once.js";
import { InputError } from "../../json/input-error.js";
import { checkSettings } from "../../runtime/settings.js";
import type { Row, RowStorage } from "./storage.js";
import { ExecutionStore } from "./store.js";

type Parameter = string | number | null;

/** A pool or a client of `pg`, or PGlite. It must not be inside a transaction: each write has to commit at once. */
export interface PostgresDriver {
  query(sql: string, parameters: Parameter[]): Promise<{ rows: unknown[] }>;
  getTransactionStatus?(): string | null;
  isInTransaction?(): boolean;
  /** PGlite starts in the background, and cannot be asked about transactions before that. */
  readonly waitReady?: Promise<void>;
}

/** A database of `better-sqlite3` or `node:sqlite`, with SQLite 3.35 or later. */
export interface SqliteDriver {
  readonly inTransaction?: boolean;
  readonly isTransaction?: boolean;
  exec(sql: string): unknown;
  prepare(sql: string): { all(...parameters: Parameter[]): unknown[] };
}

export interface SqlOptions {
  /** The store's one table, which is created if it is missing. `schemaferry_records` by default. */
  table?: string | undefined;
}

/** Runs one statement, whose parameters are written `?`, and gives its rows. */
type Query = (sql: string, ...parameters: Parameter[]) => readonly unknown[] | Promise<readonly unknown[]>;

const FULL = 2;
const IN_TRANSACTION = "The store's connection is in a transaction, whose rollback would erase what has run";

export async function postgresStore(driver: PostgresDriver, options: SqlOptions = {}): Promise<ExecutionStore> {
  const table = tableOf("postgresStore", options);
  await driver.waitReady;
  const isInTransaction = () => driver.getTransactionStatus?.() === "T" || driver.isInTransaction?.() === true;
  const query: Query = async (sql, ...parameters) => {
    if (isInTransaction()) throw new InputError(IN_TRANSACTION);
    let position = 0;
    const numbered = sql.replaceAll("?", () => `$${++position}`);
    const { rows } = await driver.query(numbered, parameters);
    // A BEGIN may have been waiting ahead of this statement.
    if (isInTransaction()) throw new InputError(IN_TRANSACTION);
    return rows;
  };
  // Asked first, since CREATE TABLE IF NOT EXISTS fails for a role that may only use the table.
  const exists = async () => (await query("SELECT 1 WHERE to_regclass(?) IS NOT NULL", table)).length > 0;
  try {
    if (!(await exists())) await query(createTable(table, '"C"'));
  } catch (error) {
    // It also fails in all but one of the processes that create the table at the same moment.
    if (!(await exists())) throw error;
  }
  return new ExecutionStore(sqlStorage(query, table));
}

export async function sqliteStore(driver: SqliteDriver, options: SqlOptions = {}): Promise<ExecutionStore> {
  const table = tableOf("sqliteStore", options);
  // Below FULL, which better-sqlite3 leaves in WAL mode, a power cut can lose the record of a call that was made.
  const [{ synchronous }] = driver.prepare("PRAGMA synchronous").all() as [{ synchronous: number }];
  if (synchronous < FULL) driver.exec(`PRAGMA synchronous = ${FULL}`);
  driver.exec(createTable(table, "BINARY"));
  const statements = new Map<string, ReturnType<SqliteDriver["prepare"]>>();
  const query: Query = (sql, ...parameters) => {
    if (driver.inTransaction || driver.isTransaction) throw new InputError(IN_TRANSACTION);
    const statement = remembered(statements, sql, () => driver.prepare(sql));
    return statement.all(...parameters);
  };
  return new ExecutionStore(sqlStorage(query, table));
}

function tableOf(owner: string, options: SqlOptions): string {
  checkSettings(owner, options, { table: "string" });
  const { table = "schemaferry_records" } = options;
  if (/^[a-z_]\w*(\.[a-z_]\w*)?$/i.test(table)) return table.replace(/\w+/g, '"$&"');
  throw new InputError(`"table" must be a name of ASCII letters, digits and underscores, not ${JSON.stringify(table)}`);
}

/** The second constraint is there for its index, which one statement thus creates together with the table. */
function createTable(table: string, byteOrder: string): string {
  return `CREATE TABLE IF NOT EXISTS ${table} (
    key TEXT COLLATE ${byteOrder} PRIMARY KEY, revision INTEGER NOT NULL, label TEXT, value TEXT NOT NULL,
    UNIQUE (label, key))`;
}

function sqlStorage(query: Query, table: string): RowStorage {
  const select = `SELECT key, revision, label, value FROM ${table}`;
  const get = `${select} WHERE key = ?`;
  const list = `${select} WHERE label = ? AND key > ? ORDER BY key LIMIT ?`;
  const insert = `INSERT INTO ${table} (key, revision, label, value) VALUES (?, 1, ?, ?) ON CONFLICT DO NOTHING RETURNING key`;
  const update = `UPDATE ${table} SET revision = revision + 1, label = ?, value = ? WHERE key = ? AND revision = ? RETURNING key`;
  // A driver can be set to give integers as strings or as bigints.
  const read = (rows: readonly unknown[]) => (rows as Row[]).map((row) => ({ ...row, revision: Number(row.revision) }));
  return {
    get: async (key) => read(await query(get, key))[0],
    list: async (label, after, limit) => read(await query(list, label, after, limit)),
    async put({ key, revision, label, value }) {
      const written =
        revision === 1 ? query(insert, key, label, value) : query(update, label, value, key, revision - 1);
      return (await written).length === 1;
    },
  };
}
