import { Console } from "node:console";
import type { Contract } from "../runtime/contract.js";
import type { CompiledMigration } from "../workspace/migrations/compile.js";
import { importMigrations } from "../workspace/migrations/load.js";

/** A run as plain data, from which a worker thread sets up the same work as the main one. */
export interface Job {
  migrations: CompiledMigration[];
}

/** Runs the migrations. What they log goes to standard error, since standard output may carry the records. */
export async function contractsOf(migrations: readonly CompiledMigration[]): Promise<Contract[]> {
  globalThis.console = new Console(process.stderr);
  return (await importMigrations(migrations)).map(({ contract }) => contract);
}
