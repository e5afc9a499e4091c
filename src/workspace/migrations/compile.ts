import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, extname, join, parse } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, Loader, Plugin } from "esbuild";
import { InputError } from "../../json/input-error.js";
import { displayName, entriesOf, isFolder } from "../files/disk.js";

/** A migration and all that it imports, but packages, as one ES module. It can be sent to a worker thread. */
export interface CompiledMigration {
  /** An absolute path. */
  file: string;
  code: string;
}

const SCRIPT = /\.[cm]?[jt]s$/;

/**
 * The files of `migrations/` that hold a contract: those named after a folder of `schemas/`, and those that export a
 * call of `defineContract`. The rest are helpers or a database's migrations, which must not be run.
 */
export function migrationFiles(root: string): string[] {
  const folder = join(root, "migrations");
  return entriesOf(folder)
    .filter((name) => SCRIPT.test(name) && !/\.(?:d|test|spec|generated)\.\w+$/.test(name))
    .map((name) => join(folder, name))
    .filter((file) => {
      if (isFolder(join(root, "schemas", parse(file).name))) return true;
      const text = readFileSync(file, "utf8");
      return (
        text.includes("defineContract") &&
        /\bexport\s+default\b|\bas\s+default\b|\bmodule\.exports\s*=\s*defineContract\b/.test(text)
      );
    });
}

export async function compileMigrations(files: readonly string[]): Promise<CompiledMigration[]> {
  if (files.length === 0) return [];
  // `import` would first scan all of this CommonJS package for its exports.
  const { build }: typeof import("esbuild") = createRequire(import.meta.url)("esbuild");
  try {
    const { outputFiles } = await build({
      entryPoints: files.map((file, index) => ({ in: file, out: String(index) })),
      absWorkingDir: process.cwd(),
      outdir: "compiled",
      bundle: true,
      write: false,
      format: "esm",
      platform: "node",
      target: `node${process.versions.node}`,
      logLevel: "silent",
      plugins: [packagesByUrl, ownLocation],
    });
    const codes = new Map(outputFiles.map(({ path, text }) => [parse(path).name, text]));
    return files.map((file, index) => ({ file, code: codes.get(String(index)) as string }));
  } catch (error) {
    const messages = (error as Partial<BuildFailure>).errors?.map(({ location, text }) =>
      location ? `${displayName(location.file)}:${location.line}:${location.column + 1}: ${text}` : text,
    );
    throw messages ? new InputError(messages.join("\n")) : error;
  }
}

/**
 * The module is evaluated from memory, where no package name resolves, so packages are imported by their URL.
 * `schemaferry` always means the copy that is running, which the project need not have installed.
 */
const packagesByUrl: Plugin = {
  name: "packages-by-url",
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
      if (pluginData === packagesByUrl || kind === "entry-point") return undefined;
      const external = (file: string) => ({
        path: kind === "require-call" ? file : pathToFileURL(file).href,
        external: true,
      });
      if (/^schemaferry(?:\/|$)/.test(path)) {
        const file = createRequire(import.meta.url).resolve(path);
        return file.endsWith(".json") ? { path: file } : external(file);
      }
      const found = await build.resolve(path, { kind, resolveDir, importer, pluginData: packagesByUrl });
      return /[\\/]node_modules[\\/].*\.[cm]?js$/.test(found.path) ? external(found.path) : undefined;
    });
  },
};

/** Keeps `import.meta` and `__dirname` pointing at each source file, for migrations that read their schemas from disk. */
const ownLocation: Plugin = {
  name: "own-location",
  setup(build) {
    build.onLoad({ filter: SCRIPT }, async ({ path }) => {
      const text = readFileSync(path, "utf8");
      if (!/import\.meta|__(?:dir|file)name/.test(text)) return undefined;
      const { code } = await build.esbuild.transform(text, {
        loader: extname(path).slice(-2) as Loader,
        sourcefile: path,
        define: {
          "import.meta.url": JSON.stringify(pathToFileURL(path).href),
          "import.meta.filename": JSON.stringify(path),
          "import.meta.dirname": JSON.stringify(dirname(path)),
          __filename: JSON.stringify(path),
          __dirname: JSON.stringify(dirname(path)),
        },
      });
      return { contents: code, loader: "js" };
    });
  },
};
