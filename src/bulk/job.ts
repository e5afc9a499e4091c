import { Console } from "node:console";
import { buildContract } from "../runtime/build.js";
import type { Contract } from "../runtime/contract.js";
import type { Engine } from "../runtime/engine.js";
import { STANDARD_ENGINE, standardStep } from "../runtime/standard-engine.js";
import { Validator } from "../validate/validator.js";
import type { CompiledMigration } from "../workspace/migrations/compile.js";
import { importMigrations } from "../workspace/migrations/load.js";
import { definitionOf } from "./definition.js";
import type { InputForm } from "./input/scanner.js";
import type { Batch } from "./input/split.js";
import { SMALL_INPUT_BYTES } from "./tuning.js";

/** A run as plain data, from which a worker thread sets up the same work as the main one. */
export interface Job {
  migrations: CompiledMigration[];
  /** The size of the input, as far as it is known. */
  bytes: number;
}

export interface Task extends Batch {
  /** The name and the form of the file that the batch is from. */
  file: string;
  form: InputForm;
}

/** The work on one batch. It runs on any thread, so its result is plain data. */
export type Processor<Result> = (task: Task) => Result;

/** Set by the bundler: the file of the copy of the library that this code is bundled with. */
declare const BULK_LIBRARY: string | undefined;

/** Generated validators repay their making only on a large input, and there they are best made at once. */
function engineFor(bytes: number): Engine {
  const hotAfter = bytes < SMALL_INPUT_BYTES ? 1_000_000 : 1000;
  return { ...STANDARD_ENGINE, validatorOf: (node) => new Validator(node, hotAfter) };
}

/**
 * Runs the migrations. What they log goes to standard error, since standard output may carry the records. Each contract
 * is built anew, since a package that a migration imports may have defined it with another copy of the library.
 */
export async function contractsOf({ migrations, bytes }: Job): Promise<Contract[]> {
  globalThis.console = new Console(process.stderr);
  const loaded = await importMigrations(migrations.map(withOwnLibrary));
  return loaded.map(({ contract }) => buildContract(definitionOf(contract), engineFor(bytes), standardStep));
}

/** Makes a module import the copy of the library that is already loaded. */
function withOwnLibrary({ file, code }: CompiledMigration): CompiledMigration {
  if (typeof BULK_LIBRARY === "undefined") return { file, code };
  const quoted = (name: string): string => JSON.stringify(new URL(name, import.meta.url));
  return { file, code: code.replaceAll(quoted("./index.js"), () => quoted(BULK_LIBRARY)) };
}
