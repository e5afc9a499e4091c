import { dirname } from "node:path";
import { pathFrom } from "../workspace/files/disk.js";
import { runEsbuild } from "../workspace/migrations/compile.js";

/** The relative specifier of a file, with its own ending. */
export function specifierOf(path: string, importer: string): string {
  return pathFrom(dirname(importer), path).replace(/^(?!\.\.\/)/, "./");
}

/** The project's own file that a module means by a specifier, or `undefined` for a package. */
export async function resolveImport(specifier: string, importer: string): Promise<string | undefined> {
  if (/^schemaferry(?:\/|$)/.test(specifier)) return undefined;
  let found = "";
  // Only a plugin can ask esbuild, which knows the `paths` of a tsconfig.json, for one module.
  await runEsbuild({
    stdin: { contents: "" },
    bundle: true,
    platform: "node",
    plugins: [
      {
        name: "resolve",
        setup: ({ onStart, resolve }) =>
          onStart(async () => {
            const result = await resolve(specifier, {
              kind: "import-statement",
              resolveDir: dirname(importer),
              importer,
            });
            found = result.external ? "" : result.path;
          }),
      },
    ],
  });
  return found === "" || /[\\/]node_modules[\\/]/.test(found) ? undefined : found;
}

/** A specifier for a script, with the kind of ending that `sample` has: its own, that of its output, or none. */
export function endedLike(sample: string, path: string): string {
  if (!/\.[cm]?[jt]sx?$/.test(path) || /\.[cm]?tsx?$/.test(sample)) return path;
  return /\.[cm]?jsx?$/.test(sample) ? path.replace(/tsx?$/, "js") : path.replace(/\.[jt]sx?$/, "");
}
