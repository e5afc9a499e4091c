import { InputError } from "../json/input-error.js";
import { displayName, pathFrom, readIfPresent, writeAtomically } from "../workspace/files/disk.js";
import { loadMigrations, type Migration } from "../workspace/migrations/load.js";
import { bundle } from "./bundle.js";
import { declarationsOf } from "./declarations.js";
import { engineCode } from "./engine-code.js";
import { type CompileRequest, HEADER_START, headerOf } from "./header.js";
import { literal } from "./literal.js";

/** The module and its types, by their paths. */
export async function compiledFiles(request: CompileRequest): Promise<Map<string, string>> {
  const { root, out, types } = request;
  const migrations = chosen(await loadMigrations(root), types);
  const contracts = migrations.map(({ contract }) => contract);
  const imports = migrations.map(
    ({ path }, index) => `import contract${index} from ${literal(`./${pathFrom(root, path)}`)};`,
  );
  const exports =
    types.length === 1
      ? "export default contract0;"
      : `import { createRegistry } from "schemaferry";
        export const contracts = [${contracts.map((_, index) => `contract${index}`).join(", ")}];
        export default createRegistry(contracts);
        export { createRegistry };`;
  const code = await bundle([...imports, exports].join("\n"), engineCode(contracts), root);
  const header = headerOf(request);
  return new Map([
    [out, `${header}\n${code}`],
    [out.replace(/\.mjs$/, ".d.mts"), `${header}\n${declarationsOf(contracts, types.length !== 1)}`],
  ]);
}

/** Returns what to call the files. */
export async function writeCompiled(request: CompileRequest): Promise<string[]> {
  if (!request.out.endsWith(".mjs"))
    throw new InputError(`--out must end in .mjs, and ${displayName(request.out)} does not.`);
  const files = await compiledFiles(request);
  for (const path of files.keys()) {
    const old = readIfPresent(path)?.toString().trim();
    if (old && !old.startsWith(HEADER_START)) {
      throw new InputError(`${displayName(path)} was not written by this command. Remove it, or name another --out.`);
    }
  }
  for (const [path, text] of files) writeAtomically(path, text);
  return [...files.keys()].map(displayName);
}

function chosen(migrations: readonly Migration[], types: readonly string[]): readonly Migration[] {
  if (migrations.length === 0)
    throw new InputError('migrations/ holds no contract to compile. Run "schemaferry init".');
  if (types.length === 0) return migrations;
  return [...new Set(types)].map((type) => {
    const found = migrations.find(({ contract }) => contract.type === type);
    if (found !== undefined) return found;
    const known = migrations.map(({ contract }) => contract.type).join(", ");
    throw new InputError(`migrations/ has no contract "${type}". It has ${known}.`);
  });
}
