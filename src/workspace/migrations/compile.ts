import { createRequire } from "node:module";
import { dirname, extname, join, parse, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildFailure, BuildOptions, Loader, OutputFile, Plugin } from "esbuild";
import { InputError } from "../../json/input-error.js";
import { displayName } from "../files/disk.js";
import { type Revision, workingTree } from "../files/revision.js";
import { aliasTargets } from "./aliases.js";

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
export function migrationFiles(root: string, revision: Revision = workingTree): string[] {
  const folder = join(root, "migrations");
  const types = revision.entries(join(root, "schemas"));
  return revision
    .entries(folder)
    .filter((name) => SCRIPT.test(name) && !/\.(?:d|test|spec|generated)\.\w+$/.test(name))
    .map((name) => join(folder, name))
    .filter((file) => {
      if (types.includes(parse(file).name)) return true;
      const text = String(revision.read(file));
      return (
        text.includes("defineContract") &&
        /\bexport\s+default\b|\bas\s+default\b|\bmodule\.exports\s*=\s*defineContract\b/.test(text)
      );
    });
}

export async function compileMigrations(
  files: readonly string[],
  revision: Revision = workingTree,
): Promise<CompiledMigration[]> {
  if (files.length === 0) return [];
  const { outputFiles } = await runEsbuild({
    entryPoints: files.map((file, index) => ({ in: file, out: String(index) })),
    outdir: "compiled",
    bundle: true,
    format: "esm",
    platform: "node",
    target: `node${process.versions.node}`,
    plugins: [packagesByUrl, ownLocation(revision), ...(revision === workingTree ? [] : [filesOf(revision)])],
  });
  const codes = new Map(outputFiles.map(({ path, text }) => [parse(path).name, text]));
  return files.map((file, index) => ({ file, code: codes.get(String(index)) as string }));
}

/** Builds in memory, and throws an `InputError` for a fault in the code. */
export async function runEsbuild(options: BuildOptions): Promise<{ outputFiles: OutputFile[] }> {
  const { build } = loadEsbuild();
  try {
    return await build({ ...options, absWorkingDir: process.cwd(), write: false, logLevel: "silent" });
  } catch (error) {
    const messages = (error as Partial<BuildFailure>).errors?.map(({ location, text }) =>
      location ? `${displayName(location.file)}:${location.line}:${location.column + 1}: ${text}` : text,
    );
    throw messages ? new InputError(messages.join("\n")) : error;
  }
}

/** `import` would first scan all of this CommonJS package for its exports. */
export function loadEsbuild(): typeof import("esbuild") {
  try {
    return createRequire(import.meta.url)("esbuild");
  } catch (cause) {
    const message = "Migrations are loaded with esbuild, an optional dependency that is not installed.";
    throw new InputError(`${message} Install without "--omit=optional".`, { cause });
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
const ownLocation = (revision: Revision): Plugin => ({
  name: "own-location",
  setup(build) {
    build.onLoad({ filter: SCRIPT }, async ({ path }) => {
      const text = String(revision.read(path));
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
});

/** In the order in which esbuild tries them. */
const ENDINGS = [
  "",
  ...["", "/index"].flatMap((stem) => ["tsx", "ts", "jsx", "js", "json"].map((it) => `${stem}.${it}`)),
];

/** Takes the project's own files from a commit, and not from the disk. */
const filesOf = (revision: Revision): Plugin => ({
  name: "revision",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path, resolveDir, kind }) => {
      const isPath = kind === "entry-point" || path.startsWith(".");
      const files = isPath ? [resolve(resolveDir, path)] : aliasTargets(path, resolveDir, revision);
      const candidates = files.flatMap((file) => [
        ...ENDINGS.map((ending) => resolve(file + ending)),
        ...["ts", "tsx"].map((ending) => file.replace(/js$/, ending)),
      ]);
      const found = candidates.find((candidate) => revision.has(candidate));
      return found === undefined ? undefined : { path: found };
    });
    build.onLoad({ filter: /./ }, ({ path }) =>
      revision.has(path) ? { contents: revision.read(path), loader: "default" } : undefined,
    );
  },
});
