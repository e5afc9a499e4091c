import { dirname } from "node:path";
import { InputError } from "../../json/input-error.js";
import { migrationFiles } from "../../workspace/migrations/compile.js";
import { loadMigrations } from "../../workspace/migrations/load.js";
import type { Base } from "../base.js";
import { VersionedType } from "../families/versioned-type.js";
import type { Context, OptionsOf } from "./context.js";

/** A contract says how its versions are read, so an edit to it can change what an untouched file accepts. */
export async function contractOptions(
  types: readonly VersionedType[],
  base: Base,
): Promise<Pick<Context, "optionsNow" | "optionsThen">> {
  const optionsNow = optionsAmong(types);
  const root = types[0]?.files.project.root;
  if (root === undefined || base.changed().length === 0) return { optionsNow, optionsThen: optionsNow };
  try {
    const migrations = await loadMigrations(root, base.commit);
    const then = types.map(({ type, layout }) => {
      const migration = migrations.find(({ contract }) => contract.type === type);
      return new VersionedType(layout, migration, base.files);
    });
    return { optionsNow, optionsThen: optionsAmong(then) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // This change may be the one that mends a contract. One that speaks of formats is taken to have asserted none.
    const isLax = migrationFiles(root, base.commit).some((file) => base.commit.read(file)?.includes("formats"));
    const optionsThen: OptionsOf = (path) => {
      const options = optionsNow(path);
      return options && { ...options, formats: isLax ? "annotate" : "assert" };
    };
    return { optionsNow, optionsThen };
  }
}

function optionsAmong(types: readonly VersionedType[]): OptionsOf {
  const byFolder = new Map(types.map((versioned) => [versioned.layout.folder, versioned]));
  return (path) => byFolder.get(dirname(path))?.optionsOf(path);
}
