import { pathToFileURL } from "node:url";
import { InputError } from "../../json/input-error.js";
import type { Contract } from "../../runtime/contract.js";
import { displayName } from "../files/disk.js";
import type { Revision } from "../files/revision.js";
import { type CompiledMigration, compileMigrations, migrationFiles } from "./compile.js";

export interface Migration {
  contract: Contract;
  /** As messages name it. */
  file: string;
  /** Absolute. */
  path: string;
}

/** Every contract in the `migrations/` folder under `root`, if there is one. */
export async function loadMigrations(root: string, revision?: Revision): Promise<Migration[]> {
  return importMigrations(await compileMigrations(migrationFiles(root, revision), revision));
}

/** Runs the migrations' code. It needs no compiler, so a worker thread can call it on what its parent compiled. */
export async function importMigrations(compiled: readonly CompiledMigration[]): Promise<Migration[]> {
  const byType = new Map<string, Migration>();
  for (const { file: path, code } of compiled) {
    const file = displayName(path);
    const contract = (await exportsOf(path, code)).default;
    if (!isContract(contract)) throw new InputError(`${file}: the default export must be defineContract({ … }).`);
    const rival = byType.get(contract.type);
    if (rival) throw new InputError(`Both ${rival.file} and ${file} define the contract "${contract.type}".`);
    byType.set(contract.type, { contract, file, path });
  }
  return [...byType.values()];
}

export async function exportsOf(path: string, code: string): Promise<Record<string, unknown>> {
  const url = pathToFileURL(path).href;
  // Bundled CommonJS files call `require`, and a stack trace is to name the file rather than spell out a data URL.
  const source = `var require = process.getBuiltinModule("node:module").createRequire(${JSON.stringify(url)});${code}
//# sourceURL=${url}`;
  const address = `data:text/javascript;base64,${Buffer.from(source).toString("base64")}`;
  try {
    return await import(address);
  } catch (error) {
    const reason = (error instanceof Error ? error.message : String(error)).replaceAll(address, url);
    throw new InputError(`${displayName(path)}: ${reason}`, { cause: error });
  }
}

function isContract(value: unknown): value is Contract {
  return typeof value === "object" && value !== null && "type" in value && "~standard" in value;
}
